#include "support/memory.h"

#include <malloc.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    FIRST_CAPACITY = 16,
    HUGE_PAGE_BYTES = 2 << 20,
    LARGEST_REUSED_BYTES = 32 << 20,
    MOST_IDLE_BYTES = 128 << 20,
};

void *or_exit(void *block) {
    if (!block) {
        say("out of memory");
        exit(EXIT_BAD_INPUT);
    }
    return block;
}

void *allocate(size_t count, size_t size) {
    return or_exit(calloc(count > 0 ? count : 1, size));
}

char *format_values(const char *format, va_list values) {
    char *text = NULL;
    return or_exit(vasprintf(&text, format, values) < 0 ? NULL : text);
}

char *format_text(const char *format, ...) {
    va_list values;
    va_start(values, format);
    char *text = format_values(format, values);
    va_end(values);
    return text;
}

static void advise_whole_pages(void *start, size_t bytes, size_t page, int advice) {
    size_t before_first = -(uintptr_t)start % page;
    if (bytes >= before_first + page) {
        madvise((char *)start + before_first, (bytes - before_first) / page * page, advice);
    }
}

void release_pages(void *start, size_t bytes) {
    advise_whole_pages(start, bytes, (size_t)sysconf(_SC_PAGESIZE), MADV_DONTNEED);
}

void prefer_huge_pages(void *start, size_t bytes) {
    advise_whole_pages(start, bytes, HUGE_PAGE_BYTES, MADV_HUGEPAGE);
}

void reuse_freed_memory(void) {
    mallopt(M_MMAP_THRESHOLD, LARGEST_REUSED_BYTES);
    mallopt(M_TRIM_THRESHOLD, MOST_IDLE_BYTES);
}

void *make_room(void *items, size_t count, size_t *capacity, size_t size) {
    if (items && count < *capacity) {
        return items;
    }
    *capacity = count > 0 ? 2 * count : FIRST_CAPACITY;
    return or_exit(reallocarray(items, *capacity, size));
}

void *arena_allocate(arena *owner, size_t count, size_t size) {
    return arena_adopt(owner, allocate(count, size));
}

void *arena_adopt(arena *owner, void *block) {
    return LIST_APPEND(owner, block);
}

void arena_free(arena *owner) {
    for (size_t i = 0; i < owner->count; i++) {
        free(owner->items[i]);
    }
    free(owner->items);
    *owner = (arena){0};
}
