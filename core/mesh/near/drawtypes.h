// What each drawtype adds to a draft, apart from the solid cubes that scan.c finds by the row.
#ifndef SKINK_MESH_NEAR_DRAWTYPES_H
#define SKINK_MESH_NEAR_DRAWTYPES_H

#include "mesh/near/draft.h"

// liquids.c
void skink_draw_liquid_source(draft *block, const placed_node *node);
void skink_draw_flowing_liquid(draft *block, const placed_node *node);

// glass.c
void skink_draw_glass(draft *block, const placed_node *node);
void skink_draw_framed_glass(draft *block, const placed_node *node);

// boxes.c
void skink_draw_all_faces(draft *block, const placed_node *node);
void skink_draw_node_box(draft *block, const placed_node *node);
void skink_draw_fence(draft *block, const placed_node *node);

// plants.c
void skink_draw_plant(draft *block, const placed_node *node);
void skink_draw_rooted_plant(draft *block, const placed_node *node);

// sheets.c
void skink_draw_torch(draft *block, const placed_node *node);
void skink_draw_sign(draft *block, const placed_node *node);
void skink_draw_rail(draft *block, const placed_node *node);
void skink_draw_fire(draft *block, const placed_node *node);

// The side that a node is fixed to, or `otherwise` if its param2 does not say.
static inline wall wall_of(const placed_node *node, wall otherwise) {
    return node->kind->turning == TURNING_WALLMOUNTED ? (wall)(node->param2 % WALL_COUNT)
                                                      : otherwise;
}

// An upright rectangle about the Y axis that faces -Z and shows a whole image.
static inline quad_shape upright_sheet(float half_width, float bottom, float top) {
    return (quad_shape){{{-half_width, top, 0},
                         {half_width, top, 0},
                         {half_width, bottom, 0},
                         {-half_width, bottom, 0}},
                        {{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
}

static inline void shift_shape(quad_shape *shape, vec3 shift) {
    for (int i = 0; i < QUAD_CORNERS; i++) {
        shape->corners[i] = vec3_plus(shape->corners[i], shift);
    }
}

static inline void turn_shape(quad_shape *shape, rotation turn) {
    for (int i = 0; i < QUAD_CORNERS; i++) {
        shape->corners[i] = rotated(&turn, shape->corners[i]);
    }
}

// About the Y axis, from +X towards +Z, by whole half degrees from -360 up.
static inline rotation spin(const draft *block, double degrees) {
    vec3 x = block->content->spins[((int)(degrees * SPINS_PER_DEGREE) + SPIN_COUNT) % SPIN_COUNT];
    return (rotation){x, {0, 1, 0}, {-x.z, 0, x.x}};
}

// The side of a cube with one tile upright on it, whatever the node's param2 and the tile's
// alignment.
static inline cube_face plain_face(const placed_node *node, unsigned slot, skink_face face) {
    return (cube_face){.paint = paint_of(node, slot),
                       .at = {(uint8_t)node->at.x, (uint8_t)node->at.y, (uint8_t)node->at.z},
                       .face = (uint8_t)face};
}

#endif
