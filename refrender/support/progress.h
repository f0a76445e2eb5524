// One line of progress on standard error, if that is a terminal.
#ifndef SUPPORT_PROGRESS_H
#define SUPPORT_PROGRESS_H

#include <stddef.h>

// A `total` of 0 shows the stage alone. May be called from several threads at once.
typedef void progress_report(const char *stage, size_t done, size_t total);

progress_report show_progress;

// Work that may take minutes. Where standard error is no terminal, it gets a line now and then.
typedef struct long_task {
    const char *stage;
    size_t total;
    size_t done;
    double said_ms;
} long_task;

long_task start_task(const char *stage, size_t total);
void advance_task(long_task *task, size_t more);

// Wipes the line.
void end_progress(void);

#endif
