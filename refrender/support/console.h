// Lines for people. They may hold a user's text, so control characters are made harmless.
#ifndef SUPPORT_CONSOLE_H
#define SUPPORT_CONSOLE_H

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

// A message, to standard error. One that starts with "warning: " is printed once in a run.
PRINTF_LIKE(1) void say(const char *format, ...);

// A result, to standard output.
PRINTF_LIKE(1) void print_line(const char *format, ...);

#endif
