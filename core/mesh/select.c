// A part of a surface, as a surface of its own.
#include "base/memory.h"
#include "mesh/surface.h"

skink_status skink_surface_select(const skink_host *host, const skink_surface *surface,
                                  const bool *keeps, skink_surface *part, skink_error *error) {
    *part = (skink_surface){0};
    // Each kept vertex's new index, plus 1.
    uint32_t *places = skink_allocate_zeroed(host, surface->vertex_count, sizeof *places, error);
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
    skink_status status = (surface->custom1 && vertices > 0
                               ? skink_surface_reserve_displaced
                               : skink_surface_reserve)(host, part, vertices, indices, error);
    for (uint32_t i = 0; status == SKINK_OK && i < surface->index_count; i++) {
        uint32_t place = places[surface->indices[i]];
        if (keeps[i / 3]) {
            part->indices[part->index_count++] = place - 1;
        }
        if (keeps[i / 3] && place > part->vertex_count) {
            skink_surface_copy_vertices(surface, surface->indices[i], 1, part);
        }
    }
    skink_release(host, places);
    return status;
}
