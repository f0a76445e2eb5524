#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void skink_describe(skink_error *error, skink_status status, size_t position, const char *format,
                    ...) {
    if (!error) {
        return;
    }
    error->status = status;
    error->position = position;
    va_list values;
    va_start(values, format);
    vsnprintf(error->message, sizeof error->message, format, values);
    va_end(values);
}
