#include "support/failure.h"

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
