// A block's footprint, by which a map tells which edits leave its mesh as it is.
#include "mesh/near/footprint.h"
#include "support/made_images.h"
#include "support/stage.h"
#include "unit/suite.h"

#include <math.h>

#define H 0.5F
#define BOXED(box)                                                                                 \
    TILES({"a.png"}), DRAWN_AS(NODEBOX),                                                           \
        .node_box = (&(skink_node_box){SKINK_BOX_FIXED, {&(box), 1}})

// In nodes: how far from a vertex its light is smoothed, and how far its rays go.
#define LIGHT_REACH 1.75
#define TRACE_REACH (0.625 + SKINK_SAMPLER_RADIUS)

enum {
    SIDE = SKINK_BLOCK_SIDE,
    CELL = 4, // nodes
};

static uint64_t cell_at(const int node[3]) {
    return UINT64_C(1) << (node[0] / CELL + 4 * (node[1] / CELL) + 16 * (node[2] / CELL));
}

static void put_in_block(const int node[3], uint16_t content) {
    put(node[0] - STAGE_MIDDLE, node[1] - STAGE_MIDDLE, node[2] - STAGE_MIDDLE, content, 0);
}

static void assert_footprint(footprint expected) {
    footprint print = skink_near_footprint(stage.mesher);
    ck_assert_uint_eq(print.cells, expected.cells);
    ck_assert_float_eq(print.overhang, expected.overhang);
}

START_TEST(a_whole_face_lies_in_the_cell_of_its_node) {
    SET_STAGE({"m:stone", TILES({"a.png"})}, {"ignore", DRAWN_AS(AIRLIKE)});
    mesh_stage();
    assert_footprint((footprint){0});
    for (int i = 0; i < SIDE; i++) {
        const int node[] = {i, (i + 5) % SIDE, SIDE - 1 - i};
        empty_stage();
        for (int around = 0; around < 18; around++) { // so that only its top shows
            put_in_block((int[]){node[0] + around % 3 - 1, node[1] - around / 9,
                                 node[2] + around / 3 % 3 - 1},
                         2);
        }
        put_in_block(node, 1);
        mesh_stage();
        ck_assert_uint_eq(quads_showing(NULL), 1);
        assert_footprint((footprint){cell_at(node)});
    }
}

// Each vertex counts for the nearest node of the block, or the higher of two.
static footprint footprint_of(const skink_surface *surface) {
    footprint print = {0};
    for (size_t vertex = 0; vertex < surface->vertex_count; vertex++) {
        int node[3];
        for (int axis = 0; axis < 3; axis++) {
            float from_middle = surface->positions[3 * vertex + axis] + H;
            print.overhang = fmaxf(print.overhang, fabsf(from_middle) - STAGE_MIDDLE);
            node[axis] = (int)fminf(fmaxf(from_middle + STAGE_MIDDLE, 0), SIDE - 1);
        }
        print.cells |= cell_at(node);
    }
    return print;
}

START_TEST(a_shape_lies_in_the_cells_of_its_vertices_and_may_overhang_the_block) {
    const skink_box small = {{-0.25F, -0.25F, -0.25F}, {0.25F, 0.25F, 0.25F}};
    const skink_box whole = {{-H, -H, -H}, {H, H, H}};
    const skink_box large = {{-1.25F, -0.75F, -2}, {0.75F, 3, 1.25F}};
    SET_STAGE({"m:small", BOXED(small)}, {"m:whole", BOXED(whole)}, {"m:large", BOXED(large)});
    static const int places[] = {0, 3, 4, 9, 15};
    for (size_t i = 0; i < 3 * 3 * COUNT_OF(places); i++) {
        int node[] = {6, 10, 5};
        node[i % 3] = places[i / 9];
        put_in_block(node, (uint16_t)(1 + i / 3 % 3));
        mesh_stage();
        assert_footprint(footprint_of(first_showing(NULL).surface));
        put_in_block(node, 0);
    }
}

// From a range to a cube of space whose lowest corner is at `corner`, once that has grown.
static double distance(const skink_node_range *range, const int corner[3], int side, double grown) {
    double squares = 0;
    for (int axis = 0; axis < 3; axis++) {
        double apart =
            fabs(range->lowest[axis] + range->size[axis] / 2.0 - (corner[axis] + side / 2.0));
        squares += pow(fmax(0, apart - (range->size[axis] + side) / 2.0 - grown), 2);
    }
    return sqrt(squares);
}

// Up to two nodes a side, anywhere within nine of the block.
static skink_node_range range_near(const int corner[3], uint64_t *seed) {
    skink_node_range range;
    for (int axis = 0; axis < 3; axis++) {
        range.lowest[axis] = corner[axis] - 9 + (int)seeded_below(seed, SIDE + 18);
        range.size[axis] = 1 + seeded_below(seed, 2);
    }
    return range;
}

START_TEST(a_change_reaches_a_block_that_it_touches_or_whose_cells_it_lights_or_shades) {
    const int32_t position[] = {-3, 2, 70};
    const int corner[] = {-3 * SIDE, 2 * SIDE, 70 * SIDE};
    uint64_t seed = 1;
    size_t wrong = 0;
    for (int trial = 0; trial < 40000; trial++) {
        int node[3];
        int cell[3];
        for (int axis = 0; axis < 3; axis++) {
            node[axis] = CELL * (int)seeded_below(&seed, SIDE / CELL);
            cell[axis] = corner[axis] + node[axis];
        }
        footprint print = {cell_at(node), (float)seeded_below(&seed, 12) / 4};
        skink_node_range range = range_near(corner, &seed);
        double gap = distance(&range, cell, CELL, print.overhang);
        bool touches = distance(&range, corner, SIDE, 0) == 0;
        wrong += skink_change_reaches(&(block_change){.voxels = range}, position, print) !=
                 (touches || gap <= LIGHT_REACH);
        wrong += skink_change_reaches(&(block_change){.solids = range}, position, print) !=
                 (gap <= TRACE_REACH);
    }
    ck_assert_uint_eq(wrong, 0);
}

START_TEST(an_empty_change_reaches_nothing) {
    ck_assert(!skink_change_reaches(&(block_change){0}, (int32_t[]){0, 0, 0},
                                    (footprint){UINT64_MAX, SIDE}));
}

TEST_SUITE(a_whole_face_lies_in_the_cell_of_its_node,
           a_shape_lies_in_the_cells_of_its_vertices_and_may_overhang_the_block,
           a_change_reaches_a_block_that_it_touches_or_whose_cells_it_lights_or_shades,
           an_empty_change_reaches_nothing)
