// Lines that GitHub and Forgejo show beside the file that they are about.
#ifndef SUPPORT_ANNOTATION_H
#define SUPPORT_ANNOTATION_H

#include <stdio.h>

typedef struct annotation {
    const char *level; // "error", "warning" or "notice"
    const char *path;  // may be NULL
    size_t line;       // 0 for the whole file
    const char *title;
    const char *message;
} annotation;

void print_annotation(annotation note, FILE *out);

// Only in such a job, and to standard error. The error goes on the last file and line that its
// message names. Failing that it goes on `path`, at the first line that has `name` in quotes.
// Either of those may be NULL.
void annotate_error(const char *title, const char *message, const char *path, const char *name);

#endif
