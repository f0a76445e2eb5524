#include "mesh/near/scan.h"

#include "base/bits.h"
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
    uint16_t hidden[SKINK_FACE_COUNT][SIDE][SIDE]; // where a cube has no such face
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

static uint16_t hiding_row(const scan *pass, int y, int z) {
    const skink_voxel *voxels = voxel_at(pass->block->map, (offset){0, y, z});
    return (uint16_t)(voxels ? lane_of(read_row(pass, voxels), LANE_HIDES) : WHOLE_ROW);
}

// Adds the nodes of a neighbouring block that end each row, as that bit.
static void add_hiding_ends(const scan *pass, int x, int bit, uint16_t hidden[SIDE][SIDE]) {
    const skink_voxel *voxels = voxel_at(pass->block->map, (offset){x, 0, 0});
    for (int z = 0; z < SIDE; z++) {
        for (int y = 0; y < SIDE; y++) {
            unsigned hides =
                voxels ? lane_of(entry_of(pass, &voxels[SIDE * (y + SIDE * z)]), LANE_HIDES) : 1;
            hidden[z][y] |= (uint16_t)(hides << bit);
        }
    }
}

static void find_hidden(scan *pass) {
    uint16_t hides[SIDE + 2][SIDE + 2]; // from the row before the block's first
    for (int z = 0; z < SIDE; z++) {
        for (int y = 0; y < SIDE; y++) {
            hides[z + 1][y + 1] = (uint16_t)lane_of(pass->rows[z][y], LANE_HIDES);
        }
    }
    for (int i = 0; i < SIDE; i++) {
        hides[0][i + 1] = hiding_row(pass, i, -1);
        hides[SIDE + 1][i + 1] = hiding_row(pass, i, SIDE);
        hides[i + 1][0] = hiding_row(pass, -1, i);
        hides[i + 1][SIDE + 1] = hiding_row(pass, SIDE, i);
    }
    for (int z = 0; z < SIDE; z++) {
        for (int y = 0; y < SIDE; y++) {
            pass->hidden[SKINK_FACE_TOP][z][y] = hides[z + 1][y + 2];
            pass->hidden[SKINK_FACE_BOTTOM][z][y] = hides[z + 1][y];
            pass->hidden[SKINK_FACE_RIGHT][z][y] = hides[z + 1][y + 1] >> 1;
            pass->hidden[SKINK_FACE_LEFT][z][y] = (uint16_t)(hides[z + 1][y + 1] << 1);
            pass->hidden[SKINK_FACE_BACK][z][y] = hides[z + 2][y + 1];
            pass->hidden[SKINK_FACE_FRONT][z][y] = hides[z][y + 1];
        }
    }
    add_hiding_ends(pass, SIDE, LAST, pass->hidden[SKINK_FACE_RIGHT]);
    add_hiding_ends(pass, -1, 0, pass->hidden[SKINK_FACE_LEFT]);
}

static int take_lowest_bit(unsigned *bits) {
    int lowest = lowest_bit(*bits);
    *bits &= *bits - 1;
    return lowest;
}

// The cubes of a row that show a face.
static uint16_t showing_cubes(const scan *pass, int y, int z) {
    uint16_t buried = WHOLE_ROW;
    for (int face = 0; face < SKINK_FACE_COUNT; face++) {
        buried &= pass->hidden[face][z][y];
    }
    return (uint16_t)(lane_of(pass->rows[z][y], LANE_CUBE) & ~buried);
}

// A row's faces are listed first, without a branch: no processor could guess which a node shows.
static void draw_cubes(const scan *pass, unsigned cubes, int y, int z) {
    draft *block = pass->block;
    if (!skink_draft_reserve_faces(block, SKINK_FACE_COUNT * SIDE)) {
        return;
    }
    uint8_t listed[SKINK_FACE_COUNT * SIDE + 1]; // x + SIDE * face
    size_t count = 0;
    while (cubes) {
        int x = take_lowest_bit(&cubes);
        for (int face = 0; face < SKINK_FACE_COUNT; face++) {
            listed[count] = (uint8_t)(x + SIDE * face);
            count += ~pass->hidden[face][z][y] >> x & 1;
        }
    }
    const skink_content *content = block->content;
    const skink_voxel *voxels = voxel_at(block->map, (offset){0, y, z});
    cube_face *sides = block->faces.items + block->faces.count;
    block->faces.count += count;
    for (size_t i = 0; i < count; i++) {
        int x = listed[i] % SIDE;
        placed_node node = {kind_of(content, voxels[x].content), {x, y, z}, voxels[x].param2};
        node.kind = is_placeholder(node.kind) ? unknown_kind(content) : node.kind;
        set_turned_face(&sides[i], &node, facedir_of(content, node.kind, node.param2),
                        listed[i] / SIDE);
    }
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

bool skink_draw_shape(draft *block, const placed_node *node) {
    static void (*const renderers[SKINK_DRAW_COUNT])(draft *, const placed_node *) = {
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
    renderers[node->kind->drawtype](block, node);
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

static void draw_row(const scan *pass, unsigned showing, int y, int z) {
    draft *block = pass->block;
    unsigned cubes = lane_of(pass->rows[z][y], LANE_CUBE);
    unsigned shapes = lane_of(pass->rows[z][y], LANE_SHAPE);
    unsigned unburied = ~(cubes | shapes) | showing;
    if (showing) {
        draw_cubes(pass, showing, y, z);
    }
    if (shapes == WHOLE_ROW && is_deep(block, y, z)) {
        shapes = ROW_ENDS;
    }
    while (shapes) {
        placed_node node = node_at(block, (offset){take_lowest_bit(&shapes), y, z});
        unburied |= (unsigned)skink_draw_shape(block, &node) << node.at.x;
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
    scan pass;
    pass.block = block;
    pass.table = table;
    pass.last_entry = block->content->node_count;
    uint64_t in_any_row = 0;
    for (int z = 0; z < SIDE; z++) {
        for (int y = 0; y < SIDE; y++, voxels += SIDE) {
            pass.rows[z][y] = read_row(&pass, voxels);
            in_any_row |= pass.rows[z][y];
        }
    }
    bool has_cubes = lane_of(in_any_row, LANE_CUBE);
    if (has_cubes) {
        find_hidden(&pass);
    }
    const uint64_t not_cubes = (in_lane(LANE_SHAPE, true) | in_lane(LANE_GLOWS, true)) * WHOLE_ROW;
    for (int z = 0; in_any_row && z < SIDE; z++) {
        uint16_t showing[SIDE] = {0};
        for (int y = 0; has_cubes && y < SIDE; y++) {
            showing[y] = showing_cubes(&pass, y, z);
        }
        for (int y = 0; y < SIDE; y++) {
            if (showing[y] | (pass.rows[z][y] & not_cubes)) {
                draw_row(&pass, showing[y], y, z);
            }
        }
    }
}
