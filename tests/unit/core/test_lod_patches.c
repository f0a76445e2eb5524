// The stages of a region's mesh, each against its rule: faces, occlusion, merging, outlines.
#include "light/levels.h"
#include "mesh/lod/merge.h"
#include "mesh/lod/occluder.h"
#include "mesh/lod/outline.h"
#include "support/grid.h"
#include "support/made_game.h"
#include "unit/suite.h"

#include <stdlib.h>

enum {
    AIR,
    STONE,
    LEAVES,
    GLASS,
    WATER,
    SNOW,
    IGNORE,
    KELP,
    UNDEFINED,
    PATTERNS = 7,
    UNKNOWN = -1,
};

static const skink_box thin_layer = {{-0.5F, -0.5F, -0.5F}, {0.5F, -0.25F, 0.5F}};
static const skink_node_box snow_box = {.type = SKINK_BOX_FIXED, .fixed = {&thin_layer, 1}};

static const skink_node kinds[] = {
    AIR_NODE,
    {"t:stone"},
    {"t:leaves", DRAWN_AS(ALLFACES)},
    {"t:glass", DRAWN_AS(GLASSLIKE)},
    {"t:water", DRAWN_AS(LIQUID)},
    {"t:snow", DRAWN_AS(NODEBOX), .node_box = &snow_box},
    {"ignore", DRAWN_AS(AIRLIKE)},
    {"t:kelp", DRAWN_AS(PLANTLIKE_ROOTED)},
};

static skink_voxel voxels[PATTERNS][SKINK_BLOCK_VOXELS];
static skink_lod_chain *chains[PATTERNS];
static surroundings around;
static patch_list patches;
static uint32_t seed;

static uint32_t mixed(uint32_t hash, int value) {
    hash = (hash ^ (uint32_t)value) * 0x85EBCA6BU + 1;
    return hash ^ hash >> 15;
}

static uint32_t mixed_point(uint32_t hash, const int at[AXIS_COUNT]) {
    return mixed(mixed(mixed(hash, at[AXIS_X]), at[AXIS_Y]), at[AXIS_Z]);
}

static int draw_below(int limit) {
    static int turn;
    return (int)(mixed(mixed(1, turn++), 0) % (uint32_t)limit);
}

static void fill(int pattern, grid_box box, uint16_t content) {
    box = box_overlap(box, nodes_of_block((grid_point){0}));
    FOR_EACH_POINT (at, box) {
        voxels[pattern][voxel_index(at)] = (skink_voxel){content, SKINK_SUN_LEVEL};
    }
}

// The first is all stone, the second a wall, and the rest are boxes of every kind.
static void make_patterns(void) {
    skink_lod_reducer *reducer = NULL;
    ck_assert_int_eq(skink_lod_reducer_create(NULL, kinds, UNDEFINED, &reducer, NULL), SKINK_OK);
    for (int i = 0; i < PATTERNS; i++) {
        fill(i, whole_map, AIR);
        fill(i, i == 1 ? (grid_box){{0, 0, 8}, {LAST, LAST, 8}} : whole_map, i < 3 ? STONE : AIR);
        fill(i, (grid_box){{0}, {LAST, 3 * i - 10, LAST}}, STONE);
        for (int box = 0; i > 1 && box < 40; box++) {
            int low[AXIS_COUNT];
            for (int axis = 0; axis < AXIS_COUNT; axis++) {
                low[axis] = draw_below(SIDE + 2) - 2;
            }
            int more = draw_below(5);
            fill(i,
                 (grid_box){{low[0], low[1], low[2]}, {low[0] + more, low[1] + 2, low[2] + more}},
                 (uint16_t)(box % (UNDEFINED + 1)));
        }
        ck_assert_int_eq(skink_lod_reduce(reducer, voxels[i], NULL, &chains[i], NULL), SKINK_OK);
    }
    skink_lod_reducer_free(reducer);
}

static void finish(void) {
    for (int i = 0; i < PATTERNS; i++) {
        skink_lod_chain_free(NULL, chains[i]);
    }
    free(around.blocks);
    free(patches.items);
    around = (surroundings){0};
    patches = (patch_list){0};
}

static int pattern_at(const int block[AXIS_COUNT]) {
    return (int)(mixed(mixed_point(seed, block), 1) % PATTERNS);
}

// The map lies around the corners of the region at the origin, with holes and at mixed tiers.
static skink_lod_block find_block(void *user, const int32_t at[3]) {
    uint8_t tier = *(const uint8_t *)user;
    uint32_t lot = mixed(mixed_point(seed, at), 2) % 16;
    int inside = 0;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        lot = at[axis] > 0 && at[axis] < (1 << tier) - 1 ? 0 : lot;
        inside += at[axis] >= 0 && at[axis] < 1 << tier;
    }
    if (lot < 3) {
        return (skink_lod_block){0};
    }
    tier = inside == AXIS_COUNT && lot > 4 ? tier : lot % 2 ? SKINK_NEAR_TIER : 1 + lot / 2 % 5;
    return (skink_lod_block){chains[pattern_at(at)], tier, (uint8_t)lot, lot % 4 == 0};
}

static void find_patches(uint8_t tier) {
    const skink_lod_map map = {find_block, &tier};
    const skink_lod_region region = {{0}, tier};
    ck_assert_int_eq(skink_surroundings_load(NULL, &map, &region, &around, NULL), SKINK_OK);
    ck_assert_int_eq(skink_find_patches(NULL, &around, true, &patches, NULL), SKINK_OK);
}

// PART_COUNT where there is nothing.
static int part_at(const int node[AXIS_COUNT]) {
    int inside[AXIS_COUNT];
    const chain_level *level = block_of(&around, node, inside)->level;
    int which = level ? 0 : UNKNOWN;
    while (level && which < PART_COUNT && !has_node(level->parts[which], inside)) {
        which++;
    }
    return which;
}

static bool is_solid_at(const int node[AXIS_COUNT]) {
    int which = part_at(node);
    return which == PART_GROUND || which == PART_STRUCTURE;
}

static uint32_t hash_face(const int node[AXIS_COUNT], int face, bool is_lining, patch_look look) {
    uint32_t hash = mixed(mixed_point(1, node), 2 * face + is_lining);
    return mixed(mixed(hash, (int)word_of_voxel(look.node)), look.light[SKINK_LIGHT_FRESHNESS]);
}

// A sum over the faces of single nodes.
static uint32_t hash_patches(void) {
    uint32_t sum = 0;
    for (const patch *piece = patches.items; piece < patches.items + patches.count; piece++) {
        int axis = axis_of(piece->face);
        int u = (axis + 1) % AXIS_COUNT;
        int v = (axis + 2) % AXIS_COUNT;
        int at[AXIS_COUNT];
        at[axis] = piece->high[axis] - (sign_of(piece->face) > 0);
        for (at[u] = piece->low[u]; at[u] < piece->high[u]; at[u]++) {
            for (at[v] = piece->low[v]; at[v] < piece->high[v]; at[v]++) {
                sum += hash_face(at, piece->face, piece->is_lining, piece->look);
            }
        }
    }
    return sum;
}

static uint32_t face_of(const int node[AXIS_COUNT], int face, bool is_lining) {
    int inside[AXIS_COUNT];
    const drawn_block *block = block_of(&around, node, inside);
    part which = part_at(node);
    int slot = stand_in_slot(which, is_lining ? SKINK_FACE_LEFT : face);
    patch_look look = {cell_of(block->level, inside)->stand_ins[slot], {0, 0, 0, block->freshness}};
    look.node.param1 = which == PART_CROWN ? block->level->crown_shade : 0;
    return hash_face(node, face, is_lining, look);
}

// Of the faces between a node of the region and the next. `hides` is for the near mesher.
static uint32_t faces_between(const int node[AXIS_COUNT], int face, bool hides) {
    int front[] = {node[AXIS_X], node[AXIS_Y], node[AXIS_Z]};
    front[axis_of(face)] += sign_of(face);
    int own = part_at(node);
    int next = part_at(front);
    if (is_solid_at(front)) {
        bool is_near = block_of(&around, front, (int[AXIS_COUNT]){0})->tier == SKINK_NEAR_TIER;
        return is_near && hides && !is_solid_at(node) ? face_of(front, face ^ 1, false) : 0;
    }
    bool sea_goes_on = next == UNKNOWN && own == PART_LIQUID && face != SKINK_FACE_TOP;
    bool shows = own != PART_COUNT && !sea_goes_on && (own != next || own == PART_CROWN);
    return shows ? face_of(node, face, own == next) : 0;
}

static uint32_t faces_of_block(const int block[AXIS_COUNT]) {
    uint32_t sum = 0;
    const skink_voxel *voxel = voxels[pattern_at(block)];
    FOR_EACH_PLACE (at, 0, SIDE) {
        const int node[] = {SIDE * block[0] + at[0], SIDE * block[1] + at[1],
                            SIDE * block[2] + at[2]};
        bool hides = block_at(&around, block)->lacks_voxels || voxel->content == STONE ||
                     voxel->content >= IGNORE;
        for (int face = 0; face < SKINK_FACE_COUNT; face++) {
            sum += faces_between(node, face, hides);
        }
        voxel++;
    }
    return sum;
}

START_TEST(a_face_lies_wherever_a_part_meets_what_does_not_hide_it) {
    make_patterns();
    for (seed = 0; seed < 6; seed++) {
        find_patches((uint8_t)(1 + seed % 4));
        uint32_t expected = 0;
        FOR_EACH_PLACE (block, 0, around.side) {
            expected += block_at(&around, block)->is_own ? faces_of_block(block) : 0;
        }
        ck_assert_msg(hash_patches() == expected, "seed %u", seed);
    }
    finish();
}

static int floor_divided(int value, int size) {
    return (value + SIDE * SIDE) / size - SIDE * SIDE / size;
}

static uint64_t cell_rows[GRID_CELLS][GRID_CELLS];

static bool is_solid_cell(const int cell[AXIS_COUNT]) {
    uint64_t row = cell_rows[cell[AXIS_Z] + MARGIN_CELLS][cell[AXIS_Y] + MARGIN_CELLS];
    return row >> (cell[AXIS_X] + MARGIN_CELLS) & 1;
}

// A cell is solid if the node at its centre is, on a grid that is raised by `lift` nodes.
static void load_cells(skink_tracer *tracer, int lift) {
    int size = around.cell_size;
    memset(cell_rows, 0, sizeof cell_rows);
    FOR_EACH_PLACE (at, 0, GRID_CELLS) {
        int node[AXIS_COUNT];
        for (int axis = 0; axis < AXIS_COUNT; axis++) {
            node[axis] = (at[axis] - MARGIN_CELLS) * size + size / 2 + (axis == AXIS_Y) * lift;
        }
        cell_rows[at[AXIS_Z]][at[AXIS_Y]] |= (uint64_t)is_solid_at(node) << at[AXIS_X];
    }
    const skink_occupancy cells = {*cell_rows,
                                   {GRID_CELLS, GRID_CELLS, GRID_CELLS},
                                   .origin = {-MARGIN_CELLS, -MARGIN_CELLS, -MARGIN_CELLS}};
    ck_assert_int_eq(skink_tracer_load(tracer, &cells, SKINK_SAMPLER_RADIUS, NULL), SKINK_OK);
}

// The sum over the four corners at which the cell in front of a patch meets it.
static unsigned trace_patch(skink_tracer *tracer, const patch *piece, int lift) {
    int cell[AXIS_COUNT];
    front_of(piece, cell);
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        cell[axis] = floor_divided(cell[axis] - (axis == AXIS_Y) * lift, around.cell_size);
    }
    cell[AXIS_Y] += !is_solid_cell(cell) ? 0 : piece->face == SKINK_FACE_BOTTOM ? -1 : 1;
    int axis = axis_of(piece->face);
    float normal[AXIS_COUNT] = {0};
    normal[axis] = (float)sign_of(piece->face);
    unsigned sum = 0;
    FOR_EACH_PLACE (corner, 0, 2) {
        if (corner[axis] != (normal[axis] < 0)) {
            continue;
        }
        const int at[] = {cell[0] + corner[0], cell[1] + corner[1], cell[2] + corner[2]};
        uint32_t solids = 0;
        FOR_EACH_PLACE (step, -1, 1) {
            const int next[] = {at[0] + step[0], at[1] + step[1], at[2] + step[2]};
            solids += next[axis] == cell[axis] && is_solid_cell(next);
        }
        const double point[] = {at[0] - 0.5, at[1] - 0.5, at[2] - 0.5};
        sum += openness_at(skink_tracer_at(tracer, point, normal), corner_term(solids));
    }
    return sum;
}

static void assert_occluded(uint8_t tier, const int *lifts, int lift_count) {
    enum {
        SAMPLES = 1200
    };
    occluder *grid = allocate(1, sizeof *grid);
    ck_assert_int_eq(skink_tracer_create(NULL, NULL, &grid->tracer, NULL), SKINK_OK);
    make_patterns();
    seed = tier;
    find_patches(tier);
    skink_occlude_patches(grid, &around, &patches);
    double sums[SAMPLES] = {0};
    for (int i = 0; i < lift_count; i++) {
        load_cells(grid->tracer, lifts[i]);
        for (size_t j = 0; j < SAMPLES; j++) {
            sums[j] +=
                trace_patch(grid->tracer, &patches.items[j * patches.count / SAMPLES], lifts[i]);
        }
    }
    int wrong = 0;
    for (size_t j = 0; j < SAMPLES; j++) {
        const patch *piece = &patches.items[j * patches.count / SAMPLES];
        long level = lround(round(sums[j] / (4 * lift_count)) / 17);
        wrong += piece->look.light[SKINK_LIGHT_OCCLUSION] != 17 * level;
    }
    ck_assert_int_eq(wrong, 0);
    const patch first = *patches.items; // and it comes to the same alone
    patches.count = 1;
    patches.items->openness = 0;
    skink_occlude_patches(grid, &around, &patches);
    ck_assert_uint_eq(patches.items->openness, first.openness);
    skink_tracer_free(grid->tracer);
    free(grid);
    finish();
}

START_TEST(occlusion_at_the_finest_tier_is_the_mean_of_a_faces_corners) {
    assert_occluded(1, (int[]){0}, 1);
}

START_TEST(occlusion_of_narrow_cells_is_the_mean_over_grids_at_every_height) {
    assert_occluded(2, (int[]){-1, 0}, 2);
    assert_occluded(3, (int[]){-2, -1, 0, 1}, 4);
}

START_TEST(occlusion_of_wide_cells_is_the_mean_over_four_grids) {
    assert_occluded(5, (int[]){-6, -2, 2, 6}, 4);
}

static patch_merger merger;

static void merge(int shift) {
    ck_assert_int_eq(skink_merge_patches(NULL, &merger, shift, &patches, NULL), SKINK_OK);
}

static void free_merger(void) {
    skink_patch_merger_free(NULL, &merger);
    memset(&merger, 0, sizeof merger);
}

START_TEST(merging_neither_gains_nor_loses_a_face) {
    make_patterns();
    for (seed = 0; seed < 10; seed++) {
        find_patches((uint8_t)(1 + seed % 5));
        uint32_t before = hash_patches();
        merge((int)seed % 5);
        ck_assert_uint_eq(hash_patches(), before);
    }
    free_merger();
    finish();
}

// A rectangle of whole cells, in the order in which faces are found.
static void add_sheet(patch like, int size, int plane, int width, int height) {
    int axis = axis_of(like.face);
    int u = axis == AXIS_X ? AXIS_Y : AXIS_X;
    int v = axis == AXIS_Z ? AXIS_Y : AXIS_Z;
    like.low[axis] = like.high[axis] = (int16_t)plane;
    for (int i = 0; i < width * height; i++) {
        like.low[u] = (int16_t)(i % width * size);
        like.low[v] = (int16_t)(i / width * size);
        like.high[u] = (int16_t)(like.low[u] + size);
        like.high[v] = (int16_t)(like.low[v] + size);
        LIST_APPEND(&patches, like);
    }
}

START_TEST(each_sheet_merges_whole_whatever_else_its_cells_hold) {
    for (int shift = 0; shift < SKINK_COARSEST_TIER; shift++) {
        int size = 1 << shift;
        int sheets = 2 * SKINK_FACE_COUNT * size;
        patches.count = 0;
        for (int i = 0; i < sheets; i++) { // none lies within an earlier one
            const patch like = {.face = (uint8_t)(i % 6), .is_lining = i / 6 % 2};
            add_sheet(like, size, i / 12, 2 + i % SIDE, 2 + i / SIDE);
        }
        add_sheet((patch){0}, size, REGION_CELLS * size, REGION_CELLS, REGION_CELLS);
        merge(shift);
        ck_assert_uint_eq(patches.count, sheets + 1);
    }
    free_merger();
    finish();
}

START_TEST(a_lone_face_merges_whatever_the_last_region_left_behind) {
    add_sheet((patch){0}, 1, 0, 3, 3);
    merge(0);
    memset(merger.order, 0x7F, merger.order_capacity * sizeof *merger.order);
    merge(0);
    ck_assert(patches.count == 1 && patches.items->high[AXIS_X] == 3);
    free_merger();
    finish();
}

START_TEST(an_outline_takes_in_the_corners_of_other_faces_but_not_of_linings) {
    static outline traced;
    const int16_t beside[][2] = {{1, 4}, {9, 4}, {4, 1}, {4, 9}};
    corner_set corners = {0};
    for (int i = 0; i < 12; i++) {
        const int16_t *at = beside[i % 4];
        patch two[] = {{{at[0], 5, at[1]},
                        {(int16_t)(at[0] + 2), 5, (int16_t)(at[1] + 2)},
                        .is_lining = i / 4 == 1},
                       {{3, 5, 3}, {9, 5, 9}, .is_lining = i / 4 == 2}};
        ck_assert_int_eq(skink_gather_corners(NULL, &(patch_list){two, 2}, &corners, NULL),
                         SKINK_OK);
        skink_trace_outline(&around, &corners, &two[1], &traced);
        ck_assert_uint_eq(traced.count, i < 4 ? 6 : 4);
    }
    skink_index_free(NULL, &corners);
}

// Returns the greatest gap between the shares of their ways round that two joined points have gone.
static double greatest_lag(uint32_t count, uint32_t opposite) {
    static outline traced;
    uint32_t indices[3 * 20];
    skink_surface surface = {.indices = indices};
    const vertex_writer writer = writer_for(&(skink_mesh_space){0});
    traced.count = count;
    traced.opposite = opposite;
    skink_triangulate(&traced, &writer, &surface);
    ck_assert_uint_eq(surface.index_count, 3 * (count - 2));
    double lag = 0;
    for (uint32_t i = 3; i < surface.index_count; i += 3) {
        ck_assert(indices[i] < opposite && indices[i + 2] > opposite);
        double ahead = (double)indices[i] / opposite;
        lag = fmax(lag, fabs(ahead - (double)(count - indices[i + 2]) / (count - opposite)));
    }
    return lag;
}

START_TEST(triangles_advance_evenly_along_both_ways_round_an_outline) {
    for (uint32_t one = 2; one <= 10; one++) {
        for (uint32_t other = 2; other <= 10; other++) {
            ck_assert_double_le(greatest_lag(one + other, one), 1 / fmin(one, other) + 1e-9);
        }
    }
}

TEST_SUITE(a_face_lies_wherever_a_part_meets_what_does_not_hide_it,
           occlusion_at_the_finest_tier_is_the_mean_of_a_faces_corners,
           occlusion_of_narrow_cells_is_the_mean_over_grids_at_every_height,
           occlusion_of_wide_cells_is_the_mean_over_four_grids,
           merging_neither_gains_nor_loses_a_face,
           each_sheet_merges_whole_whatever_else_its_cells_hold,
           a_lone_face_merges_whatever_the_last_region_left_behind,
           an_outline_takes_in_the_corners_of_other_faces_but_not_of_linings,
           triangles_advance_evenly_along_both_ways_round_an_outline)
