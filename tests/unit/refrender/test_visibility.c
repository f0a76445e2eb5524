#include "engines/renderer.h"
#include "scene/shader_types.h"
#include "support/made_images.h"
#include "support/plain_raster.h"
#include "support/scratch_folder.h"
#include "unit/suite.h"

#include <stdlib.h>

// A ray through a corner meets every triangle there, whichever way its last bit is rounded.
#define EDGE_ROUNDING 1e-12

enum {
    WIDTH = 161, // odd, so that axis-aligned edges fall on pixel centres
    HEIGHT = 101,
    PIXELS = WIDTH * HEIGHT,
    LOOSE_TRIANGLES = 60,
    FLOOR_TILES = 6,
};

// Some look along an axis from round numbers, and some stand inside the scene, across its
// triangles.
static const camera_pose poses[] = {
    {{0, 0, -10}, {0, 0, 0}, .fov_degrees = 50},
    {{0, 9, 0}, {0, 0, 0}, .fov_degrees = 90},
    {{0, 0, 0}, {1, 0, 0}, .fov_degrees = 90},
    {{0.3, -1.9, 0.2}, {2, -2, 3}, .fov_degrees = 120},
    {{7.7, 3.1, -5.9}, {-0.4, -1.3, 0.6}, .fov_degrees = 35},
    {{0, 9, 0}, {0, 0, 0}, .view_height = HEIGHT / 8.0},
    {{0, 0, 0}, {3, -1, 2}, .view_height = 9},
};

static void add_triangle(scene_surface *surface, vector a, vector b, vector c) {
    const skink_vertex corners[] = {{{a.x, a.y, a.z}}, {{b.x, b.y, b.z}}, {{c.x, c.y, c.z}}};
    skink_triangles one = {corners, (uint32_t[]){0, 1, 2}, 3, 3};
    ck_assert_int_eq(skink_surface_add(NULL, NULL, &one, &surface->mesh, NULL), SKINK_OK);
}

static vector seeded_point(uint64_t *seed, double reach) {
    double x = seeded_below(seed, 2001);
    double y = seeded_below(seed, 2001);
    double z = seeded_below(seed, 2001);
    return scaled(minus((vector){x, y, z}, splat(1000)), reach / 1000);
}

// A tiled floor with an overlay on one tile, and triangles that cross it and each other.
static scene make_scene(void) {
    scene_surface one_sided = {0};
    scene_surface two_sided = {.style.double_sided = true};
    for (int i = 0; i <= FLOOR_TILES * FLOOR_TILES; i++) {
        div_t tile = div(i % (FLOOR_TILES * FLOOR_TILES), FLOOR_TILES);
        vector near_left = {tile.rem - FLOOR_TILES / 2.0, -2, tile.quot - FLOOR_TILES / 2.0};
        vector far_right = plus(near_left, (vector){1, 0, 1});
        add_triangle(&one_sided, near_left, plus(near_left, (vector){0, 0, 1}), far_right);
        add_triangle(&one_sided, far_right, plus(near_left, (vector){1, 0, 0}), near_left);
    }
    uint64_t seed = 7;
    for (int i = 0; i < LOOSE_TRIANGLES; i++) {
        vector a = seeded_point(&seed, 4);
        vector b = plus(a, seeded_point(&seed, 3));
        add_triangle(i % 2 ? &one_sided : &two_sided, a, b, plus(a, seeded_point(&seed, 3)));
    }
    skink_image white = {1, 1, (uint8_t[]){255, 255, 255, 255}};
    skink_layer layer;
    ck_assert_int_eq(skink_layer_create(NULL, &(skink_layer_desc){&white}, &layer, NULL), SKINK_OK);
    scene made = {0};
    LIST_APPEND(&made.layers, layer);
    LIST_APPEND(&made.surfaces, one_sided);
    LIST_APPEND(&made.surfaces, two_sided);
    return made;
}

typedef void (*view_check)(const scene *drawn, const shot *frames, const uint32_t *ids,
                           const float *nearness);

static void check_every_view(view_check check) {
    static uint32_t ids[PIXELS];
    static float nearness[PIXELS];
    scene drawn = make_scene();
    failure why;
    enter_scratch_folder();
    shader_choices shows_ids = {put_text("ids.glsl",
                                         "void material(Fragment f, inout Surface s) {\n"
                                         "    s.emission = vec3(f.pixel.triangle + 1u);\n}\n")};
    frame_renderer *renderer = renderer_open(getenv("SKINK_TEST_DEVICE"), &shows_ids, &why);
    ck_assert_msg(renderer, "%s", why.message);
    renderer_load(renderer, &drawn, NULL);
    for (size_t i = 0; i < COUNT_OF(poses); i++) {
        shot frames = {place_camera(&poses[i], drawn.origin, WIDTH, HEIGHT),
                       default_settings(LOOK_GOANNA), .condition_count = 1};
        drawn_frame frame;
        ck_assert_msg(
            renderer_draw_frames(renderer, &frames, &(draw_request){EVERY_PLANE}, &frame, &why),
            "%s", why.message);
        for (size_t pixel = 0; pixel < PIXELS; pixel++) {
            ids[pixel] = (uint32_t)frame.planes[PLANE_emission][3 * pixel] - 1;
            nearness[pixel] = ids[pixel] == NO_TRIANGLE
                                  ? 0
                                  : (float)NEAR_NODES / frame.planes[PLANE_depth][pixel];
        }
        frame_free(&frame);
        check(&drawn, &frames, ids, nearness);
    }
    renderer_close(renderer);
    scene_free(&drawn);
}

static void equals_plain_raster(const scene *drawn, const shot *frames, const uint32_t *ids,
                                const float *nearness) {
    static uint32_t plain_ids[PIXELS];
    static float plain_nearness[PIXELS];
    plain_raster(drawn, frames, plain_ids, plain_nearness);
    int covered = 0;
    int unlike = 0;
    for (int i = 0; i < PIXELS; i++) {
        covered += ids[i] != NO_TRIANGLE;
        unlike +=
            ids[i] != plain_ids[i] || fabsf(nearness[i] - plain_nearness[i]) > 1e-6F * nearness[i];
    }
    ck_assert_int_eq(unlike, 0);
    ck_assert_int_gt(covered, PIXELS / 10);
}

// The depth at which the ray meets a side that is drawn, or infinity.
static double cast_at(const scene_triangle *triangle, ray sight) {
    vector normal = triangle_normal(triangle);
    double approach = dot(normal, sight.direction);
    double depth = dot(normal, minus(triangle_corner(triangle, 0), sight.origin)) / approach;
    vector point = plus(sight.origin, scaled(sight.direction, depth));
    bool meets = depth >= NEAR_NODES && (approach < 0 || triangle->surface->style.double_sided);
    for (int i = 0; i < 3; i++) {
        vector corner = triangle_corner(triangle, i);
        vector edge = minus(triangle_corner(triangle, (i + 1) % 3), corner);
        meets = meets && dot(cross(minus(point, corner), edge), normal) >= -EDGE_ROUNDING;
    }
    return meets ? depth : INFINITY;
}

// This shares no projection or clipping with the renderer. Only a pixel whose centre lies within
// rounding of an edge may differ.
static void agrees_with_cast_rays(const scene *drawn, const shot *frames, const uint32_t *ids,
                                  const float *nearness) {
    static const double nudges[][2] = {
        {0, 0}, {-0.01, -0.007}, {0.01, 0.007}, {-0.007, 0.01}, {0.007, -0.01}};
    triangle_list triangles = list_triangles(drawn);
    int unlike = 0;
    for (int i = 0; i < PIXELS; i++) {
        bool agrees = false;
        div_t at = div(i, WIDTH);
        for (size_t n = 0; n < COUNT_OF(nudges) && !agrees; n++) {
            ray sight = camera_ray(&frames->camera, at.rem + 0.5 + nudges[n][0],
                                   at.quot + 0.5 + nudges[n][1]);
            uint32_t id = NO_TRIANGLE;
            double nearest = INFINITY;
            for (uint32_t t = 0; t < triangles.count; t++) {
                double depth = cast_at(&triangles.items[t], sight);
                id = isfinite(depth) && depth <= nearest ? t : id;
                nearest = fmin(nearest, depth);
            }
            agrees = id == ids[i] &&
                     (n > 0 || fabs(nearness[i] - NEAR_NODES / nearest) <= 1e-3 * nearness[i]);
        }
        unlike += !agrees;
    }
    ck_assert_int_eq(unlike, 0);
    free(triangles.items);
}

START_TEST(visibility_equals_a_plain_integer_rasterisers) {
    check_every_view(equals_plain_raster);
}

START_TEST(visibility_is_what_rays_in_double_precision_meet) {
    check_every_view(agrees_with_cast_rays);
}

TEST_SUITE(visibility_equals_a_plain_integer_rasterisers,
           visibility_is_what_rays_in_double_precision_meet)
