// Greedy merging on bits: a face grows into a level run, and the run into a rectangle.
#include "base/bits.h"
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

static const int row_strides[AXIS_COUNT] = {[AXIS_Y] = 1, [AXIS_Z] = SLICE_ROWS};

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

// Takes the same faces from each following row along `axis` that has them all, and returns the
// length that they reach.
static inline uint8_t extend(const hull_masks *masks, uint64_t *faces, ptrdiff_t row, int axis,
                             uint64_t nodes) {
    uint8_t length = 1;
    for (row += row_strides[axis]; (masks->repeats[axis][row] & faces[row] & nodes) == nodes;
         row += row_strides[axis]) {
        faces[row] ^= nodes;
        length++;
    }
    return length;
}

// The same along y, for a run along z, which is one bit of several rows.
static inline uint8_t heighten(const hull_masks *masks, uint64_t *faces, ptrdiff_t row, int width,
                               uint64_t node) {
    const ptrdiff_t span = (ptrdiff_t)width * SLICE_ROWS;
    for (uint8_t height = 1;; height++) {
        row++;
        for (ptrdiff_t at = row; at < row + span; at += SLICE_ROWS) {
            if (!(masks->repeats[AXIS_Y][at] & faces[at] & node)) {
                return height;
            }
        }
        for (ptrdiff_t at = row; at < row + span; at += SLICE_ROWS) {
            faces[at] ^= node;
        }
    }
}

// Returns the end of the quads that start in one slice. Inlined for each axis of the normal.
static inline skink_hull_quad *merge_slice(hull_masks *masks, const skink_hull_map *map,
                                           skink_face face, int normal, int z,
                                           skink_hull_quad *restrict quad) {
    uint64_t *faces = masks->faces[face];
    for (uint64_t rows = masks->has_faces[face][z]; rows; rows &= rows - 1) {
        const int y = lowest_bit(rows);
        const ptrdiff_t row = row_index(y, z);
        const uint64_t joining = normal == AXIS_X ? 0 : masks->repeats[AXIS_X][row];
        for (uint64_t left = faces[row]; left; quad++) {
            int x = lowest_bit(left);
            uint64_t nodes = first_run(left, joining);
            left ^= nodes;
            *quad = (skink_hull_quad){{(uint8_t)x, (uint8_t)y, (uint8_t)z},
                                      {1, 1, 1},
                                      (uint8_t)face,
                                      .content = hull_voxel(map, x, y, z)->content};
            int along = normal == AXIS_Z ? AXIS_Y : AXIS_Z;
            quad->size[along] = extend(masks, faces, row, along, nodes);
            if (normal == AXIS_X) {
                quad->size[AXIS_Y] = heighten(masks, faces, row, quad->size[along], nodes);
            } else {
                quad->size[AXIS_X] = (uint8_t)(1 + lowest_bit(~(nodes >> x >> 1)));
            }
        }
        faces[row] = 0;
    }
    return quad;
}

static skink_hull_quad *merge_face(hull_masks *masks, const skink_hull_map *map, skink_face face,
                                   int z, skink_hull_quad *quads) {
    return face <= SKINK_FACE_BOTTOM ? merge_slice(masks, map, face, AXIS_Y, z, quads)
           : face <= SKINK_FACE_LEFT ? merge_slice(masks, map, face, AXIS_X, z, quads)
                                     : merge_slice(masks, map, face, AXIS_Z, z, quads);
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
            count = (size_t)(merge_face(&mesher->masks, map, face, z, quads + count) - quads);
        }
    }
    *hull = (skink_hull){mesher->quads, count};
    return SKINK_OK;
}
