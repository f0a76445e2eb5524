#include "support/failure.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>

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
    fprintf(stderr, "skink: %s\n", line);
}
