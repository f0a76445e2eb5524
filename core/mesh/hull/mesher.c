#include "base/error.h"
#include "base/memory.h"
#include "mesh/hull/masks.h"

#include <string.h>

struct skink_hull_mesher {
    skink_host host;
    skink_hull_quad *quads;
    size_t capacity;
    hull_kinds kinds;
    hull_masks masks;
};

skink_status skink_hull_mesher_create(const skink_host *host, const skink_light_table *traits,
                                      const skink_hull_options *options, skink_hull_mesher **mesher,
                                      skink_error *error) {
    (void)options;
    *mesher = NULL;
    if (traits->count > 0 && !traits->items) {
        return SKINK_FAIL(error, SKINK_ERROR_ARGUMENT, "the light table has no items");
    }
    skink_hull_mesher *made = skink_allocate_zeroed(host, 1, sizeof *made, error);
    if (!made) {
        return SKINK_ERROR_MEMORY;
    }
    made->host = host_copy(host);
    skink_hull_kinds_init(traits, &made->kinds);
    *mesher = made;
    return SKINK_OK;
}

void skink_hull_mesher_free(skink_hull_mesher *mesher) {
    if (mesher) {
        const skink_host host = mesher->host;
        skink_release(&host, mesher->quads);
        skink_release(&host, mesher);
    }
}

static inline uint16_t content_at(const void *map, int x, int y, int z) {
    return hull_voxel(map, x, y, z)->content;
}

skink_status skink_hull_mesh(skink_hull_mesher *mesher, const skink_hull_map *map, skink_hull *hull,
                             skink_error *error) {
    *hull = (skink_hull){0};
    skink_hull_masks_read(&mesher->kinds, map, &mesher->masks);
    size_t count = 0;
    for (unsigned face = 0; face < SKINK_FACE_COUNT; face++) {
        for (int z = 0; z < HULL_SIDE; z++) {
            skink_hull_quad *quads =
                skink_reserve(&mesher->host, mesher->quads, &mesher->capacity,
                              count + (size_t)HULL_SIDE * HULL_SIDE, sizeof *quads, error);
            if (!quads) {
                memset(mesher->masks.faces, 0, sizeof mesher->masks.faces);
                return SKINK_ERROR_MEMORY;
            }
            mesher->quads = quads;
            const greedy_job job = {
                &mesher->masks.faces[face], mesher->masks.repeats, true, face, content_at, map};
            count = (size_t)(merge_slice(job, z, quads + count) - quads);
        }
    }
    *hull = (skink_hull){mesher->quads, count};
    return SKINK_OK;
}
