#include "support/progress.h"

#include "support/console.h"
#include "support/stages.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <unistd.h>

#define ERASE_LINE "\033[K"

enum {
    NO_PERCENT = -1,
    LINE_INTERVAL_MS = 5000,
};

// The cursor goes back to the line's start, so that a warning takes its place.
void show_progress(const char *stage, size_t done, size_t total) {
    static _Atomic(const char *) shown_stage;
    static atomic_int shown_percent;
    int percent = total > 0 ? (int)(100 * done / total) : NO_PERCENT;
    bool is_new = atomic_exchange(&shown_stage, stage) != stage;
    is_new |= atomic_exchange(&shown_percent, percent) != percent;
    if (is_new && isatty(STDERR_FILENO)) {
        fprintf(stderr, total > 0 ? ERASE_LINE "%s %d%%\r" : ERASE_LINE "%s\r", stage, percent);
    }
}

long_task start_task(const char *stage, size_t total) {
    return (long_task){stage, total, .said_ms = wall_clock_ms()};
}

void advance_task(long_task *task, size_t more) {
    task->done += more;
    show_progress(task->stage, task->done, task->total);
    if (!isatty(STDERR_FILENO) && wall_clock_ms() > task->said_ms + LINE_INTERVAL_MS) {
        task->said_ms = wall_clock_ms();
        say("%s %zu%%", task->stage, 100 * task->done / task->total);
    }
}

void end_progress(void) {
    if (isatty(STDERR_FILENO)) {
        fputs(ERASE_LINE, stderr);
    }
}
