#include "gate/verdict.h"

#include "gate/drawing.h"

#include <stdlib.h>

verdict start_verdict(const fixture *source) {
    verdict found = {source};
    found.frames.count = source->frames.count;
    found.frames.items = arena_allocate(&found.memory, found.frames.count, sizeof(frame_verdict));
    for (size_t i = 0; i < found.frames.count; i++) {
        const char *file = arena_adopt(&found.memory, frame_file_name(source, i));
        const char *image = arena_adopt(&found.memory, format_text("%s/%s", source->name, file));
        found.frames.items[i] =
            (frame_verdict){source->frames.items[i].name, source->name, file, image};
    }
    return found;
}

void verdict_free(verdict *found) {
    free(found->problems.items);
    free(found->notes.items);
    free(found->moved.items);
    arena_free(&found->memory);
    *found = (verdict){0};
}

void add_problem(verdict *found, const char *format, ...) {
    va_list values;
    va_start(values, format);
    LIST_APPEND(&found->problems, arena_adopt(&found->memory, format_values(format, values)));
    va_end(values);
}

void add_note(verdict *found, const char *format, ...) {
    va_list values;
    va_start(values, format);
    LIST_APPEND(&found->notes, arena_adopt(&found->memory, format_values(format, values)));
    va_end(values);
}

bool has_flip(const frame_verdict *frame) {
    return frame->status == FRAME_CHANGED || frame->status == FRAME_TOLERATED;
}

bool frames_differ(const verdict *found) {
    bool differ = false;
    for (size_t i = 0; i < found->frames.count; i++) {
        differ |= found->frames.items[i].status == FRAME_CHANGED;
    }
    return differ;
}

bool bound_holds(const bound_verdict *bound) {
    return bound->margin >= 0;
}

bool check_passes(const check_verdict *check) {
    for (size_t i = 0; i < check->bounds.count; i++) {
        if (!bound_holds(&check->bounds.items[i])) {
            return false;
        }
    }
    return true;
}

size_t count_failed_checks(const verdict *found) {
    size_t failed = 0;
    for (size_t i = 0; i < found->checks.count; i++) {
        failed += !check_passes(&found->checks.items[i]);
    }
    return failed;
}

bool verdict_passes(const verdict *found) {
    return found->problems.count == 0 && count_failed_checks(found) == 0;
}

size_t count_failed(const verdict *verdicts, size_t count) {
    size_t failed = 0;
    for (size_t i = 0; i < count; i++) {
        failed += !verdict_passes(&verdicts[i]);
    }
    return failed;
}
