// A block's geometry, before it is laid out. Drafting first lets each surface be sized once.
//
// Everything here is in Luanti's axes and winding, about the centre of the block's first node.
#ifndef SKINK_MESH_NEAR_DRAFT_H
#define SKINK_MESH_NEAR_DRAFT_H

#include "content/content.h"
#include "skink/near.h"

enum {
    QUAD_CORNERS = 4, // clockwise from the top left
    QUAD_INDICES = 6,
    ALL_FACES = (1 << SKINK_FACE_COUNT) - 1,
};

typedef struct offset {
    int x, y, z;
} offset;

typedef struct vec2 {
    float u, v;
} vec2;

// A node where it stands.
typedef struct placed_node {
    const node_kind *kind;
    offset at;
    uint8_t param2;
} placed_node;

// What a piece is drawn with.
typedef struct paint {
    const node_kind *kind;
    uint8_t slot;
    uint8_t sides;
    uint8_t param2;
    uint8_t contacts; // of a portal
} paint;

// A whole side of a node: most of any block, and so kept small.
typedef struct cube_face {
    paint paint;
    uint8_t at[AXIS_COUNT];
    uint8_t face;
    uint8_t quarter_turns;
    bool is_world_aligned;
} cube_face;

typedef struct quad_shape {
    vec3 corners[QUAD_CORNERS];
    vec2 uvs[QUAD_CORNERS];
} quad_shape;

typedef struct quad {
    paint paint;
    quad_shape shape;
    vec3 normal;
    vec3 tangent;
    float handedness; // the tangent's w
    bool is_sprite;   // stands for something round, and so is lit as if it faced up
    bool is_flat;     // for certain, and so may be cut along either diagonal
    uint8_t at[AXIS_COUNT];
} quad;

typedef struct lava_point {
    vec3 position;
    vec3 direction; // in which crust rises
    vec2 velocity;  // along the face's right and down
    float crust;
} lava_point;

typedef struct lava_face {
    paint paint;
    vec3 normal;
    vec3 tangent;
    lava_point corners[QUAD_CORNERS];
} lava_face;

typedef struct model_piece {
    paint paint;
    const skink_surface *mesh;
    rotation turn;
    vec3 centre;
} model_piece;

static inline vec3 model_point(const model_piece *piece, size_t vertex) {
    vec3 point = vec3_from(&piece->mesh->positions[3 * vertex]);
    point = vec3_times(point, piece->paint.kind->visual_scale);
    return vec3_plus(rotated(&piece->turn, point), piece->centre);
}

static inline vec3 model_normal(const model_piece *piece, size_t vertex) {
    return rotated(&piece->turn, vec3_from(&piece->mesh->normals[3 * vertex]));
}

#define DRAFT_LIST(type)                                                                           \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count;                                                                              \
        size_t capacity;                                                                           \
    }

typedef struct draft {
    const skink_host *host;
    const skink_content *content;
    const skink_neighbourhood *map;
    skink_error *error;
    skink_status status; // after a failure, further pieces are dropped
    bool is_crack;       // so every tile is aligned to its node
    bool marks_nodes;    // as in skink_near_options
    DRAFT_LIST(cube_face) faces;
    DRAFT_LIST(quad) quads;
    DRAFT_LIST(lava_face) lava;
    DRAFT_LIST(model_piece) models;
    DRAFT_LIST(skink_light_source) lights;
    DRAFT_LIST(skink_vertex_light) vertex_lights; // of the pieces above, in that order
} draft;

// The vertices of all but the whole faces. It is inline so that `visit` is too.
static inline void visit_shape_points(const draft *block, void (*visit)(void *, vec3), void *with) {
    for (size_t i = 0; i < block->quads.count * QUAD_CORNERS; i++) {
        visit(with, block->quads.items[i / QUAD_CORNERS].shape.corners[i % QUAD_CORNERS]);
    }
    for (size_t i = 0; i < block->lava.count * QUAD_CORNERS; i++) {
        visit(with, block->lava.items[i / QUAD_CORNERS].corners[i % QUAD_CORNERS].position);
    }
    for (size_t i = 0; i < block->models.count; i++) {
        const model_piece *piece = &block->models.items[i];
        for (size_t vertex = 0; vertex < piece->mesh->vertex_count; vertex++) {
            visit(with, model_point(piece, vertex));
        }
    }
}

// Empties the draft for another block.
void skink_draft_begin(draft *block, const skink_neighbourhood *map, skink_error *error);
void skink_draft_free(draft *block);

// Drops the pieces of every other node, and all lava and lights. It comes before lighting.
void skink_draft_keep_node(draft *block, offset at);

skink_status skink_check_block_size(const draft *block, uint64_t vertices);

// ---- The map

static inline offset offset_plus(offset a, offset b) {
    return (offset){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline offset step_towards(skink_face face) {
    static const offset steps[SKINK_FACE_COUNT] = {{0, 1, 0},  {0, -1, 0}, {1, 0, 0},
                                                   {-1, 0, 0}, {0, 0, 1},  {0, 0, -1}};
    return steps[face];
}

static inline offset node_offset(const uint8_t at[AXIS_COUNT]) {
    return (offset){at[AXIS_X], at[AXIS_Y], at[AXIS_Z]};
}

static inline void set_node_place(uint8_t at[AXIS_COUNT], offset node) {
    at[AXIS_X] = (uint8_t)node.x;
    at[AXIS_Y] = (uint8_t)node.y;
    at[AXIS_Z] = (uint8_t)node.z;
}

static inline vec3 centre_of(offset at) {
    return (vec3){(float)at.x, (float)at.y, (float)at.z};
}

// NULL in unknown map. `at` may lie up to a block outside the centre.
static inline const skink_voxel *voxel_at(const skink_neighbourhood *map, offset at) {
    const unsigned side = SKINK_BLOCK_SIDE;
    unsigned x = (unsigned)at.x + side;
    unsigned y = (unsigned)at.y + side;
    unsigned z = (unsigned)at.z + side;
    const skink_voxel *voxels = map->blocks[x / side + 3 * (y / side + 3 * (z / side))];
    return voxels ? &voxels[x % side + side * (y % side + side * (z % side))] : NULL;
}

static inline placed_node node_at(const draft *block, offset at) {
    const skink_voxel *voxel = voxel_at(block->map, at);
    return voxel ? (placed_node){kind_of(block->content, voxel->content), at, voxel->param2}
                 : (placed_node){unknown_map_kind(block->content), at, 0};
}

static inline placed_node beside(const draft *block, const placed_node *node, offset step) {
    return node_at(block, offset_plus(node->at, step));
}

// Along one axis, in the whole map.
static inline int64_t absolute(const skink_neighbourhood *map, int axis, int in_block) {
    return (int64_t)map->position[axis] * SKINK_BLOCK_SIDE + in_block;
}

// ---- Pieces. Those that show an empty tile, or have no area, are dropped.

static inline void set_paint(paint *with, const placed_node *node, unsigned slot) {
    with->sides = (uint8_t)node->kind->tiles[slot].sides;
    with->kind = node->kind;
    with->slot = (uint8_t)slot;
    with->param2 = node->param2;
    with->contacts = 0;
}

static inline paint paint_of(const placed_node *node, unsigned slot) {
    paint with;
    set_paint(&with, node, slot);
    return with;
}

static inline const kind_tile *tile_of(paint with) {
    return &with.kind->tiles[with.slot];
}

// The side of a cube as its facedir turns it. A world-aligned tile never turns.
// It is set in place, a field at a time: copying a struct that was just written stalls.
static inline void set_turned_face(cube_face *side, const placed_node *node, const facedir *turn,
                                   skink_face face) {
    turned_tile turned = turn->sides[face];
    const kind_tile *tile = &node->kind->tiles[turned.slot];
    bool is_world_aligned = tile->world_span > 0;
    set_paint(&side->paint, node, turned.slot);
    set_node_place(side->at, node->at);
    side->face = (uint8_t)face;
    side->quarter_turns = is_world_aligned ? 0 : turned.quarter_turns;
    side->is_world_aligned = is_world_aligned;
}

// Makes room for that many faces at the end of the list, or returns false.
bool skink_draft_reserve_faces(draft *block, size_t more);

void skink_draft_face(draft *block, cube_face face);
void skink_draft_lava_face(draft *block, const lava_face *piece);

// The corners are about the node's centre. Normal and tangent follow from the shape.
void skink_draft_quad(draft *block, const placed_node *node, unsigned slot,
                      const quad_shape *shape);
void skink_draft_sprite(draft *block, const placed_node *node, unsigned slot,
                        const quad_shape *shape);

// The part of an image that a face shows.
typedef struct uv_rect {
    vec2 top_left;
    vec2 bottom_right;
} uv_rect;

typedef struct box_style {
    turned_tile sides[SKINK_FACE_COUNT];
    const uv_rect *uvs; // one a face. NULL shows what a whole cube would show in the same place
} box_style;

// The node's tiles, as its facedir turns them.
box_style skink_turned_style(const draft *block, const placed_node *node);

// One tile on every side.
box_style skink_plain_style(unsigned slot, unsigned quarter_turns, const uv_rect *uvs);

// Draws a box at the node's visual scale. `faces` has a bit for each side to draw.
void skink_draft_box(draft *block, const placed_node *node, const skink_box *box,
                     const box_style *style, unsigned faces);

void skink_draft_model(draft *block, const placed_node *node, const model_part *part,
                       const rotation *turn);

void skink_draft_light(draft *block, const placed_node *node);

// Leaves them unset. False if there is no room.
bool skink_draft_add_vertex_lights(draft *block, size_t count);

// ---- Coordinates on a face

// Which end of each axis a face's corner lies at, as -1 or 1.
static inline vec3 corner_direction(skink_face face, int corner) {
    const face_axes *axes = axes_of(face);
    vec3 across = vec3_times(axes->right, corner == 1 || corner == 2 ? 1.0F : -1.0F);
    return vec3_plus(vec3_plus(axes->normal, across),
                     vec3_times(axes->down, corner >= 2 ? 1.0F : -1.0F));
}

static inline vec2 corner_uv(const uv_rect *rect, int corner) {
    return (vec2){corner == 1 || corner == 2 ? rect->bottom_right.u : rect->top_left.u,
                  corner >= 2 ? rect->bottom_right.v : rect->top_left.v};
}

static inline vec2 turned_uv(vec2 uv, unsigned quarter_turns) {
    const float steps[] = {uv.v, uv.u, 1 - uv.v, 1 - uv.u, 1 - (1 - uv.v)};
    return (vec2){steps[quarter_turns + 1], steps[quarter_turns]};
}

// Moves one node's UVs to its place in a tile that spans several.
void skink_align_to_world(offset at, skink_face face, uint32_t span, vec2 uvs[QUAD_CORNERS]);

#endif
