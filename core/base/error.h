// Reporting a failure to the caller.
#ifndef SKINK_BASE_ERROR_H
#define SKINK_BASE_ERROR_H

#include "skink/base.h"

#if defined(__MINGW32__) && !defined(__clang__) // where "printf" means Microsoft's, without %zu
__attribute__((format(gnu_printf, 4, 5)))
#elif defined(__GNUC__)
__attribute__((format(printf, 4, 5)))
#endif
void skink_describe(skink_error *error, skink_status status, size_t position, const char *format,
                    ...);

// `return SKINK_FAIL(...)`. Macros, so that static analysis sees which status comes back.
#define SKINK_FAIL_AT(error, status, position, ...)                                                \
    (skink_describe(error, status, position, __VA_ARGS__), (status))
#define SKINK_FAIL(error, status, ...) SKINK_FAIL_AT(error, status, 0, __VA_ARGS__)

#endif
