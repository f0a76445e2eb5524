// All of a surface's arrays lie in one block, which starts at `positions`.
#include "mesh/surface.h"

#include "base/error.h"
#include "base/memory.h"

#include <string.h>

enum {
    WORD_BYTES = 4,
    WORDS_PER_VERTEX = 3 + 3 + 4 + 2 + 2 + 1 + 1 + 1,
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

static void move_arrays(skink_surface *surface, void *block) {
    block_cursor cursor = {block, surface->vertex_count, surface->vertex_capacity};
    surface->positions = move_array(&cursor, surface->positions, 3);
    surface->normals = move_array(&cursor, surface->normals, 3);
    surface->tangents = move_array(&cursor, surface->tangents, 4);
    surface->uvs = move_array(&cursor, surface->uvs, 2);
    surface->uv2s = move_array(&cursor, surface->uv2s, 2);
    surface->colors = move_array(&cursor, surface->colors, 1);
    surface->custom0 = move_array(&cursor, surface->custom0, 1);
    surface->custom2 = move_array(&cursor, surface->custom2, 1);
    cursor = (block_cursor){cursor.next, surface->index_count, surface->index_capacity};
    surface->indices = move_array(&cursor, surface->indices, 1);
}

static uint32_t grown_capacity(uint32_t count, uint32_t more) {
    return count + (more > count ? more : count);
}

skink_status skink_surface_reserve(const skink_host *host, skink_surface *surface,
                                   uint32_t more_vertices, uint32_t more_indices,
                                   skink_error *error) {
    uint64_t vertices = (uint64_t)surface->vertex_count + more_vertices;
    uint64_t indices = (uint64_t)surface->index_count + more_indices;
    if (vertices <= surface->vertex_capacity && indices <= surface->index_capacity) {
        return SKINK_OK;
    }
    if (vertices > MAX_COUNT || indices > MAX_COUNT) {
        return SKINK_FAIL(error, SKINK_ERROR_LIMIT,
                          "a surface is past the limit of %d vertices or indices", MAX_COUNT);
    }
    skink_surface grown = *surface;
    grown.vertex_capacity = grown_capacity(surface->vertex_count, more_vertices);
    grown.index_capacity = grown_capacity(surface->index_count, more_indices);
    size_t words = (size_t)grown.vertex_capacity * WORDS_PER_VERTEX + grown.index_capacity;
    void *block = skink_allocate(host, words, WORD_BYTES, error);
    if (!block) {
        return SKINK_ERROR_MEMORY;
    }
    move_arrays(&grown, block);
    skink_release(host, surface->positions);
    *surface = grown;
    return SKINK_OK;
}

void skink_surface_free(const skink_host *host, skink_surface *surface) {
    skink_release(host, surface->positions);
    *surface = (skink_surface){0};
}
