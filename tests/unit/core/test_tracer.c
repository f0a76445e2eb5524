#include "light/tracer.h"
#include "support/plain_light.h"
#include "support/sweep.h"
#include "unit/suite.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    RADIUS = 6,
    SYMMETRIES = 48,
    GRID_SIDE = 33, // odd, so that node 0 is its centre
};

static const float up[] = {0, 1, 0};

typedef struct grid {
    uint64_t bits[GRID_SIDE * GRID_SIDE];
    skink_occupancy occupancy;
} grid;

typedef bool (*shape)(grid_point node);

static const grid_box grid_nodes = {{-16, -16, -16}, {16, 16, 16}};

static void set_solid(grid *cells, grid_point node) {
    cells->bits[(node.z + 16) * GRID_SIDE + node.y + 16] |= UINT64_C(1) << (node.x + 16);
}

static const skink_occupancy *fill(grid *cells, shape is_solid) {
    *cells =
        (grid){.occupancy = {cells->bits, {GRID_SIDE, GRID_SIDE, GRID_SIDE}, 1, {-16, -16, -16}}};
    FOR_EACH_POINT (node, grid_nodes) {
        if (is_solid(node)) {
            set_solid(cells, node);
        }
    }
    return &cells->occupancy;
}

static skink_tracer *tracer_on(const skink_occupancy *occupancy, uint32_t rays, double radius) {
    skink_tracer *tracer = NULL;
    ck_assert_int_eq(skink_tracer_create(NULL, &(skink_tracer_options){rays}, &tracer, NULL),
                     SKINK_OK);
    ck_assert_int_eq(skink_tracer_load(tracer, occupancy, radius, NULL), SKINK_OK);
    return tracer;
}

static uint8_t trace_once(shape is_solid, const double point[3], const float normal[3]) {
    grid cells;
    skink_tracer *tracer = tracer_on(fill(&cells, is_solid), 0, RADIUS);
    uint8_t open = skink_tracer_at(tracer, point, normal);
    skink_tracer_free(tracer);
    return open;
}

static bool nothing(grid_point node) {
    (void)node;
    return false;
}

static bool ground(grid_point node) {
    return node.y < 0;
}

static bool shallow_pit(grid_point node) {
    return node.y < (node.x == 0 && node.z == 0 ? -1 : 0);
}

static bool deep_pit(grid_point node) {
    return node.y < (node.x == 0 && node.z == 0 ? -5 : 0);
}

static bool shaft(grid_point node) {
    return node.y < -8 || node.x != 0 || node.z != 0;
}

static bool corner(grid_point node) {
    return node.x < 0 || node.y < 0 || node.z < 0;
}

static bool roof(grid_point node) {
    return node.y < 0 || (node.y == 3 && node.x > -8 && node.z > -8);
}

static bool wall(grid_point node) {
    return node.x < 0;
}

static bool thin_wall(grid_point node) {
    return node.x == -1;
}

// Sealed, though its cells meet only along their edges.
static bool thin_diagonal(grid_point node) {
    return node.x + node.z == -2;
}

static bool thick_diagonal(grid_point node) {
    return node.x + node.z <= -2;
}

static bool rubble(grid_point node) {
    return scatter(node, 3) % 8 == 0;
}

START_TEST(known_shapes_match_the_integral) {
    static const struct {
        shape is_solid;
        double point[3];
        float normal[3];
        double expected; // as published for 2,048 rays
    } cases[] = {
        {ground, {0, -0.5, 0}, {0, 1, 0}, 1},       {shallow_pit, {0, -1.5, 0}, {0, 1, 0}, 0.601},
        {deep_pit, {0, -5.5, 0}, {0, 1, 0}, 0.179}, {shaft, {0, -8.5, 0}, {0, 1, 0}, 0.178},
        {corner, {0, -0.5, 0}, {0, 1, 0}, 0.463},   {roof, {0, -0.5, 0}, {0, 1, 0}, 0.660},
        {wall, {-0.5, 4, 0}, {1, 0, 0}, 1},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        grid cells;
        const skink_occupancy *occupancy = fill(&cells, cases[i].is_solid);
        double dense = dense_occlusion(occupancy, RADIUS, cases[i].point, cases[i].normal);
        ck_assert_double_eq_tol(dense, cases[i].expected, 0.002);
        for (uint32_t divisions = 1; divisions <= 3; divisions++) {
            skink_tracer *tracer = tracer_on(occupancy, 24 * divisions * divisions, RADIUS);
            double traced = skink_tracer_at(tracer, cases[i].point, cases[i].normal) / 255.0;
            ck_assert_double_eq_tol(traced, cases[i].expected, 0.015);
            skink_tracer_free(tracer);
        }
    }
}

START_TEST(no_ray_tunnels) {
    for (int step = 0; step < 40; step++) {
        const double point[] = {-0.5 + step / 8.0, 0.5, -0.5};
        ck_assert_int_eq(trace_once(thin_wall, point, up), trace_once(wall, point, up));
        ck_assert_int_eq(trace_once(thin_diagonal, point, up),
                         trace_once(thick_diagonal, point, up));
    }
}

START_TEST(a_vertex_against_a_wall_sees_half_the_sky) {
    ck_assert_int_le(abs(2 * trace_once(thin_wall, (double[]){-0.5, 0.5, 0.5}, up) - 255), 1);
}

static bool lone_node(grid_point node) {
    return node.x == 0 && node.y == 0 && node.z == 0;
}

START_TEST(the_cell_around_the_start_is_not_tested) {
    ck_assert_int_eq(trace_once(lone_node, (double[]){0, -0.5, 0}, up), 255);
    ck_assert_int_eq(trace_once(lone_node, (double[]){0.49, -0.5, -0.49}, up), 255);
}

// Below 1, and not below 0.
static double chance(int trial, int draw) {
    return scatter((grid_point){trial, draw}, 4) / 0x1p32;
}

// In turn a face's corner, a node box's, and any point and normal; all within `spread` of 0.
static void draw_vertex(int trial, double spread, double point[3], float normal[3]) {
    for (int axis = 0; axis < 3; axis++) {
        double place = (2 * chance(trial, axis) - 1) * spread;
        double kinds[] = {floor(place) + 0.5, floor(place * 32) / 32, place};
        point[axis] = kinds[trial % 3];
        normal[axis] = trial % 3 < 2 ? face_normals[trial / 3 % 6][axis]
                                     : (float)(chance(trial, axis + 3) - 0.5);
    }
}

static void transform(int symmetry, const double from[3], double to[3]) {
    for (int axis = 0; axis < 3; axis++) {
        int turned = (axis * (symmetry / 24 + 1) + symmetry / 8) % 3;
        to[turned] = symmetry >> axis & 1 ? -from[axis] : from[axis];
    }
}

static void fill_transformed(grid *cells, int symmetry) {
    fill(cells, nothing);
    FOR_EACH_POINT (node, grid_nodes) {
        double moved[3];
        transform(symmetry, (double[]){node.x, node.y, node.z}, moved);
        if (rubble(node)) {
            set_solid(cells, (grid_point){(int)moved[0], (int)moved[1], (int)moved[2]});
        }
    }
}

START_TEST(mirroring_or_turning_a_scene_changes_nothing) {
    grid original;
    skink_tracer *first = tracer_on(fill(&original, rubble), 0, RADIUS);
    skink_tracer *second = tracer_on(&original.occupancy, 0, RADIUS);
    for (int symmetry = 1; symmetry < SYMMETRIES; symmetry++) {
        grid moved;
        fill_transformed(&moved, symmetry);
        ck_assert_int_eq(skink_tracer_load(second, &moved.occupancy, RADIUS, NULL), SKINK_OK);
        skink_tracer_focus(second, (int32_t[]){8, 8, 8});
        int disagreements = 0;
        for (int trial = 0; trial < 300; trial++) {
            double point[3];
            double moved_point[3];
            float normal[3];
            double n[3];
            draw_vertex(trial, 12, point, normal);
            transform(symmetry, point, moved_point);
            transform(symmetry, (double[]){normal[0], normal[1], normal[2]}, n);
            float moved_normal[] = {(float)n[0], (float)n[1], (float)n[2]};
            disagreements += skink_tracer_at(first, point, normal) !=
                             skink_tracer_at(second, moved_point, moved_normal);
        }
        ck_assert_int_eq(disagreements, 0);
    }
    skink_tracer_free(first);
    skink_tracer_free(second);
}

// More shapes than the cache holds, inside the focus, around it and off the grid.
static void assert_plain(const skink_occupancy *occupancy, int divisions, double radius,
                         tile_tracer trace_tile) {
    plain_fan *fan = make_plain_fan(divisions);
    skink_tracer *tracer = tracer_on(occupancy, 24 * divisions * divisions, radius);
    tracer->trace_tile = trace_tile;
    int disagreements = 0;
    for (int trial = 0; trial < 12000 / divisions / divisions; trial++) {
        int32_t focus = trial / 500 % 6 * 13 - 5;
        if (trial % 500 == 0) {
            skink_tracer_focus(tracer, (int32_t[]){focus, focus / 4, 3});
        }
        double point[3];
        float normal[3];
        draw_vertex(trial, 11, point, normal);
        const int32_t centre[] = {focus + 8, focus / 4 + 8, 11};
        for (int axis = 0; axis < 3; axis++) {
            point[axis] = occupancy->origin[axis] - 0.5 +
                          (centre[axis] + point[axis] + 0.5) * occupancy->cell_size;
        }
        disagreements += skink_tracer_at(tracer, point, normal) !=
                         plain_trace(fan, occupancy, radius, point, normal);
    }
    ck_assert_int_eq(disagreements, 0);
    skink_tracer_free(tracer);
    free(fan);
}

START_TEST(every_path_gives_the_plain_walks_bytes) {
    light_scene scene = make_light_scene((grid_box){{-32, -16, 0}, {47, 15, 31}}, rough_terrain);
    skink_occupancy occupancy = scene.occupancy;
    occupancy.size[0] = 70; // which leaves set bits past each row's end
    assert_plain(&occupancy, 1, RADIUS, skink_trace_tile);
    for (int divisions = 1; divisions <= 3; divisions++) {
        assert_plain(&occupancy, divisions, RADIUS, skink_choose_tile_tracer());
    }
    static const double cells_and_radii[][2] = {{1, 0.3}, {1, 8},  {1, 9.4}, {1, 64},
                                                {2, 12},  {3, 20}, {16, 64}};
    for (size_t i = 0; i < COUNT_OF(cells_and_radii); i++) {
        occupancy.cell_size = (uint32_t)cells_and_radii[i][0];
        assert_plain(&occupancy, 1, cells_and_radii[i][1], skink_choose_tile_tracer());
    }
    light_scene_free(&scene);
}

START_TEST(rows_in_order_give_the_plain_walks_bytes) {
    grid cells;
    plain_fan *fan = make_plain_fan(1);
    skink_tracer *tracer = tracer_on(fill(&cells, rubble), 0, 8);
    for (int32_t first = 0; first < 2; first++) {
        skink_tracer_focus(tracer, (int32_t[]){8, 8 + first, 8});
        int disagreements = 0;
        grid_box nodes = {{-10, -10, -10}, {10, 10, 10}};
        FOR_EACH_POINT (node, nodes) {
            const double point[] = {node.x, node.y + 0.5, node.z};
            disagreements += skink_tracer_at(tracer, point, up) !=
                             plain_trace(fan, &cells.occupancy, 8, point, up);
        }
        ck_assert_int_eq(disagreements, 0);
    }
    skink_tracer_free(tracer);
    free(fan);
}

START_TEST(a_coarse_grid_is_the_fine_one_enlarged) {
    grid cells;
    skink_occupancy coarse = *fill(&cells, shallow_pit);
    coarse.cell_size = 8;
    coarse.origin[0] = coarse.origin[1] = coarse.origin[2] = 30000 - 16 * 8;
    skink_tracer *tracer = tracer_on(&coarse, 0, RADIUS * 8);
    ck_assert_int_eq(skink_tracer_at(tracer, (double[]){30003.5, 29991.5, 30003.5}, up),
                     trace_once(shallow_pit, (double[]){0, -1.5, 0}, up));
    skink_tracer_free(tracer);
}

static bool ceiling(grid_point node) {
    return node.y == 2;
}

START_TEST(a_grid_of_any_shape_is_read_whole) {
    static const float down[] = {0, -1, 0};
    const uint8_t under = trace_once(ceiling, (double[]){0, 0, 0}, up);
    ck_assert_int_lt(under, 255);
    uint64_t bits[3 * 33];
    memset(bits, 0xFF, sizeof bits);
    for (int first = -16; first >= -160; first -= 9) {
        skink_occupancy slab = {bits, {177, 1, 33}, 1, {first, 2, -16}};
        skink_tracer *tracer = tracer_on(&slab, 0, RADIUS);
        skink_tracer_focus(tracer, (int32_t[]){0, 0, 0});
        ck_assert_int_eq(skink_tracer_at(tracer, (double[]){0, 0, 0}, up), under);
        ck_assert_int_eq(skink_tracer_at(tracer, (double[]){0, 0, 0}, down), 255);
        skink_tracer_free(tracer);
    }
    skink_tracer *tracer = tracer_on(&(skink_occupancy){bits, {1, 1, 1}, 1, {0, 1, 0}}, 0, RADIUS);
    ck_assert_int_lt(skink_tracer_at(tracer, (double[]){0, 0, 0}, up), 255);
    skink_tracer_free(tracer);
}

START_TEST(odd_points_and_normals_have_answers) {
    const double floor_of_pit[] = {0, -1.5, 0};
    uint8_t upwards = trace_once(shallow_pit, floor_of_pit, up);
    static const float like_up[][3] = {
        {0, 0, 0}, {NAN, 0, 0}, {INFINITY, 0, 0}, {0, 1e-30F, 0}, {0, 3e38F, 0}};
    for (size_t i = 0; i < COUNT_OF(like_up); i++) {
        ck_assert_int_eq(trace_once(shallow_pit, floor_of_pit, like_up[i]), upwards);
    }
    ck_assert_int_eq(trace_once(ground, (double[]){0, NAN, 0}, up), 255);
    ck_assert_int_eq(trace_once(ground, (double[]){0, -1e300, 0}, up), 255);
}

START_TEST(bad_arguments_are_named) {
    skink_error error;
    skink_tracer *tracer = NULL;
    ck_assert_int_eq(skink_tracer_create(NULL, &(skink_tracer_options){8}, &tracer, &error),
                     SKINK_ERROR_ARGUMENT);
    ck_assert_str_eq(error.message, "the tracer has 24, 96 or 216 rays, not 8");
    grid cells;
    tracer = tracer_on(fill(&cells, shaft), 0, RADIUS);
    ck_assert_int_eq(skink_tracer_load(tracer, &cells.occupancy, 1 / 16.0, &error), SKINK_OK);
    static const double radii[] = {0, -1, 1 / 17.0, NAN, SKINK_MAX_TRACE_CELLS + 1};
    for (size_t i = 0; i < COUNT_OF(radii); i++) {
        ck_assert_int_eq(skink_tracer_load(tracer, &cells.occupancy, radii[i], &error),
                         SKINK_ERROR_ARGUMENT);
        ck_assert_ptr_nonnull(strstr(error.message, "radius"));
    }
    skink_tracer_focus(tracer, (int32_t[]){INT32_MIN, INT32_MAX, 0});
    ck_assert_int_eq(skink_tracer_at(tracer, (double[3]){0}, up), 255);
    ck_assert_int_eq(skink_tracer_load(tracer, &(skink_occupancy){NULL, {1, 1, 1}}, 1, NULL),
                     SKINK_ERROR_ARGUMENT);
    ck_assert_int_eq(
        skink_tracer_load(tracer, &(skink_occupancy){cells.bits, {UINT32_MAX, 1, 1}}, 1, NULL),
        SKINK_ERROR_LIMIT);
    ck_assert_int_eq(skink_tracer_load(tracer, &(skink_occupancy){0}, 1, NULL), SKINK_OK);
    skink_tracer_free(tracer);
}

static void create_tracer(const skink_host *host) {
    static const uint64_t one_cell = 1;
    skink_tracer *tracer = NULL;
    SWEPT_INTO(&tracer, skink_tracer_create, host, NULL);
    if (sweep_goes_on()) {
        ck_assert_int_eq(skink_tracer_at(tracer, (double[3]){0}, up), SKINK_OCCLUSION_OPEN);
        skink_tracer_load(tracer, &(skink_occupancy){&one_cell, {1, 1, 1}}, 6, NULL);
        uint8_t openness = skink_tracer_at(tracer, (double[]){0, -2, 0}, up);
        SWEEP_RECORD(openness);
    }
    skink_tracer_free(tracer);
}

START_TEST(creation_survives_each_refusal) {
    sweep_allocations(create_tracer);
}

// Around every place along x, from before the grid to past it. The bits past a row's end are set at
// random too.
static void assert_plain_along_x(const plain_fan *fan, uint32_t length) {
    skink_occupancy rows = {.size = {length, 5, 3}, .cell_size = 1};
    const size_t words = (length + 63) / 64 * rows.size[1] * rows.size[2];
    uint64_t *bits = allocate(words, sizeof *bits);
    for (size_t bit = 0; bit < 64 * words; bit++) {
        bits[bit / 64] |= (uint64_t)(chance((int)bit, 0) < 0.3) << bit % 64;
    }
    rows.bits = bits;
    skink_tracer *tracer = tracer_on(&rows, 0, 8);
    int disagreements = 0;
    for (int32_t first = -26; first < (int32_t)length + 10; first++) {
        skink_tracer_focus(tracer, (int32_t[]){first, -4, -4});
        for (int i = 0; i < 4; i++) {
            const double point[] = {first + (i % 2 ? 16.25 : -1.25), 1.5 + i, 1};
            const float *normal = face_normals[i < 2 ? SKINK_FACE_TOP : SKINK_FACE_BOTTOM];
            disagreements +=
                skink_tracer_at(tracer, point, normal) != plain_trace(fan, &rows, 8, point, normal);
        }
    }
    ck_assert_int_eq(disagreements, 0);
    skink_tracer_free(tracer);
    free(bits);
}

START_TEST(a_row_of_any_length_is_read_across_its_words_and_no_further) {
    static const uint32_t lengths[] = {1, 63, 64, 65, 150};
    plain_fan *fan = make_plain_fan(1);
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        assert_plain_along_x(fan, lengths[i]);
    }
    free(fan);
}

START_TEST(each_side_of_a_grid_has_from_0_to_2_to_the_19_cells) {
    static const struct {
        uint32_t side;
        skink_status without_bits;
    } cases[] = {
        {0, SKINK_OK}, {1 << 19, SKINK_ERROR_ARGUMENT}, {(1 << 19) + 1, SKINK_ERROR_LIMIT}};
    skink_tracer *tracer = tracer_on(&(skink_occupancy){0}, 0, RADIUS);
    for (size_t i = 0; i < 3 * COUNT_OF(cases); i++) {
        skink_occupancy hollow = {NULL, {1, 1, 1}};
        hollow.size[i % 3] = cases[i / 3].side;
        ck_assert_int_eq(skink_tracer_load(tracer, &hollow, 1, NULL), cases[i / 3].without_bits);
    }
    skink_tracer_free(tracer);
}

static bool half_solid(grid_point node) {
    return scatter(node, 8) % 2;
}

// Among many normals, some have a ray whose share is the least there is.
START_TEST(from_a_boundary_even_a_grazing_ray_tests_its_first_cell) {
    grid cells;
    plain_fan *fan = make_plain_fan(1);
    skink_tracer *walking = tracer_on(fill(&cells, half_solid), 0, 1);
    skink_tracer *focused = tracer_on(&cells.occupancy, 0, 1);
    skink_tracer_focus(focused, (int32_t[]){8, 8, 8});
    int disagreements = 0;
    for (int trial = 0; trial < 3000; trial++) {
        const double point[] = {trial % 16 - 7.5, 8 * chance(trial, 0), 8 * chance(trial, 1)};
        const float normal[] = {0, (float)chance(trial, 2), (float)chance(trial, 3)};
        const uint8_t plain = plain_trace(fan, &cells.occupancy, 1, point, normal);
        disagreements += skink_tracer_at(walking, point, normal) != plain ||
                         skink_tracer_at(focused, point, normal) != plain;
    }
    ck_assert_int_eq(disagreements, 0);
    skink_tracer_free(walking);
    skink_tracer_free(focused);
    free(fan);
}

START_TEST(a_load_forgets_the_cells_of_the_last_focus) {
    grid cells;
    skink_tracer *tracer = tracer_on(fill(&cells, ceiling), 0, RADIUS);
    skink_tracer_focus(tracer, (int32_t[]){8, 8, 8});
    ck_assert_int_lt(skink_tracer_at(tracer, (double[3]){0}, up), SKINK_OCCLUSION_OPEN);
    ck_assert_int_eq(skink_tracer_load(tracer, fill(&cells, nothing), RADIUS, NULL), SKINK_OK);
    ck_assert_int_eq(skink_tracer_at(tracer, (double[3]){0}, up), SKINK_OCCLUSION_OPEN);
    skink_tracer_free(tracer);
}

// Its cells' numbers could overflow.
START_TEST(a_focus_far_past_any_grid_is_ignored) {
    static const int32_t places[] = {INT32_MIN, 0, INT32_MAX};
    grid cells;
    skink_tracer *tracer = tracer_on(fill(&cells, ground), 0, RADIUS);
    for (size_t i = 0; i < 3 * COUNT_OF(places); i++) {
        int32_t first[3] = {0};
        first[i % 3] = places[i / 3];
        skink_tracer_focus(tracer, first);
        ck_assert(tracer->has_window == (places[i / 3] == 0));
    }
    skink_tracer_free(tracer);
}

TEST_SUITE(a_grid_of_any_shape_is_read_whole, known_shapes_match_the_integral, no_ray_tunnels,
           a_vertex_against_a_wall_sees_half_the_sky, the_cell_around_the_start_is_not_tested,
           mirroring_or_turning_a_scene_changes_nothing, every_path_gives_the_plain_walks_bytes,
           rows_in_order_give_the_plain_walks_bytes, a_coarse_grid_is_the_fine_one_enlarged,
           odd_points_and_normals_have_answers, bad_arguments_are_named,
           creation_survives_each_refusal,
           a_row_of_any_length_is_read_across_its_words_and_no_further,
           each_side_of_a_grid_has_from_0_to_2_to_the_19_cells,
           from_a_boundary_even_a_grazing_ray_tests_its_first_cell,
           a_load_forgets_the_cells_of_the_last_focus, a_focus_far_past_any_grid_is_ignored)
