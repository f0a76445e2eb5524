// The program's memory. Unlike the library it has no host to report to, so running out ends it.
#ifndef SUPPORT_MEMORY_H
#define SUPPORT_MEMORY_H

#include "support/failure.h"

#include <stdarg.h>
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// Passes on what another allocator gave, unless that is NULL.
__attribute__((returns_nonnull)) void *or_exit(void *block);

// Zeroed. Release it with free().
__attribute__((returns_nonnull)) void *allocate(size_t count, size_t size);

// Release it with free().
__attribute__((returns_nonnull)) PRINTF_LIKE(1) char *format_text(const char *format, ...);
__attribute__((returns_nonnull, format(printf, 1, 0))) char *format_values(const char *format,
                                                                           va_list values);

// Returns to the system the whole pages in a part of a block. That part's contents are lost.
void release_pages(void *start, size_t bytes);

// For a fresh block that is about to be filled, which then takes far fewer page faults.
void prefer_huge_pages(void *start, size_t bytes);

// For a run that makes one scene after another: freed memory is not given back to be faulted in
// anew.
void reuse_freed_memory(void);

// A growing array. Zeroed, it is empty; release it with free(list.items).
#define LIST(type)                                                                                 \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses) */                                      \
        size_t count;                                                                              \
        size_t capacity;                                                                           \
    }

#define LIST_APPEND(list, ...)                                                                     \
    ((list)->items = make_room((list)->items, (list)->count, &(list)->capacity,                    \
                               sizeof *(list)->items), /* NOLINT(bugprone-sizeof-expression) */    \
     (list)->items[(list)->count++] = (__VA_ARGS__))

// Returns `items`, moved if need be so that it holds more than `count`.
__attribute__((returns_nonnull)) void *make_room(void *items, size_t count, size_t *capacity,
                                                 size_t size);

// Blocks that live and die together. Zeroed, it is empty.
typedef LIST(void *) arena;

// Zeroed.
__attribute__((returns_nonnull)) void *arena_allocate(arena *owner, size_t count, size_t size);

// Takes over a block from malloc, and returns it.
void *arena_adopt(arena *owner, void *block);

void arena_free(arena *owner);

#endif
