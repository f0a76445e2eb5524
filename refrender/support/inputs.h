// The files that this run takes its input from, known by identity and so under any path or link.
// support/output.h keeps them from harm. Any thread may call these.
#ifndef SUPPORT_INPUTS_H
#define SUPPORT_INPUTS_H

#include <sys/stat.h>

typedef enum input_role {
    INPUT_NONE,
    INPUT_LISTED, // it lies in a folder of media, and may or may not be read
    INPUT_READ,
} input_role;

// Of two roles, a file keeps the later one above.
void note_input(const struct stat *about, input_role role);

// For a file that a library opens. read_file() notes its own.
void note_input_read(const char *path);

input_role role_of_file(const struct stat *about);

#endif
