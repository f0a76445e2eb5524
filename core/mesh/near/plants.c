// Plants: a few sheets about an upright axis, which param2 may arrange, turn, scatter or stretch.
#include "mesh/near/drawtypes.h"

#define ENLARGEMENT 1.41421F
#define SCATTER_WIDTH 0.29F
#define SINKING_DEPTH 0.125F
#define LEVELS_PER_NODE 16.0F

enum {
    // The bits of "meshoptions".
    OPTION_STYLE = 7,
    OPTION_SCATTER = 8,
    OPTION_ENLARGE = 16,
    OPTION_SINK = 32,

    MAX_SHEETS = 4,
    RANDOM_STEPS = 16,
};

typedef struct plant_style {
    unsigned sheet_count;
    double degrees[MAX_SHEETS]; // one off the axes, so that rows of plants share no plane
    float top_depth;            // how far behind the axis a sheet's edges stand
    float bottom_depth;
} plant_style;

// The three styles that Luanti reserves have no sheets.
static const plant_style styles[OPTION_STYLE + 1] = {
    {2, {46, -44}},                       // an X
    {2, {91, 1}},                         // a plus
    {3, {121, 241, 1}},                   // a star
    {4, {1, 91, 181, 271}, 0.25F, 0.25F}, // a hash
    {4, {1, 91, 181, 271}, -0.5F, 0},     // a hash that leans outwards
};

// The next of Luanti's PseudoRandom, from 0 to below 1. Its state is signed, and rounds to zero.
static float next_random(uint32_t *state) {
    *state = *state * UINT32_C(1103515245) + 12345;
    uint32_t value = *state <= INT32_MAX ? *state >> 16 : 0 - ((0 - *state) >> 16);
    return (float)(value % RANDOM_STEPS) / RANDOM_STEPS;
}

static vec3 scatter_of(offset at) {
    uint32_t state = (uint32_t)at.y << 16 | (uint32_t)at.x << 8 | (uint32_t)at.z;
    float x = next_random(&state);
    float z = next_random(&state);
    return vec3_times((vec3){x - 0.5F, 0, z - 0.5F}, SCATTER_WIDTH);
}

static float sinking_of(offset at, unsigned sheet) {
    uint32_t state = (uint32_t)at.y << 24 | (uint32_t)at.x << 16 | (uint32_t)at.z << 8 | sheet;
    return next_random(&state) * SINKING_DEPTH;
}

// A plant takes no notice of the two turned values, and stands on the floor.
static const rotation *mounting(wall side) {
    static const rotation upright = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    static const rotation turns[] = {
        [WALL_CEILING] = {{-1, 0, 0}, {0, -1, 0}, {0, 0, 1}},
        [WALL_RIGHT] = {{0, 1, 0}, {-1, 0, 0}, {0, 0, 1}},
        [WALL_LEFT] = {{0, 1, 0}, {1, 0, 0}, {0, 0, -1}},
        [WALL_BACK] = {{0, 1, 0}, {0, 0, -1}, {-1, 0, 0}},
        [WALL_FRONT] = {{0, 1, 0}, {0, 0, 1}, {1, 0, 0}},
    };
    return side == WALL_FLOOR || side > WALL_FRONT ? &upright : &turns[side];
}

// The plant fills the node that is `lift` above `node`, as seen from the side that it is fixed to.
static void draw_sheets(draft *block, const placed_node *node, unsigned slot, int lift) {
    const node_kind *kind = node->kind;
    unsigned options = kind->paramtype2 == SKINK_PARAM2_MESHOPTIONS ? node->param2 : 0;
    float repeats =
        kind->paramtype2 == SKINK_PARAM2_LEVELED ? (float)node->param2 / LEVELS_PER_NODE : 1;
    float size = kind->visual_scale * (options & OPTION_ENLARGE ? ENLARGEMENT : 1);
    const plant_style *style = &styles[options & OPTION_STYLE];

    quad_shape sheet = upright_sheet(size / 2, -0.5F, size * repeats - 0.5F);
    sheet.corners[0].z = sheet.corners[1].z = style->top_depth;
    sheet.corners[2].z = sheet.corners[3].z = style->bottom_depth;
    sheet.uvs[2].v = sheet.uvs[3].v = repeats;

    offset seed = offset_plus(node->at, (offset){0, lift, 0});
    vec3 shift = options & OPTION_SCATTER ? scatter_of(seed) : (vec3){0, 0, 0};
    for (unsigned i = 0; i < style->sheet_count; i++) {
        quad_shape shape = sheet;
        turn_shape(&shape,
                   spin(block, style->degrees[i] + skink_degrotation(kind->turning, node->param2)));
        shift.y = (float)lift - (options & OPTION_SINK ? sinking_of(seed, i) : 0);
        shift_shape(&shape, shift);
        turn_shape(&shape, *mounting(wall_of(node, WALL_FLOOR)));
        skink_draft_sprite(block, node, slot, &shape);
    }
}

void skink_draw_plant(draft *block, const placed_node *node) {
    draw_sheets(block, node, 0, 0);
}

void skink_draw_rooted_plant(draft *block, const placed_node *node) {
    draw_sheets(block, node, EXTRA_TILE, 1);
}
