#include "support/console.h"

#include "support/memory.h"
#include "support/text.h"

#include <ctype.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WARNING_PREFIX "warning: "

static int compare_lines(const void *a, const void *b) {
    return strcmp(a, b);
}

// A fixture's frames, and a run's fixtures, read the same files again and meet the same faults.
static bool is_repeated_warning(const char *line) {
    static void *given;
    if (tfind(line, &given, compare_lines)) {
        return true;
    }
    if (starts_with(line, WARNING_PREFIX)) {
        or_exit(tsearch(or_exit(strdup(line)), &given, compare_lines));
    }
    return false;
}

static char *made_harmless(char *line) {
    for (char *c = line; *c; c++) {
        if (iscntrl((unsigned char)*c)) {
            *c = '?';
        }
    }
    return line;
}

void say(const char *format, ...) {
    char line[FAILURE_MESSAGE_BYTES]; // not allocated, since it may be saying that memory ran out
    va_list values;
    va_start(values, format);
    vsnprintf(line, sizeof line, format, values);
    va_end(values);
    flockfile(stderr); // which guards the warnings given too
    if (!is_repeated_warning(made_harmless(line))) {
        fprintf(stderr, "skink: %s\n", line);
    }
    funlockfile(stderr);
}

void print_line(const char *format, ...) {
    va_list values;
    va_start(values, format);
    char *line = format_values(format, values);
    va_end(values);
    puts(made_harmless(line));
    free(line);
}
