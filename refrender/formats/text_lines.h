// Text files that are read a line at a time.
#ifndef FORMATS_TEXT_LINES_H
#define FORMATS_TEXT_LINES_H

#include "support/failure.h"

#include <stddef.h>

typedef struct text_lines {
    char *text; // release it with free()
    char *rest;
    size_t number; // of the line last given, from 1
} text_lines;

// Takes UTF-8, with or without a byte order mark, and any line ending.
bool text_lines_open(const char *path, text_lines *lines, failure *why);

// The same for a file that read_file() has read. The lines are cut out of `text` in place.
bool text_lines_of(char *text, size_t size, text_lines *lines, failure *why);

// The next line, trimmed, that is neither blank nor a `#` comment: NULL at the end.
char *text_lines_next(text_lines *lines);

// Cuts the blanks from both ends, in place.
char *trim_blanks(char *text);

// Leaves the text as it is.
bool is_utf8(char *text);

#endif
