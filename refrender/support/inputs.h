// The files that this run takes its input from, known by identity and so under any path or link.
// support/output.h keeps them from harm. Any thread may call these.
#ifndef SUPPORT_INPUTS_H
#define SUPPORT_INPUTS_H

#include <stdbool.h>

// For a file that a library opens. read_file() notes its own.
void note_input_read(const char *path);

bool is_input(const char *path);

#endif
