// The cube of a hull as bits: a word for each row of nodes along x.
#ifndef SKINK_MESH_HULL_MASKS_H
#define SKINK_MESH_HULL_MASKS_H

#include "mesh/hull/slices.h"

enum {
    IS_SOLID = 1,
    HIDES = 2,
};

typedef struct hull_kinds {
    uint8_t flags[UINT16_MAX + 1]; // by content
} hull_kinds;

typedef struct hull_masks {
    face_grid faces[SKINK_FACE_COUNT];
    cell_bits repeats[AXIS_COUNT];
} hull_masks;

void skink_hull_kinds_init(const skink_light_table *traits, hull_kinds *kinds);

// `masks->faces` must be empty, as merging leaves it.
void skink_hull_masks_read(const hull_kinds *kinds, const skink_hull_map *map, hull_masks *masks);

#endif
