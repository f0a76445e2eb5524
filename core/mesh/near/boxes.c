// Nodes that are made of boxes.
#include "mesh/near/drawtypes.h"

#include <limits.h>

#define LEVELS_PER_NODE 64.0F

enum {
    SOURCE_LEVEL = 8,
    LIQUID_LEVEL_BITS = 7,
    UP_AND_DOWN = 1 << SKINK_FACE_TOP | 1 << SKINK_FACE_BOTTOM,
};

static const skink_box whole_node = {{-0.5F, -0.5F, -0.5F}, {0.5F, 0.5F, 0.5F}};

void skink_draw_all_faces(draft *block, const placed_node *node) {
    if (node->kind->visual_scale != 1) {
        box_style style = skink_turned_style(block, node);
        skink_draft_box(block, node, &whole_node, &style, ALL_FACES);
        return;
    }
    const placed_node own = *node; // which no store to a face can change
    const facedir *turn = facedir_of(block->content, node->kind, node->param2);
    if (skink_draft_reserve_faces(block, SKINK_FACE_COUNT)) {
        cube_face *faces = block->faces.items + block->faces.count;
        block->faces.count += SKINK_FACE_COUNT;
        for (unsigned face = 0; face < SKINK_FACE_COUNT; face++) {
            set_turned_face(&faces[face], &own, turn, face);
        }
    }
}

// ---- Node boxes

// A node box and what lies beside it. Each set has a bit for each face.
typedef struct box_site {
    draft *block;
    const placed_node *node;
    box_style style;
    unsigned against_cubes;
    unsigned against_twins; // opaque nodes of the same shape
    unsigned connected;
} box_site;

static bool is_twin(const placed_node *node, const placed_node *other) {
    const node_kind *kind = node->kind;
    if (other->kind != kind || !kind->is_opaque) {
        return false;
    }
    if (kind->paramtype2 == SKINK_PARAM2_LEVELED) {
        return other->param2 >= node->param2;
    }
    return other->param2 == node->param2 ||
           (kind->turning != TURNING_FACEDIR && kind->turning != TURNING_4DIR &&
            kind->turning != TURNING_WALLMOUNTED);
}

static bool seeks(const skink_content *content, const node_kind *kind, const node_kind *other) {
    size_t id = (size_t)(other - content->kinds);
    return kind->connects_to && id < content->node_count &&
           kind->connects_to[id / CHAR_BIT] >> id % CHAR_BIT & 1;
}

static bool connects(const skink_content *content, const placed_node *node,
                     const placed_node *other, skink_face face) {
    const node_kind *kind = other->kind;
    if (!seeks(content, node->kind, kind)) {
        return false;
    }
    if (kind->is_connected) {
        return seeks(content, kind, node->kind);
    }
    // Luanti heeds only the neighbour's spin about the vertical.
    bool spins = kind->turning == TURNING_FACEDIR || kind->turning == TURNING_4DIR;
    const facedir *turn = &content->facedirs[spins ? other->param2 % QUARTER_TURNS : 0];
    return !kind->connect_sides || kind->connect_sides >> turn->sides[opposite_face(face)].slot & 1;
}

static box_site survey(draft *block, const placed_node *node) {
    box_site site = {.block = block, .node = node, .style = skink_turned_style(block, node)};
    for (unsigned face = 0; face < SKINK_FACE_COUNT; face++) {
        placed_node other = beside(block, node, step_towards(face));
        site.against_cubes |= (unsigned)(other.kind->drawtype == SKINK_DRAW_NORMAL) << face;
        site.against_twins |= (unsigned)is_twin(node, &other) << face;
        site.connected |= (unsigned)connects(block->content, node, &other, face) << face;
    }
    return site;
}

// A side on the node's boundary is hidden by a cube there, or by a twin whose box runs on from this
// one. A box that reaches out of its node keeps every side.
static unsigned hidden_faces(const box_site *site, const skink_box *box) {
    static const skink_face high_face[AXIS_COUNT] = {SKINK_FACE_RIGHT, SKINK_FACE_TOP,
                                                     SKINK_FACE_BACK};
    unsigned hidden = 0;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        if (box->min[axis] < -0.5F || box->max[axis] > 0.5F) {
            return 0;
        }
        unsigned high = box->max[axis] == 0.5F ? 1U << high_face[axis] : 0;
        unsigned low = box->min[axis] == -0.5F ? 1U << opposite_face(high_face[axis]) : 0;
        hidden |= (high | low) & (site->against_cubes | (high && low ? site->against_twins : 0));
    }
    return hidden;
}

static void draw_box(const box_site *site, const skink_box *box) {
    skink_draft_box(site->block, site->node, box, &site->style, ~hidden_faces(site, box));
}

static void draw_list(const box_site *site, const skink_box_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        draw_box(site, &list->items[i]);
    }
}

static void draw_turned(const box_site *site, const skink_box *box, const rotation *turn) {
    vec3 a = rotated(turn, vec3_from(box->min));
    vec3 b = rotated(turn, vec3_from(box->max));
    skink_box turned = {{a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y, a.z < b.z ? a.z : b.z},
                        {a.x < b.x ? b.x : a.x, a.y < b.y ? b.y : a.y, a.z < b.z ? b.z : a.z}};
    draw_box(site, &turned);
}

static unsigned level_of(const placed_node *node) {
    const node_kind *kind = node->kind;
    if (kind->liquid_type == SKINK_LIQUID_SOURCE) {
        return SOURCE_LEVEL;
    }
    if (kind->liquid_type == SKINK_LIQUID_FLOWING ||
        kind->paramtype2 == SKINK_PARAM2_FLOWINGLIQUID) {
        return node->param2 & LIQUID_LEVEL_BITS;
    }
    unsigned own = kind->paramtype2 == SKINK_PARAM2_LEVELED ? node->param2 & SKINK_MAX_LEVELED : 0;
    return own > 0 ? own : kind->leveled;
}

static void draw_fixed(const box_site *site, const skink_node_box *shape) {
    const placed_node *node = site->node;
    const rotation *turn = &facedir_of(site->block->content, node->kind, node->param2)->turn;
    for (size_t i = 0; i < shape->fixed.count; i++) {
        skink_box box = shape->fixed.items[i];
        if (shape->type == SKINK_BOX_LEVELED) {
            box.max[AXIS_Y] = (float)level_of(node) / LEVELS_PER_NODE - 0.5F;
        }
        draw_turned(site, &box, turn);
    }
}

static void draw_wallmounted(const box_site *site, const skink_node_box *shape) {
    static const uint8_t spin_facedirs[WALL_COUNT] = {
        [WALL_RIGHT] = 2,          [WALL_BACK] = 1,         [WALL_FRONT] = 3,
        [WALL_CEILING_TURNED] = 3, [WALL_FLOOR_TURNED] = 1,
    };
    wall side = wall_of(site->node, WALL_CEILING);
    const skink_box *box = side == WALL_CEILING || side == WALL_CEILING_TURNED ? shape->wall_top
                           : side == WALL_FLOOR || side == WALL_FLOOR_TURNED   ? shape->wall_bottom
                                                                               : shape->wall_side;
    draw_turned(site, box, &site->block->content->facedirs[spin_facedirs[side]].turn);
}

static void draw_connected(const box_site *site, const skink_node_box *shape) {
    draw_list(site, &shape->fixed);
    for (unsigned face = 0; face < SKINK_FACE_COUNT; face++) {
        draw_list(site,
                  site->connected >> face & 1 ? &shape->connect[face] : &shape->disconnect[face]);
    }
    if (!site->connected) {
        draw_list(site, &shape->disconnected);
    }
    if (!(site->connected & ~UP_AND_DOWN)) {
        draw_list(site, &shape->disconnected_sides);
    }
}

void skink_draw_node_box(draft *block, const placed_node *node) {
    const skink_node_box *shape = &node->kind->boxes->shape;
    box_site site = survey(block, node);
    switch (shape->type) {
    case SKINK_BOX_FIXED:
    case SKINK_BOX_LEVELED:
        draw_fixed(&site, shape);
        break;
    case SKINK_BOX_WALLMOUNTED:
        draw_wallmounted(&site, shape);
        break;
    case SKINK_BOX_CONNECTED:
        draw_connected(&site, shape);
        break;
    default:
        draw_box(&site, &whole_node);
    }
}

// ---- Fences

// In sixteenths of a node, and of the image.
#define BOX_16(x0, y0, z0, x1, y1, z1)                                                             \
    {                                                                                              \
        {(x0) / 16.0F, (y0) / 16.0F, (z0) / 16.0F}, {                                              \
            (x1) / 16.0F, (y1) / 16.0F, (z1) / 16.0F                                               \
        }                                                                                          \
    }
#define RECT_16(u0, v0, u1, v1)                                                                    \
    {                                                                                              \
        {(u0) / 16.0F, (v0) / 16.0F}, {                                                            \
            (u1) / 16.0F, (v1) / 16.0F                                                             \
        }                                                                                          \
    }

// The two bars that reach to the next post in one direction.
typedef struct fence_span {
    skink_face towards;
    skink_box bars[2];
    uv_rect uvs[SKINK_FACE_COUNT];
} fence_span;

static const fence_span fence_spans[] = {
    {SKINK_FACE_RIGHT,
     {BOX_16(2, 3, -1, 14, 5, 1), BOX_16(2, -5, -1, 14, -3, 1)},
     {RECT_16(0, 2, 16, 4), RECT_16(0, 4, 16, 6), RECT_16(6, 6, 8, 8), RECT_16(10, 10, 12, 12),
      RECT_16(0, 8, 16, 10), RECT_16(0, 14, 16, 16)}},
    {SKINK_FACE_BACK,
     {BOX_16(-1, 3, 2, 1, 5, 14), BOX_16(-1, -5, 2, 1, -3, 14)},
     {RECT_16(3, 1, 5, 5), RECT_16(4, 1, 6, 5), RECT_16(0, 9, 16, 11), RECT_16(0, 6, 16, 8),
      RECT_16(6, 6, 8, 8), RECT_16(10, 10, 12, 12)}},
};

void skink_draw_fence(draft *block, const placed_node *node) {
    static const skink_box post = BOX_16(-2, -8, -2, 2, 8, 2);
    static const uv_rect post_uvs[SKINK_FACE_COUNT] = {
        RECT_16(6, 6, 10, 10), RECT_16(6, 6, 10, 10), RECT_16(0, 0, 4, 16),
        RECT_16(4, 0, 8, 16),  RECT_16(8, 0, 12, 16), RECT_16(12, 0, 16, 16)};
    box_style style = skink_plain_style(0, 1, post_uvs); // turned, so that the grain runs upright
    skink_draft_box(block, node, &post, &style, ALL_FACES);
    for (size_t i = 0; i < sizeof fence_spans / sizeof *fence_spans; i++) {
        const fence_span *span = &fence_spans[i];
        if (beside(block, node, step_towards(span->towards)).kind->drawtype ==
            SKINK_DRAW_FENCELIKE) {
            style = skink_plain_style(0, 0, span->uvs);
            skink_draft_box(block, node, &span->bars[0], &style, ALL_FACES);
            skink_draft_box(block, node, &span->bars[1], &style, ALL_FACES);
        }
    }
}
