// All of a surface's arrays lie in one block, which starts at `positions`.
#include "mesh/surface.h"

#include "base/error.h"
#include "base/memory.h"

#include <string.h>

enum {
    WORD_BYTES = 4,
    WORDS_PER_VERTEX = 3 + 3 + 4 + 2 + 2 + 1 + 1 + 1,
    DIRECTION_WORDS = 3,
    MAX_COUNT = 1 << 26, // keeps every size inside 32 bits of words
};

typedef struct block_cursor {
    uint32_t *next;
    uint32_t used;
    uint32_t capacity;
} block_cursor;

static void *move_array(block_cursor *cursor, const void *old, size_t words_each) {
    uint32_t *array = cursor->next;
    cursor->next += words_each * cursor->capacity;
    if (cursor->used > 0) {
        memcpy(array, old, words_each * cursor->used * WORD_BYTES);
    }
    return array;
}

// CUSTOM1 lies between CUSTOM2 and the indices, if there is room there.
static float *room_for_directions(const skink_surface *surface) {
    void *end =
        surface->custom2 ? surface->custom2 + (size_t)WORD_BYTES * surface->vertex_capacity : NULL;
    return end != surface->indices ? end : NULL;
}

static void clear_directions(const skink_surface *surface, uint32_t first, uint32_t count) {
    memset(&surface->custom1[(size_t)DIRECTION_WORDS * first], 0,
           (size_t)DIRECTION_WORDS * count * WORD_BYTES);
}

static void move_arrays(skink_surface *surface, void *block, size_t direction_words) {
    block_cursor cursor = {block, surface->vertex_count, surface->vertex_capacity};
    surface->positions = move_array(&cursor, surface->positions, 3);
    surface->normals = move_array(&cursor, surface->normals, 3);
    surface->tangents = move_array(&cursor, surface->tangents, 4);
    surface->uvs = move_array(&cursor, surface->uvs, 2);
    surface->uv2s = move_array(&cursor, surface->uv2s, 2);
    surface->colors = move_array(&cursor, surface->colors, 1);
    surface->custom0 = move_array(&cursor, surface->custom0, 1);
    surface->custom2 = move_array(&cursor, surface->custom2, 1);
    if (surface->custom1) {
        surface->custom1 = move_array(&cursor, surface->custom1, direction_words);
    } else {
        cursor.next += direction_words * cursor.capacity;
    }
    cursor = (block_cursor){cursor.next, surface->index_count, surface->index_capacity};
    surface->indices = move_array(&cursor, surface->indices, 1);
}

static uint32_t grown_capacity(uint32_t count, uint32_t more) {
    return count + (more > count ? more : count);
}

static skink_status reserve(const skink_host *host, skink_surface *surface, uint32_t more_vertices,
                            uint32_t more_indices, size_t direction_words, skink_error *error) {
    uint64_t vertices = (uint64_t)surface->vertex_count + more_vertices;
    uint64_t indices = (uint64_t)surface->index_count + more_indices;
    if (vertices <= surface->vertex_capacity && indices <= surface->index_capacity &&
        (direction_words == 0 || room_for_directions(surface))) {
        return SKINK_OK;
    }
    if (vertices > MAX_COUNT || indices > MAX_COUNT) {
        return SKINK_FAIL(error, SKINK_ERROR_LIMIT,
                          "a surface is past the limit of %d vertices or indices", MAX_COUNT);
    }
    skink_surface grown = *surface;
    grown.vertex_capacity = grown_capacity(surface->vertex_count, more_vertices);
    grown.index_capacity = grown_capacity(surface->index_count, more_indices);
    size_t words =
        (size_t)grown.vertex_capacity * (WORDS_PER_VERTEX + direction_words) + grown.index_capacity;
    void *block = skink_allocate(host, words, WORD_BYTES, error);
    if (!block) {
        return SKINK_ERROR_MEMORY;
    }
    move_arrays(&grown, block, direction_words);
    skink_release(host, surface->positions);
    *surface = grown;
    return SKINK_OK;
}

skink_status skink_surface_reserve_displaced(const skink_host *host, skink_surface *surface,
                                             uint32_t more_vertices, uint32_t more_indices,
                                             skink_error *error) {
    skink_status status =
        reserve(host, surface, more_vertices, more_indices, DIRECTION_WORDS, error);
    if (status == SKINK_OK && surface->custom1) {
        clear_directions(surface, surface->vertex_count, more_vertices);
    }
    return status;
}

skink_status skink_surface_reserve(const skink_host *host, skink_surface *surface,
                                   uint32_t more_vertices, uint32_t more_indices,
                                   skink_error *error) {
    return surface->custom1
               ? skink_surface_reserve_displaced(host, surface, more_vertices, more_indices, error)
               : reserve(host, surface, more_vertices, more_indices, 0, error);
}

void skink_surface_displace(skink_surface *surface) {
    if (!surface->custom1) {
        surface->custom1 = room_for_directions(surface);
        clear_directions(surface, 0, surface->vertex_capacity);
    }
}

#define COPY_VALUES(array, width)                                                                  \
    memcpy(&to->array[(width)*at], &from->array[(width)*first], (width)*count * sizeof *to->array)

void skink_surface_copy_vertices(const skink_surface *from, size_t first, size_t count,
                                 skink_surface *to) {
    size_t at = to->vertex_count;
    to->vertex_count += (uint32_t)count;
    COPY_VALUES(positions, 3);
    COPY_VALUES(normals, 3);
    COPY_VALUES(tangents, 4);
    COPY_VALUES(uvs, 2);
    COPY_VALUES(uv2s, 2);
    COPY_VALUES(colors, 4);
    COPY_VALUES(custom0, 4);
    COPY_VALUES(custom2, 4);
    if (from->custom1) {
        skink_surface_displace(to);
        COPY_VALUES(custom1, DIRECTION_WORDS);
    }
}

uint64_t skink_surface_bytes(const skink_surface *surface) {
    uint64_t words = WORDS_PER_VERTEX + (surface->custom1 ? DIRECTION_WORDS : 0);
    return (words * surface->vertex_count + surface->index_count) * WORD_BYTES;
}

void skink_surface_free(const skink_host *host, skink_surface *surface) {
    skink_release(host, surface->positions);
    *surface = (skink_surface){0};
}
