#include "mesh/near/draft.h"

#include "base/error.h"
#include "base/memory.h"

#include <math.h>

// A server chooses a node's boxes or model, and a block may hold 4,096 of that node.
enum {
    MAX_BLOCK_VERTICES = 1 << 23
};

void skink_draft_begin(draft *block, const skink_neighbourhood *map, skink_error *error) {
    block->map = map;
    block->error = error;
    block->status = SKINK_OK;
    block->faces.count = 0;
    block->quads.count = 0;
    block->lava.count = 0;
    block->models.count = 0;
    block->lights.count = 0;
    block->vertex_lights.count = 0;
}

static bool is_at(vec3 centre, offset at) {
    return centre.x == (float)at.x && centre.y == (float)at.y && centre.z == (float)at.z;
}

void skink_draft_keep_node(draft *block, offset at) {
    size_t kept = 0;
    for (size_t i = 0; i < block->faces.count; i++) {
        block->faces.items[kept] = block->faces.items[i];
        kept += is_at(centre_of(node_offset(block->faces.items[i].at)), at);
    }
    block->faces.count = kept;
    kept = 0;
    for (size_t i = 0; i < block->quads.count; i++) {
        block->quads.items[kept] = block->quads.items[i];
        kept += is_at(centre_of(node_offset(block->quads.items[i].at)), at);
    }
    block->quads.count = kept;
    kept = 0;
    for (size_t i = 0; i < block->models.count; i++) {
        block->models.items[kept] = block->models.items[i];
        kept += is_at(block->models.items[i].centre, at);
    }
    block->models.count = kept;
    block->lava.count = block->lights.count = 0;
}

void skink_draft_free(draft *block) {
    skink_release(block->host, block->faces.items);
    skink_release(block->host, block->quads.items);
    skink_release(block->host, block->lava.items);
    skink_release(block->host, block->models.items);
    skink_release(block->host, block->lights.items);
    skink_release(block->host, block->vertex_lights.items);
}

skink_status skink_check_block_size(const draft *block, uint64_t vertices) {
    return vertices <= MAX_BLOCK_VERTICES
               ? SKINK_OK
               : SKINK_FAIL(block->error, SKINK_ERROR_LIMIT,
                            "a mapblock is past the limit of %d vertices", MAX_BLOCK_VERTICES);
}

// Returns the list's items, which have moved if there was room to be had.
static void *grow(draft *block, void *items, size_t *capacity, size_t needed, size_t size,
                  size_t vertices_each) {
    if (block->status == SKINK_OK) {
        block->status = skink_check_block_size(block, (uint64_t)needed * vertices_each);
    }
    if (block->status != SKINK_OK) {
        return items;
    }
    void *grown = skink_reserve(block->host, items, capacity, needed, size, block->error);
    block->status = grown ? SKINK_OK : SKINK_ERROR_MEMORY;
    return grown ? grown : items;
}

#define HAS_ROOM_FOR(block, list, more, vertices_each)                                             \
    ((list).count + (more) <= (list).capacity ||                                                   \
     ((list).items = grow(block, (list).items, &(list).capacity, (list).count + (more),            \
                          sizeof *(list).items, vertices_each),                                    \
      (block)->status == SKINK_OK))
#define HAS_ROOM(block, list, more) HAS_ROOM_FOR(block, list, more, QUAD_CORNERS)

bool skink_draft_reserve_faces(draft *block, size_t more) {
    return HAS_ROOM(block, block->faces, more);
}

void skink_draft_face(draft *block, cube_face face) {
    if (tile_of(face.paint)->layer_count > 0 && HAS_ROOM(block, block->faces, 1)) {
        block->faces.items[block->faces.count++] = face;
    }
}

void skink_draft_lava_face(draft *block, const lava_face *piece) {
    if (HAS_ROOM(block, block->lava, 1)) {
        block->lava.items[block->lava.count++] = *piece;
    }
}

// The free place after the last quad, with its paint and node set. NULL if there is none, or the
// tile is empty.
static quad *next_quad(draft *block, const placed_node *node, unsigned slot) {
    if (node->kind->tiles[slot].layer_count == 0 || !HAS_ROOM(block, block->quads, 1)) {
        return NULL;
    }
    quad *piece = &block->quads.items[block->quads.count];
    set_paint(&piece->paint, node, slot);
    set_node_place(piece->at, node->at);
    return piece;
}

static bool make_unit(vec3 *v) {
    float length = sqrtf(vec3_dot(*v, *v));
    if (!(length > 0 && isfinite(length))) {
        return false;
    }
    *v = (vec3){v->x / length, v->y / length, v->z / length};
    return true;
}

// Takes the frame from the two diagonals, which suits a warped quad as well as a flat one.
static bool find_frame(const quad_shape *shape, quad *piece) {
    const vec3 *corners = shape->corners;
    const vec2 *uvs = shape->uvs;
    vec3 falling = vec3_minus(corners[2], corners[0]);
    vec3 rising = vec3_minus(corners[3], corners[1]);
    vec2 falling_uv = {uvs[2].u - uvs[0].u, uvs[2].v - uvs[0].v};
    vec2 rising_uv = {uvs[3].u - uvs[1].u, uvs[3].v - uvs[1].v};
    float mirror = falling_uv.u * rising_uv.v - rising_uv.u * falling_uv.v < 0 ? -1 : 1;
    piece->normal = vec3_cross(falling, rising);
    piece->tangent = vec3_minus(vec3_times(falling, rising_uv.v * mirror),
                                vec3_times(rising, falling_uv.v * mirror));
    piece->handedness = -mirror;
    return make_unit(&piece->normal) && make_unit(&piece->tangent);
}

static void add_quad(draft *block, const placed_node *node, unsigned slot, const quad_shape *shape,
                     bool is_sprite) {
    quad *piece = next_quad(block, node, slot);
    if (!piece || !find_frame(shape, piece)) {
        return;
    }
    for (int i = 0; i < QUAD_CORNERS; i++) {
        piece->shape.corners[i] = vec3_plus(shape->corners[i], centre_of(node->at));
        piece->shape.uvs[i] = shape->uvs[i];
    }
    piece->is_sprite = is_sprite;
    piece->is_flat = false;
    block->quads.count++;
}

void skink_draft_quad(draft *block, const placed_node *node, unsigned slot,
                      const quad_shape *shape) {
    add_quad(block, node, slot, shape, false);
}

void skink_draft_sprite(draft *block, const placed_node *node, unsigned slot,
                        const quad_shape *shape) {
    add_quad(block, node, slot, shape, true);
}

box_style skink_turned_style(const draft *block, const placed_node *node) {
    const facedir *turn = facedir_of(block->content, node->kind, node->param2);
    box_style style = {0};
    for (unsigned face = 0; face < SKINK_FACE_COUNT; face++) {
        cube_face side;
        set_turned_face(&side, node, turn, face);
        style.sides[face] = (turned_tile){side.paint.slot, side.quarter_turns};
    }
    return style;
}

box_style skink_plain_style(unsigned slot, unsigned quarter_turns, const uv_rect *uvs) {
    box_style style = {.uvs = uvs};
    for (unsigned face = 0; face < SKINK_FACE_COUNT; face++) {
        style.sides[face] = (turned_tile){(uint8_t)slot, (uint8_t)quarter_turns};
    }
    return style;
}

// How many nodes into its span a node lies, going in `direction`. Luanti counts from the block's
// corner, so a span that does not divide the block has a seam there.
static float place_in_span(offset at, vec3 direction, uint32_t span) {
    uint32_t place = (uint32_t)(direction.x != 0 ? at.x : direction.y != 0 ? at.y : at.z) % span;
    return (float)(direction.x + direction.y + direction.z > 0 ? place : span - 1 - place);
}

void skink_align_to_world(offset at, skink_face face, uint32_t span, vec2 uvs[QUAD_CORNERS]) {
    float across = place_in_span(at, axes_of(face)->right, span);
    float down = place_in_span(at, axes_of(face)->down, span);
    for (int i = 0; i < QUAD_CORNERS; i++) {
        uvs[i] = (vec2){(uvs[i].u + across) / (float)span, (uvs[i].v + down) / (float)span};
    }
}

static vec3 box_corner(const skink_box *box, vec3 direction) {
    return (vec3){direction.x > 0 ? box->max[AXIS_X] : box->min[AXIS_X],
                  direction.y > 0 ? box->max[AXIS_Y] : box->min[AXIS_Y],
                  direction.z > 0 ? box->max[AXIS_Z] : box->min[AXIS_Z]};
}

// The dot product with a direction that lies along an axis.
static inline float along(vec3 v, vec3 direction) {
    return direction.x != 0   ? v.x * direction.x
           : direction.y != 0 ? v.y * direction.y
                              : v.z * direction.z;
}

// Inlined for each face, whose axes then cost nothing.
static inline void add_box_side(draft *block, const placed_node *node, const skink_box *box,
                                const box_style *style, skink_face face) {
    const face_axes *axes = axes_of(face);
    vec3 size = vec3_minus(vec3_from(box->max), vec3_from(box->min));
    turned_tile side = style->sides[face];
    bool has_area = along(size, axes->right) != 0 && along(size, axes->down) != 0;
    quad *restrict piece = has_area ? next_quad(block, node, side.slot) : NULL;
    if (!piece) {
        return;
    }
    block->quads.count++;
    piece->normal = axes->normal;
    piece->tangent = u_direction(face, side.quarter_turns);
    piece->handedness = -1;
    piece->is_sprite = false;
    piece->is_flat = true;
    const skink_box own = *box;
    const vec3 centre = centre_of(node->at);
    const float scale = node->kind->visual_scale;
    vec3 first = box_corner(&own, corner_direction(face, 0));
    vec3 opposite = box_corner(&own, corner_direction(face, 2));
    uv_rect shown =
        style->uvs
            ? style->uvs[face]
            : (uv_rect){{0.5F + along(first, axes->right), 0.5F + along(first, axes->down)},
                        {0.5F + along(opposite, axes->right), 0.5F + along(opposite, axes->down)}};
    for (int i = 0; i < QUAD_CORNERS; i++) {
        vec3 corner = box_corner(&own, corner_direction(face, i));
        piece->shape.corners[i] = vec3_plus(vec3_times(corner, scale), centre);
        piece->shape.uvs[i] = turned_uv(corner_uv(&shown, i), side.quarter_turns);
    }
    uint32_t span = node->kind->tiles[side.slot].world_span;
    if (span > 1 && !block->is_crack) {
        skink_align_to_world(node->at, face, span, piece->shape.uvs);
    }
}

void skink_draft_box(draft *block, const placed_node *node, const skink_box *box,
                     const box_style *style, unsigned faces) {
#pragma GCC unroll 6
    for (unsigned face = 0; face < SKINK_FACE_COUNT; face++) {
        if (faces >> face & 1) {
            add_box_side(block, node, box, style, face);
        }
    }
}

void skink_draft_model(draft *block, const placed_node *node, const model_part *part,
                       const rotation *turn) {
    if (HAS_ROOM(block, block->models, 1)) {
        block->models.items[block->models.count++] =
            (model_piece){paint_of(node, part->slot), &part->mesh, *turn, centre_of(node->at)};
    }
}

void skink_draft_light(draft *block, const placed_node *node) {
    if (HAS_ROOM(block, block->lights, 1)) {
        block->lights.items[block->lights.count++] = (skink_light_source){
            .position = {(int32_t)absolute(block->map, AXIS_X, node->at.x),
                         (int32_t)absolute(block->map, AXIS_Y, node->at.y),
                         (int32_t)absolute(block->map, AXIS_Z, node->at.z)},
            .content = (uint16_t)(node->kind - block->content->kinds),
            .level = node->kind->light_source,
        };
    }
}

bool skink_draft_add_vertex_lights(draft *block, size_t count) {
    bool has_room = HAS_ROOM_FOR(block, block->vertex_lights, count, 1);
    block->vertex_lights.count += has_room ? count : 0;
    return has_room;
}
