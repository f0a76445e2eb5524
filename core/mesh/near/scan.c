#include "mesh/near/scan.h"

#include "base/memory.h"
#include "mesh/near/drawtypes.h"

// A row's 64 bits are four masks of its 16 nodes, so one look-up a node gathers them all.
typedef enum lane {
    LANE_CUBE,  // shows a whole face wherever nothing hides it
    LANE_HIDES, // no cube shows a face towards it
    LANE_SHAPE, // has something else to draw
    LANE_GLOWS,
} lane;

enum {
    SIDE = SKINK_BLOCK_SIDE,
    LAST = SIDE - 1,
    WHOLE_ROW = (1 << SIDE) - 1,
    ROW_ENDS = 1 | 1 << LAST,
};

typedef struct scan {
    draft *block;
    const uint64_t *table; // each kind's bit in each lane, as the first node of a row
    size_t last_entry;     // for every unknown node
    uint64_t rows[SIDE][SIDE];
} scan;

static uint64_t in_lane(lane which, bool is_set) {
    return (uint64_t)is_set << (which * SIDE);
}

static unsigned lane_of(uint64_t row, lane which) {
    return row >> (which * SIDE) & WHOLE_ROW;
}

static bool is_placeholder(const node_kind *kind) {
    return !kind->is_prepared || (kind->drawtype == SKINK_DRAW_MESH && !kind->model.part_count);
}

uint64_t *skink_scan_table(const skink_host *host, const skink_content *content,
                           skink_error *error) {
    uint64_t *table = skink_allocate(host, content->node_count + 1, sizeof *table, error);
    for (size_t id = 0; table && id <= content->node_count; id++) {
        const node_kind *kind = &content->kinds[id];
        bool is_shape = kind->drawtype != SKINK_DRAW_NORMAL && kind->drawtype != SKINK_DRAW_AIRLIKE;
        table[id] = in_lane(LANE_CUBE, kind->is_solid || is_placeholder(kind)) |
                    in_lane(LANE_HIDES, kind->is_solid || kind->is_unknown_map) |
                    in_lane(LANE_SHAPE, is_shape && !is_placeholder(kind)) |
                    in_lane(LANE_GLOWS, kind->light_source > 0);
    }
    return table;
}

static uint64_t entry_of(const scan *pass, const skink_voxel *voxel) {
    return pass->table[voxel->content < pass->last_entry ? voxel->content : pass->last_entry];
}

static bool is_row_of(const skink_voxel *voxels, uint16_t content) {
    unsigned differences = 0;
    for (int x = 0; x < SIDE; x++) {
        differences |= voxels[x].content ^ content;
    }
    return !differences;
}

static uint64_t read_row(const scan *pass, const skink_voxel *voxels) {
    if (is_row_of(voxels, voxels[0].content)) {
        return entry_of(pass, voxels) * WHOLE_ROW;
    }
    uint64_t row = 0;
    for (int x = 0; x < SIDE; x++) {
        row |= entry_of(pass, &voxels[x]) << x;
    }
    return row;
}

static unsigned hiding_row(const scan *pass, int y, int z) {
    if (y >= 0 && y < SIDE && z >= 0 && z < SIDE) {
        return lane_of(pass->rows[z][y], LANE_HIDES);
    }
    const skink_voxel *voxels = voxel_at(pass->block->map, (offset){0, y, z});
    return voxels ? lane_of(read_row(pass, voxels), LANE_HIDES) : WHOLE_ROW;
}

static unsigned hiding_node(const scan *pass, offset at) {
    const skink_voxel *voxel = voxel_at(pass->block->map, at);
    return voxel ? lane_of(entry_of(pass, voxel), LANE_HIDES) : 1;
}

static int take_lowest_bit(unsigned *bits) {
#if defined(__GNUC__)
    int lowest = __builtin_ctz(*bits);
#else
    int lowest = 0;
    while (!(*bits >> lowest & 1)) {
        lowest++;
    }
#endif
    *bits &= *bits - 1;
    return lowest;
}

// Returns the nodes that show a face.
static unsigned draw_cubes(const scan *pass, int y, int z) {
    draft *block = pass->block;
    unsigned cubes = lane_of(pass->rows[z][y], LANE_CUBE);
    unsigned own = lane_of(pass->rows[z][y], LANE_HIDES);
    const unsigned hidden[SKINK_FACE_COUNT] = {
        [SKINK_FACE_TOP] = hiding_row(pass, y + 1, z),
        [SKINK_FACE_BOTTOM] = hiding_row(pass, y - 1, z),
        [SKINK_FACE_RIGHT] = own >> 1 | hiding_node(pass, (offset){SIDE, y, z}) << LAST,
        [SKINK_FACE_LEFT] = own << 1 | hiding_node(pass, (offset){-1, y, z}),
        [SKINK_FACE_BACK] = hiding_row(pass, y, z + 1),
        [SKINK_FACE_FRONT] = hiding_row(pass, y, z - 1),
    };
    unsigned showing = 0;
    for (int face = 0; face < SKINK_FACE_COUNT; face++) {
        showing |= cubes & ~hidden[face];
    }
    if (!showing || !skink_draft_reserve_faces(block, SKINK_FACE_COUNT * SIDE)) {
        return 0;
    }
    cube_face *next = block->faces.items + block->faces.count;
    for (unsigned left = showing; left;) {
        placed_node node = node_at(block, (offset){take_lowest_bit(&left), y, z});
        node.kind = is_placeholder(node.kind) ? unknown_kind(block->content) : node.kind;
        const facedir *turn = facedir_of(block->content, node.kind, node.param2);
        unsigned faces = 0;
        for (int face = 0; face < SKINK_FACE_COUNT; face++) {
            faces |= (~hidden[face] >> node.at.x & 1) << face;
        }
        while (faces) {
            *next++ = turned_face(&node, turn, (skink_face)take_lowest_bit(&faces));
        }
    }
    block->faces.count = (size_t)(next - block->faces.items);
    return showing;
}

static void draw_model(draft *block, const placed_node *node) {
    const node_kind *kind = node->kind;
    double degrees = skink_degrotation(kind->turning, node->param2);
    rotation turn =
        degrees > 0 ? spin(block, degrees) : facedir_of(block->content, kind, node->param2)->turn;
    for (size_t i = 0; i < kind->model.part_count; i++) {
        skink_draft_model(block, node, &kind->model.parts[i], &turn);
    }
}

static size_t piece_count(const draft *block) {
    return block->faces.count + block->quads.count + block->lava.count + block->models.count;
}

// Returns whether the node shows anything.
static bool draw_shape(draft *block, const placed_node *node) {
    static void (*const drawers[SKINK_DRAW_COUNT])(draft *, const placed_node *) = {
        [SKINK_DRAW_LIQUID] = skink_draw_liquid_source,
        [SKINK_DRAW_FLOWINGLIQUID] = skink_draw_flowing_liquid,
        [SKINK_DRAW_GLASSLIKE] = skink_draw_glass,
        [SKINK_DRAW_GLASSLIKE_FRAMED] = skink_draw_framed_glass,
        [SKINK_DRAW_ALLFACES] = skink_draw_all_faces,
        [SKINK_DRAW_NODEBOX] = skink_draw_node_box,
        [SKINK_DRAW_FENCELIKE] = skink_draw_fence,
        [SKINK_DRAW_PLANTLIKE] = skink_draw_plant,
        [SKINK_DRAW_PLANTLIKE_ROOTED] = skink_draw_rooted_plant,
        [SKINK_DRAW_TORCHLIKE] = skink_draw_torch,
        [SKINK_DRAW_SIGNLIKE] = skink_draw_sign,
        [SKINK_DRAW_RAILLIKE] = skink_draw_rail,
        [SKINK_DRAW_FIRELIKE] = skink_draw_fire,
        [SKINK_DRAW_MESH] = draw_model,
    };
    size_t before = piece_count(block);
    drawers[node->kind->drawtype](block, node);
    return piece_count(block) > before;
}

// Whether a row and the four beside it are all one liquid source, as in most of a sea.
static bool is_deep(const draft *block, int y, int z) {
    static const offset steps[] = {{0, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    offset first = {0, y, z};
    uint16_t content = voxel_at(block->map, first)->content;
    bool is_same = kind_of(block->content, content)->drawtype == SKINK_DRAW_LIQUID;
    for (size_t i = 0; is_same && i < sizeof steps / sizeof *steps; i++) {
        const skink_voxel *voxels = voxel_at(block->map, offset_plus(first, steps[i]));
        is_same = !voxels || is_row_of(voxels, content);
    }
    return is_same;
}

static void draw_row(const scan *pass, int y, int z) {
    draft *block = pass->block;
    unsigned cubes = lane_of(pass->rows[z][y], LANE_CUBE);
    unsigned shapes = lane_of(pass->rows[z][y], LANE_SHAPE);
    unsigned unburied = ~(cubes | shapes) | (cubes ? draw_cubes(pass, y, z) : 0);
    if (shapes == WHOLE_ROW && is_deep(block, y, z)) {
        shapes = ROW_ENDS;
    }
    while (shapes) {
        placed_node node = node_at(block, (offset){take_lowest_bit(&shapes), y, z});
        unburied |= (unsigned)draw_shape(block, &node) << node.at.x;
    }
    for (unsigned lights = lane_of(pass->rows[z][y], LANE_GLOWS) & unburied; lights;) {
        placed_node node = node_at(block, (offset){take_lowest_bit(&lights), y, z});
        skink_draft_light(block, &node);
    }
}

void skink_scan_block(draft *block, const uint64_t *table) {
    const skink_voxel *voxels = block->map->blocks[SKINK_NEIGHBOURHOOD_CENTRE];
    if (!voxels) {
        return;
    }
    scan pass = {.block = block, .table = table, .last_entry = block->content->node_count};
    for (int z = 0; z < SIDE; z++) {
        for (int y = 0; y < SIDE; y++, voxels += SIDE) {
            pass.rows[z][y] = read_row(&pass, voxels);
        }
    }
    for (int z = 0; z < SIDE; z++) {
        for (int y = 0; y < SIDE; y++) {
            if (pass.rows[z][y]) {
                draw_row(&pass, y, z);
            }
        }
    }
}
