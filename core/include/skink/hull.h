// The hull of a map's solid nodes: their open faces, merged into few rectangles, with no light and
// no textures. It is for shadow maps, depth passes and occlusion culling. Axes are Luanti's. A cube
// is solid whatever its tiles' alpha, so clear the trait of any that must hide nothing, such as
// ice.
//
// Ownership: voxels stay the host's. A mesher copies its traits, and owns its quads.
// Threads: a mesher serves one at a time, and any number may read one map.
// Errors: a table without its items is ARGUMENT.
#ifndef SKINK_HULL_H
#define SKINK_HULL_H

#include "skink/light.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    SKINK_HULL_BLOCKS = 4, // along each side of the cube that one call meshes
};

// The cube's mapblocks by [z][y][x], from index 1, with their neighbours around them. NULL where
// the map is unknown, towards which no face is made.
typedef struct skink_hull_map {
    const skink_voxel *blocks[SKINK_HULL_BLOCKS + 2][SKINK_HULL_BLOCKS + 2][SKINK_HULL_BLOCKS + 2];
} skink_hull_map;

// One side of a box of nodes that have the same content. The box is one node thick towards `face`.
typedef struct skink_hull_quad {
    uint8_t lowest[3]; // from the cube's first node
    uint8_t size[3];
    uint8_t face; // a skink_face
    uint16_t content;
} skink_hull_quad;

// In the order of their faces, so that a host can skip those that look away.
typedef struct skink_hull {
    const skink_hull_quad *quads;
    size_t count;
} skink_hull;

// There are none: pass NULL.
typedef struct skink_hull_options skink_hull_options;

// Working memory for one thread. It needs no media.
typedef struct skink_hull_mesher skink_hull_mesher;

// Keeps a copy of `host`.
SKINK_API skink_status skink_hull_mesher_create(const skink_host *host,
                                                const skink_light_table *traits,
                                                const skink_hull_options *options,
                                                skink_hull_mesher **mesher, skink_error *error);

// `mesher` may be NULL.
SKINK_API void skink_hull_mesher_free(skink_hull_mesher *mesher);

// The hull lasts until the mesher's next call. It depends on the cube and the nodes that touch it.
SKINK_API skink_status skink_hull_mesh(skink_hull_mesher *mesher, const skink_hull_map *map,
                                       skink_hull *hull, skink_error *error);

#ifdef __cplusplus
}
#endif
#endif
