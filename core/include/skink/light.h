// Light at a vertex, from the levels that Luanti stores in the map, and the spreading of those
// levels through nodes that have none yet.
//
// Ownership: voxels stay the host's. A sampler copies its traits, and owns the corners that it
//   returns.
// Threads: a sampler serves one at a time, and any number may sample one map. Propagation writes to
//   its box, which no other may then use.
// Errors: a table or box without its items, or another count of rays than the tracer has, is
//   ARGUMENT, and a box of 2^31 nodes LIMIT. Sampling cannot fail.
#ifndef SKINK_LIGHT_H
#define SKINK_LIGHT_H

#include "skink/node.h"
#include "skink/occlusion.h"
#include "skink/voxel.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    SKINK_SUN_LEVEL = 15,
    SKINK_SAMPLER_RADIUS = 6, // nodes, of the occlusion trace
    SKINK_BLOCK_CORNERS = SKINK_BLOCK_SIDE + 1,
};

// What light needs to know of one kind of node.
typedef struct skink_light_traits {
    bool solid; // occludes, and is left out of the light at a vertex
    bool lit;   // light passes through it, and param1 holds the levels
    bool sunlight_propagates;
    bool absent; // Luanti's `ignore`: the map is unknown here
    uint8_t light_source;
} skink_light_traits;

// Indexed by a voxel's content. A content past the end is a dark solid, as an unknown node is.
typedef struct skink_light_table {
    const skink_light_traits *items;
    size_t count;
} skink_light_table;

// `opaque_leaves` is Luanti's leaves style that draws `allfaces_optional` as `normal`.
SKINK_API skink_light_traits skink_node_light_traits(const skink_node *node, bool opaque_leaves);

// Luanti's brightness, from 0 to 255, of a level. One above the sun's counts as the sun's.
SKINK_API uint8_t skink_light_decode(uint32_t level);

// The bytes of CUSTOM2.
enum {
    SKINK_LEVELS_CORNER, // the corner term alone: 255 is open
    SKINK_LEVELS_BLOCK,  // 17 to a level
    SKINK_LEVELS_SKY,
    SKINK_LEVELS_EXACT, // 255 from nodes, 0 from brightness
};

typedef struct skink_vertex_light {
    uint8_t custom0[4]; // see SKINK_LIGHT_* in mesh.h; the freshness is that of a live block
    uint8_t custom2[4];
} skink_vertex_light;

// For a vertex of which nothing is known: open to the sky, with no lamp.
SKINK_API skink_vertex_light skink_light_neutral(void);

// For a coarse mesh, which keeps only the decoded night and day banks: the levels are worked back
// from them and marked as inexact, and the corner is open.
SKINK_API skink_vertex_light skink_light_from_brightness(uint8_t night, uint8_t day,
                                                         uint8_t occlusion);

typedef struct skink_sampler_options {
    skink_tracer_options tracer;
    bool untraced; // the occlusion is the corner term alone
} skink_sampler_options;

// Holds tables and scratch space, so keep one for each thread and use it for many blocks. Only
// creating it allocates.
typedef struct skink_sampler skink_sampler;

// The sampler keeps a copy of the traits.
SKINK_API skink_status skink_sampler_create(const skink_host *host, const skink_light_table *traits,
                                            const skink_sampler_options *options,
                                            skink_sampler **sampler, skink_error *error);

// `sampler` may be NULL.
SKINK_API void skink_sampler_free(skink_sampler *sampler);

// Selects the block to sample. The voxels must stay as they are until the last sample. They are
// read only as samples need them, so a block without faces costs nothing.
SKINK_API void skink_sampler_load(skink_sampler *sampler, const skink_neighbourhood *blocks);

// Whole faces of the centre block's nodes: bit x of rows[face][z][y].
typedef struct skink_face_masks {
    uint16_t rows[SKINK_FACE_COUNT][SKINK_BLOCK_SIDE][SKINK_BLOCK_SIDE];
} skink_face_masks;

// at[face][z][y][x] is the lowest corner of the centre block's node (x, y, z), with that face's
// normal. So the top face of node (0, 0, 0) has y = 1, and x and z of 0 and 1.
typedef struct skink_corner_lights {
    skink_vertex_light at[SKINK_FACE_COUNT][SKINK_BLOCK_CORNERS][SKINK_BLOCK_CORNERS]
                         [SKINK_BLOCK_CORNERS];
} skink_corner_lights;

// Samples the four corners of each face, as skink_sampler_at() would but far faster; other corners
// hold no meaning. The result belongs to the sampler, and lasts until this is next called.
SKINK_API const skink_corner_lights *skink_sampler_corners(skink_sampler *sampler,
                                                           const skink_face_masks *faces);

// The light at any point, in absolute nodes and Luanti's axes. `normal` may have any length, and
// one without a direction points up. Within 9 nodes of the centre block the bytes do not depend on
// which block is the centre. It is fastest inside that block, on shapes that repeat from node to
// node, taken row by row with x running fastest.
SKINK_API skink_vertex_light skink_sampler_at(skink_sampler *sampler, const double point[3],
                                              const float normal[3]);

// Voxels in the order of a block's: x runs fastest, then y, then z. The host owns them.
typedef struct skink_voxel_box {
    skink_voxel *voxels;
    uint32_t size[3];
} skink_voxel_box;

typedef struct skink_propagation_options {
    bool underground; // no sunlight enters the top of the box
} skink_propagation_options;

// Sets param1 of every lit node in the box as Luanti would, and leaves the others alone. No light
// enters by the sides or the bottom, so leave a margin of air where it should.
SKINK_API skink_status skink_light_propagate(const skink_host *host,
                                             const skink_light_table *traits,
                                             const skink_propagation_options *options,
                                             const skink_voxel_box *box, skink_error *error);

#ifdef __cplusplus
}
#endif
#endif
