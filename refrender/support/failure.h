// How the program reports trouble. A function that can fail takes a `failure *` last and returns
// false, or NULL, once it has filled it in. main() prints the one line and exits with its status.
#ifndef SUPPORT_FAILURE_H
#define SUPPORT_FAILURE_H

#include "support/console.h"

#include <stdbool.h>

typedef enum exit_status {
    EXIT_GOOD = 0,
    EXIT_CHECK_FAILED = 1,
    EXIT_BAD_INPUT = 2,
    EXIT_NO_DEVICE = 3,
} exit_status;

enum {
    FAILURE_MESSAGE_BYTES = 4096
};

typedef struct failure {
    exit_status status;
    char message[FAILURE_MESSAGE_BYTES];
} failure;

PRINTF_LIKE(3) void describe_failure(failure *why, exit_status status, const char *format, ...);

// Puts "CONTEXT: " in front of the message.
PRINTF_LIKE(2) void add_failure_context(failure *why, const char *format, ...);

// `return FAIL(...)`. Macros, so that static analysis sees that they give false.
#define FAIL_WITH(why, status, ...) (describe_failure(why, status, __VA_ARGS__), false)
#define FAIL(why, ...) FAIL_WITH(why, EXIT_BAD_INPUT, __VA_ARGS__)
#define FAIL_WITHIN(why, ...) (add_failure_context(why, __VA_ARGS__), false)

#endif
