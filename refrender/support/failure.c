#include "support/failure.h"

#include "support/memory.h"

#include <ctype.h>
#include <search.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define WARNING_PREFIX "warning: "

void describe_failure(failure *why, exit_status status, const char *format, ...) {
    why->status = status;
    va_list values;
    va_start(values, format);
    vsnprintf(why->message, sizeof why->message, format, values);
    va_end(values);
}

void add_failure_context(failure *why, const char *format, ...) {
    char context[FAILURE_MESSAGE_BYTES];
    va_list values;
    va_start(values, format);
    vsnprintf(context, sizeof context, format, values);
    va_end(values);
    failure cause = *why;
    describe_failure(why, cause.status, "%s: %s", context, cause.message);
}

static int compare_lines(const void *a, const void *b) {
    return strcmp(a, b);
}

// A fixture's frames, and a run's fixtures, read the same files again and meet the same faults.
static bool is_repeated_warning(const char *line) {
    static void *given;
    if (tfind(line, &given, compare_lines)) {
        return true;
    }
    if (strncmp(line, WARNING_PREFIX, strlen(WARNING_PREFIX)) == 0) {
        or_exit(tsearch(or_exit(strdup(line)), &given, compare_lines));
    }
    return false;
}

void say(const char *format, ...) {
    char line[FAILURE_MESSAGE_BYTES];
    va_list values;
    va_start(values, format);
    vsnprintf(line, sizeof line, format, values);
    va_end(values);
    for (char *c = line; *c; c++) {
        if (iscntrl((unsigned char)*c)) {
            *c = '?';
        }
    }
    flockfile(stderr); // which guards the warnings given too
    if (!is_repeated_warning(line)) {
        fprintf(stderr, "skink: %s\n", line);
    }
    funlockfile(stderr);
}
