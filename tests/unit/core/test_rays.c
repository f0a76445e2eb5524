// The tracer from the inside: its rays, the tables of their paths, and the window that they cross.
#include "base/vec3.h"
#include "light/paths.h"
#include "support/light_scene.h"
#include "unit/suite.h"

#include <math.h>
#include <stdlib.h>

static ray_fan fan;
static path_cache cache;

typedef struct spherical_triangle {
    dvec3 corners[3];
} spherical_triangle;

// The patches tile the triangle 0 < z < y < 1 of the plane x = 1, by columns that rise in z.
static spherical_triangle corners_of(int divisions, int patch) {
    static const int upright_and_turned[2][3][2] = {{{0, 0}, {1, 0}, {1, 1}},
                                                    {{0, 0}, {1, 1}, {0, 1}}};
    const int column = (int)sqrt(patch);
    const div_t place = div(patch - column * column, 2);
    spherical_triangle found;
    for (int i = 0; i < 3; i++) {
        const int *step = upright_and_turned[place.rem][i];
        dvec3 point = {{divisions, column + step[0], place.quot + step[1]}};
        found.corners[i] = dvec3_unit_or(point, point);
    }
    return found;
}

// Lambert's formula for the integral of the direction.
static dvec3 irradiance_of(spherical_triangle patch) {
    dvec3 sum = {0};
    for (int i = 0; i < 3; i++) {
        dvec3 from = patch.corners[i];
        dvec3 to = patch.corners[(i + 1) % 3];
        sum = dvec3_moved(sum, dvec3_unit_or(dvec3_cross(from, to), from),
                          acos(dvec3_dot(from, to)) / 2);
    }
    return sum;
}

// Van Oosterom and Strackee's formula.
static double solid_angle_of(spherical_triangle patch) {
    const dvec3 *c = patch.corners;
    return 2 * atan2(dvec3_dot(c[0], dvec3_cross(c[1], c[2])),
                     1 + dvec3_dot(c[0], c[1]) + dvec3_dot(c[1], c[2]) + dvec3_dot(c[2], c[0]));
}

static double gap(dvec3 actual, dvec3 expected) {
    return dvec3_length(dvec3_moved(actual, expected, -1));
}

static dvec3 falloff_of(const fan_patch *patch, int axis, int step) {
    const uint16_t *stored = patch->falloff[axis][step];
    return (dvec3){{stored[0], stored[1], stored[2]}};
}

static void assert_integrated(const fan_patch *patch, spherical_triangle shape, double scale) {
    const double tolerance = 12; // in 32,000, for the error of the quadrature
    const dvec3 light = irradiance_of(shape);
    const int32_t *ray = patch->direction;
    ck_assert_double_le(
        gap((dvec3){{ray[0], ray[1], ray[2]}}, dvec3_times(light, FAN_UNIT / dvec3_length(light))),
        tolerance / 2);
    for (int axis = 0; axis < 3; axis++) {
        ck_assert_double_le(gap(falloff_of(patch, axis, 0), dvec3_times(light, scale)), tolerance);
        ck_assert_double_eq(dvec3_length(falloff_of(patch, axis, FAN_FALLOFF_STEPS)), 0);
    }
    // Every direction reaches a plane across x at half the radius, and so loses x * (1 / 2) / x.
    ck_assert_double_eq_tol(falloff_of(patch, 0, FAN_FALLOFF_STEPS / 2).x,
                            (light.x - solid_angle_of(shape) / 2) * scale, tolerance);
}

START_TEST(each_ray_stands_for_the_integral_over_its_patch) {
    for (int divisions = 1; divisions <= FAN_MAX_DIVISIONS; divisions++) {
        skink_fan_build(&fan, divisions);
        ck_assert_int_eq(fan.patch_count, divisions * divisions);
        const double largest = dvec3_length(irradiance_of(corners_of(divisions, 0)));
        for (int patch = 0; patch < fan.patch_count; patch++) {
            assert_integrated(&fan.patches[patch], corners_of(divisions, patch),
                              FAN_LONGEST_FALLOFF / largest);
        }
    }
}

// A normal that leans from +y: each tilt is another, and 0 is upright.
static trace_shape tilted(int32_t tilt) {
    return shape_normal(0, tilt % NORMAL_UNITS) | shape_normal(1, NORMAL_UNITS) |
           shape_normal(2, tilt / NORMAL_UNITS);
}

// Upwards, from a place in a cell.
static trace_shape shape_from(int32_t radius, int32_t x, int32_t y, int32_t z) {
    return shape_radius(radius) | shape_start(0, x) | shape_start(1, y) | shape_start(2, z) |
           tilted(0);
}

static bool walks_fit(trace_shape shape) {
    ray_walk walks[FAN_MAX_RAYS];
    const int count = skink_walks_begin(&fan, shape, walks);
    bool fit = true;
    for (ray_walk *walk = walks; walk < walks + count; walk++) {
        int cells = walk->shade > 0;
        while (walk_on(walk)) {
            cells++;
        }
        fit &= cells <= MAX_PATH_CELLS && abs(walk->cell[0]) <= WINDOW_MARGIN;
    }
    return fit;
}

// The longest walks start just short of a cell's far corner, or on its near one.
START_TEST(a_radius_fits_only_if_its_longest_walks_do) {
    for (int divisions = 1; divisions <= FAN_MAX_DIVISIONS; divisions++) {
        skink_fan_build(&fan, divisions);
        ck_assert(skink_paths_fit(&fan, (divisions == 1 ? 8 : 7) * CELL_UNITS));
        const int32_t last = CELL_UNITS - 1;
        for (int32_t radius = 7 * CELL_UNITS; radius < 12 * CELL_UNITS; radius++) {
            ck_assert(!skink_paths_fit(&fan, radius) ||
                      (walks_fit(shape_from(radius, last, last, last)) &&
                       walks_fit(shape_from(radius, 0, last, last))));
        }
    }
}

// The next shape after `*number` whose hash is even, so that the slots are crowded.
static trace_shape next_shape(int *number, trace_shape normal) {
    trace_shape shape;
    do {
        const int n = ++*number;
        shape = normal | shape_radius(1 + (n >> 3 * CELL_SHIFT));
        for (int axis = 0; axis < 3; axis++) {
            shape |= shape_start(axis, (n >> axis * CELL_SHIFT) % CELL_UNITS);
        }
    } while (shape_hash(shape, PATH_SLOT_BITS) % 2);
    return shape;
}

// Returns how many shapes the cache held before it started again.
static size_t fill_cache(trace_shape normal) {
    static trace_shape shapes[MAX_PATH_TABLES + 1];
    skink_paths_clear(&cache);
    int number = 0;
    size_t held = 0;
    for (size_t paths = 0;; held++) {
        shapes[held] = next_shape(&number, normal);
        const path_table *table = skink_paths_find(&cache, &fan, shapes[held]);
        if (held > 0 && table == cache.tables) {
            return held;
        }
        if (held == MAX_PATH_TABLES || table->paths != cache.paths + paths ||
            (paths += table->path_count) > MAX_PATHS ||
            skink_paths_find(&cache, &fan, shapes[held / 2]) != &cache.tables[held / 2]) {
            ck_abort_msg("the cache is wrong with %zu shapes", held);
        }
    }
}

START_TEST(each_shape_is_tabled_once_until_the_paths_run_out) {
    skink_fan_build(&fan, FAN_MAX_DIVISIONS);
    ck_assert_uint_eq(fill_cache(tilted(0)), MAX_PATHS / FAN_MAX_RAYS);
}

// That takes a normal which some ray only grazes, and which so has fewer paths.
START_TEST(each_shape_is_tabled_once_until_the_tables_run_out) {
    skink_fan_build(&fan, 1);
    ray_walk walks[FAN_MAX_RAYS];
    int32_t tilt = 0;
    while (skink_walks_begin(&fan, tilted(tilt) | shape_radius(1), walks) == FAN_SYMMETRIES / 2) {
        ck_assert_int_lt(tilt++, NORMAL_UNITS * NORMAL_UNITS);
    }
    ck_assert_uint_eq(fill_cache(tilted(tilt)), MAX_PATH_TABLES);
}

START_TEST(the_scale_of_the_shades_is_rounded_to_the_nearest) {
    for (int32_t total = 2000; total < 2100; total++) {
        const ray_walk walks[] = {{.share = 200}, {.share = total - 200}};
        ck_assert_uint_eq(skink_shade_scale(walks, 2), lround(255.0 * 65536 / total));
    }
}

static cell_window window;

static bool is_empty(int32_t x, int32_t y, int32_t z) {
    return scatter((grid_point){x, y, z}, 1) % 4 > 0;
}

static void read_row(void *scene, const int32_t first[3], uint8_t empty[WINDOW_SIDE]) {
    (void)scene;
    for (int x = 0; x < WINDOW_SIDE; x++) {
        empty[x] = is_empty(first[0] + x, first[1], first[2]);
    }
}

static const cell_source rubble = {.read_row = read_row};

// Of the cells in one column that a trace from the tile can meet.
static int count_wrong_bits(int reach, int x, int y, int z) {
    const uint8_t *tile = window_tile(&window, &rubble, reach, y, z);
    const grid_box around = {{x, -reach, -reach}, {x, reach, reach}};
    int count = 0;
    FOR_EACH_POINT (at, around) {
        for (int bit = 0; bit < TILE_ROWS * TILE_SLICES; bit++) {
            int row = y + at.y + bit / TILE_SLICES;
            int slice = z + at.z + bit % TILE_SLICES;
            count += row < WINDOW_SIDE && slice < WINDOW_SIDE &&
                     (tile[x + at.y * WINDOW_SIDE + at.z * WINDOW_PLANE] >> bit & 1) !=
                         is_empty(window.origin[0] + x, window.origin[1] + row,
                                  window.origin[2] + slice);
        }
    }
    return count;
}

// Pairs of rows upwards, from the last slice that may be traced back to the first.
START_TEST(a_tile_comes_with_every_cell_in_reach_of_it) {
    for (int reach = 1; reach <= WINDOW_MARGIN; reach += 7) {
        skink_window_move(&window, (int32_t[]){100 * reach, -7, 40});
        int wrong = 0;
        for (int z = WINDOW_SIDE - 1 - reach; z >= reach; z -= reach == 1 ? 1 : 5) {
            for (int y = reach; y < WINDOW_SIDE - reach; y += 1 + y % 2 * 3) {
                wrong += count_wrong_bits(reach, (y + z) % WINDOW_SIDE, y, z);
            }
        }
        ck_assert_int_eq(wrong, 0);
    }
}

START_TEST(the_portable_tile_tracer_agrees_with_the_fastest) {
    skink_fan_build(&fan, 1);
    skink_paths_clear(&cache);
    skink_window_move(&window, (int32_t[3]){0});
    for (uint32_t slices = 1; slices < 1 << TILE_SLICES; slices++) {
        const trace_shape shape = shape_from(8 * CELL_UNITS, (int)slices % 2 * 5, 8, 3);
        const path_table *table = skink_paths_find(&cache, &fan, shape);
        const uint8_t *tile = window_tile(&window, &rubble, WINDOW_MARGIN, 8 + (int)slices, 10);
        slice_shades portable[TILE_SLICES] = {0};
        slice_shades fastest[TILE_SLICES] = {0};
        skink_trace_tile(table, tile, slices, portable);
        skink_choose_tile_tracer()(table, tile, slices, fastest);
        ck_assert_mem_eq(portable, fastest, sizeof portable);
    }
}

TEST_SUITE(each_ray_stands_for_the_integral_over_its_patch,
           a_radius_fits_only_if_its_longest_walks_do,
           each_shape_is_tabled_once_until_the_paths_run_out,
           each_shape_is_tabled_once_until_the_tables_run_out,
           the_scale_of_the_shades_is_rounded_to_the_nearest,
           a_tile_comes_with_every_cell_in_reach_of_it,
           the_portable_tile_tracer_agrees_with_the_fastest)
