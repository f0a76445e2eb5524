// A part of a surface, as a surface of its own.
#include "base/memory.h"
#include "mesh/surface.h"

#include <string.h>

#define COPY_VALUES(array, width)                                                                  \
    memcpy(&to->array[(width)*at], &from->array[(width)*vertex], (width) * sizeof *to->array)

static void append_vertex(const skink_surface *from, size_t vertex, skink_surface *to) {
    size_t at = to->vertex_count++;
    COPY_VALUES(positions, 3);
    COPY_VALUES(normals, 3);
    COPY_VALUES(tangents, 4);
    COPY_VALUES(uvs, 2);
    COPY_VALUES(uv2s, 2);
    COPY_VALUES(colors, 4);
    COPY_VALUES(custom0, 4);
    COPY_VALUES(custom2, 4);
    if (from->custom1) {
        COPY_VALUES(custom1, 3);
    }
}

static skink_status reserve_like(const skink_host *host, const skink_surface *whole,
                                 uint32_t vertices, uint32_t indices, skink_surface *part,
                                 skink_error *error) {
    if (!whole->custom1 || vertices == 0) {
        return skink_surface_reserve(host, part, vertices, indices, error);
    }
    skink_status status = skink_surface_reserve_displaced(host, part, vertices, indices, error);
    if (status == SKINK_OK) {
        skink_surface_displace(part);
    }
    return status;
}

skink_status skink_surface_select(const skink_host *host, const skink_surface *surface,
                                  const bool *keeps, skink_surface *part, skink_error *error) {
    *part = (skink_surface){0};
    // Each kept vertex's new index, plus 1.
    uint32_t *places =
        skink_allocate_zeroed(host, (size_t)surface->vertex_count + 1, sizeof *places, error);
    if (!places) {
        return SKINK_ERROR_MEMORY;
    }
    uint32_t vertices = 0;
    uint32_t indices = 0;
    for (uint32_t i = 0; i < surface->index_count; i++) {
        uint32_t *place = &places[surface->indices[i]];
        *place = keeps[i / 3] && !*place ? ++vertices : *place;
        indices += keeps[i / 3];
    }
    skink_status status = reserve_like(host, surface, vertices, indices, part, error);
    for (uint32_t i = 0; status == SKINK_OK && i < surface->index_count; i++) {
        uint32_t place = places[surface->indices[i]];
        if (keeps[i / 3]) {
            part->indices[part->index_count++] = place - 1;
        }
        if (keeps[i / 3] && place > part->vertex_count) {
            append_vertex(surface, surface->indices[i], part);
        }
    }
    skink_release(host, places);
    return status;
}
