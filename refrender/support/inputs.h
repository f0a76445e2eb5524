// The files that this run takes its input from. support/output.h keeps those that it read from
// harm, under any path or link, and cli/watch.h runs it again when any changes. Any thread may call
// these.
#ifndef SUPPORT_INPUTS_H
#define SUPPORT_INPUTS_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/stat.h>

// For a file that a library opens. read_file() notes its own.
void note_input_read(const char *path);

bool is_input(const char *path);

// What about a path the run depends on.
typedef enum dependence {
    ON_TYPE, // whether it is a file, a folder or absent
    ON_CONTENTS,
    ON_NAMES,   // those in a folder
    ON_NOTHING, // it is the run's own output, as is anything within it
} dependence;

// Zeroed for a path that is absent.
typedef struct file_stamp {
    uint64_t mode, device, inode, size, seconds, nanoseconds;
} file_stamp;

// In the log, each is followed by its path and its names, which end with a NUL each.
typedef struct logged_path {
    file_stamp stamp; // as the run found it, so that a change during the run shows afterwards
    uint64_t kind;    // a dependence
} logged_path;

// Until this is called, nothing is logged.
void log_dependences_to(FILE *log);

// For ON_TYPE, only the type is filled in.
file_stamp stamp_path(const char *path, dependence kind);

// Logs the path, and returns the S_IFMT bits of its mode, or 0.
mode_t note_type(const char *path);

// `names` each end with a slash.
void note_listing(const char *folder, const char *names);

void note_output(const char *path);

#endif
