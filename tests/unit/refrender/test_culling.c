#include "engines/renderer.h"
#include "scene/culling.h"
#include "scene/world_scene.h"
#include "unit/suite.h"

#include <stdlib.h>
#include <string.h>

enum {
    WIDTH = 64,
    HEIGHT = 48,
    GROUND = 95, // nodes from the middle to the edge
};

#define NODES_JSON                                                                                 \
    "{\"nodes\": {\"t:stone\": {\"tiles\": [\"[fill:1x1:grey\"]},"                                 \
    "\"t:leaves\": {\"tiles\": [\"[combine:4x4:0,0=[fill\\\\:3x3\\\\:green\"],"                    \
    " \"drawtype\": \"allfaces\", \"paramtype\": \"light\"},"                                      \
    "\"t:lamp\": {\"drawtype\": \"airlike\", \"paramtype\": \"light\", \"light_source\": 14},"     \
    "\"t:beam\": {\"tiles\": [\"[fill:1x1:red\"], \"drawtype\": \"nodebox\", \"node_box\":"        \
    " {\"type\": \"fixed\", \"fixed\": [-0.5, -0.5, -0.5, 12, 0.5, 0.5]}}}}"

// Straight down on the middle of the block at the origin.
static const camera_pose from_above = {{8, 12, 8}, {8, 0, 8}, .fov_degrees = 40};

static void place(node_layout *layout, grid_point a, grid_point b, const char *name) {
    place_nodes(layout, box_between(a, b), name, 0);
}

static shot shot_from(const camera_pose *pose, const char *time) {
    shot frames = {place_camera(pose, (int32_t[3]){0}, WIDTH, HEIGHT),
                   default_settings(LOOK_GOANNA), .condition_count = 1};
    ck_assert(sky_named(time, LOOK_GOANNA, &frames.conditions[0].sky, &(failure){0}));
    return frames;
}

static scene build_in(look chosen, node_layout *layout, tier_rule tiers, const shot *cull_for) {
    failure why = {0};
    node_dump nodes;
    cJSON *json = cJSON_Parse(NODES_JSON);
    settings values = default_settings(chosen);
    world_scene_desc desc = {blocks_of_layout(layout),
                             {whole_map, .tiers = tiers},
                             &nodes,
                             media_open(&(media_sources){0}, &why),
                             &values,
                             .cull_for = cull_for};
    scene built = {0};
    bool ok = node_dump_read_json(json, &nodes, &why) && add_world_to_scene(&desc, &built, &why);
    ck_assert_msg(ok, "%s", why.message);
    media_close(desc.media);
    node_dump_free(&nodes);
    cJSON_Delete(json);
    return built;
}

static scene build(node_layout *layout, tier_rule tiers, const shot *cull_for) {
    return build_in(LOOK_GOANNA, layout, tiers, cull_for);
}

static frame_renderer *open_renderer(void) {
    failure why = {0};
    frame_renderer *renderer = renderer_open(NULL, NULL, &why);
    ck_assert_msg(renderer, "%s", why.message);
    return renderer;
}

static bool draw_alike(frame_renderer *renderer, const scene *a, const scene *b,
                       const shot *frames) {
    failure why = {0};
    skink_image images[2] = {0};
    for (size_t i = 0; i < COUNT_OF(images); i++) {
        renderer_load(renderer, i == 0 ? a : b, NULL);
        bool ok = renderer_draw(renderer, frames, &images[i], &why);
        ck_assert_msg(ok, "%s", why.message);
    }
    bool same =
        memcmp(images[0].rgba, images[1].rgba, (size_t)WIDTH * HEIGHT * SKINK_PIXEL_BYTES) == 0;
    skink_image_free(NULL, &images[0]);
    skink_image_free(NULL, &images[1]);
    return same;
}

// The nodes from `a` to `b` are out of the frame, but change it.
static void assert_kept(node_layout *layout, const char *time, grid_point a, grid_point b,
                        const char *name) {
    frame_renderer *renderer = open_renderer();
    shot frames = shot_from(&from_above, time);
    place(layout, (grid_point){-GROUND, 0, -GROUND}, (grid_point){GROUND, 0, GROUND}, "t:stone");
    scene without = build(layout, (tier_rule){0}, NULL);
    place(layout, a, b, name);
    scene whole = build(layout, (tier_rule){0}, NULL);
    scene culled = build(layout, (tier_rule){0}, &frames);
    ck_assert(!draw_alike(renderer, &without, &whole, &frames));
    ck_assert(draw_alike(renderer, &culled, &whole, &frames));
    ck_assert_uint_lt(scene_vertex_count(&culled), scene_vertex_count(&whole) / 2);
    scene_free(&without);
    scene_free(&whole);
    scene_free(&culled);
    node_layout_free(layout);
    renderer_close(renderer);
}

START_TEST(a_far_wall_still_shades_from_the_sun) {
    assert_kept(&(node_layout){0}, "07:00", (grid_point){70, 1, -40}, (grid_point){70, 30, -20},
                "t:stone");
}

START_TEST(a_wall_out_of_sight_still_shades_from_a_lamp) {
    node_layout layout = {0};
    grid_point light = {16, 3, 19}; // in another block than the wall
    place(&layout, light, light, "t:lamp");
    assert_kept(&layout, "night", (grid_point){13, 1, 16}, (grid_point){15, 3, 16}, "t:stone");
}

START_TEST(a_large_node_still_reaches_in) {
    assert_kept(&(node_layout){0}, "noon", (grid_point){-1, 8, 8}, (grid_point){-1, 8, 8},
                "t:beam");
}

// Near blocks and far tiers lie both before and behind each camera.
START_TEST(one_whole_scene_serves_cameras_that_face_apart) {
    const terrain land = {
        {{-128, -16, -192}, {127, 31, 191}},
        3,
        24,
        {[TERRAIN_ROCK] = "t:stone", [TERRAIN_TRUNK] = "t:stone", [TERRAIN_LEAVES] = "t:leaves"}};
    const tier_rule tiers = {{{0, 40, 0}, .focal_pixels = 90}};
    const shot shots[] = {
        shot_from(&(camera_pose){{0, 40, 0}, {60, 10, 100}, .fov_degrees = 20}, "08:00"),
        shot_from(&(camera_pose){{0, 40, 0}, {-60, 10, -100}, .fov_degrees = 20}, "08:00"),
    };
    node_layout layout = {0};
    place_terrain(&layout, &land);
    frame_renderer *renderer = open_renderer();
    scene whole = build(&layout, tiers, NULL);
    ck_assert_uint_eq(whole.unseen.count, 0);
    for (size_t i = 0; i < COUNT_OF(shots); i++) {
        scene culled = build(&layout, tiers, &shots[i]);
        ck_assert_uint_gt(culled.unseen.count, 0);
        ck_assert_uint_lt(scene_vertex_count(&culled), scene_vertex_count(&whole) / 2);
        ck_assert(draw_alike(renderer, &culled, &whole, &shots[i]));
        ck_assert(!draw_alike(renderer, &culled, &whole, &shots[1 - i]));
        scene_free(&culled);
    }
    scene_free(&whole);
    node_layout_free(&layout);
    renderer_close(renderer);
}

// The gather and the ground's colour depend on what is culled, so this goes without them.
START_TEST(crowns_with_holes_and_closed_ones_are_drawn_as_in_the_whole_scene) {
    const terrain land = {
        {{-64, -16, -16}, {127, 31, 191}},
        3,
        24,
        {[TERRAIN_ROCK] = "t:stone", [TERRAIN_TRUNK] = "t:stone", [TERRAIN_LEAVES] = "t:leaves"}};
    const tier_rule tiers = {.fixed = 4}; // each region comes near the eye, so none is hollow
    shot frames = shot_from(&(camera_pose){{0, 60, 0}, {40, 10, 100}, .fov_degrees = 40}, "08:00");
    frames.settings = default_settings(LOOK_NATURAL);
    frames.settings.gather_range = frames.settings.mirror_range = frames.settings.sky_fill = 0;
    frames.settings.lod_flatten_near = 110;
    node_layout layout = {0};
    place_terrain(&layout, &land);
    frame_renderer *renderer = open_renderer();
    scene whole = build_in(LOOK_NATURAL, &layout, tiers, NULL);
    scene culled = build_in(LOOK_NATURAL, &layout, tiers, &frames);
    ck_assert_uint_gt(culled.unseen.count, 0);
    ck_assert(draw_alike(renderer, &culled, &whole, &frames));
    const culling cull = {&frames, culled.origin};
    ck_assert(closes_crowns(&cull, (grid_box){{0, 60, 111}, {15, 75, 126}}));
    ck_assert(!closes_crowns(&cull, (grid_box){{0, 60, 110}, {15, 75, 125}}));
    frames.settings.lod_flatten_near = 1000; // which opens what was culled as closed
    ck_assert(!draw_alike(renderer, &culled, &whole, &frames));
    scene_free(&culled);
    scene_free(&whole);
    node_layout_free(&layout);
    renderer_close(renderer);
}

TEST_SUITE(crowns_with_holes_and_closed_ones_are_drawn_as_in_the_whole_scene,
           one_whole_scene_serves_cameras_that_face_apart, a_far_wall_still_shades_from_the_sun,
           a_wall_out_of_sight_still_shades_from_a_lamp, a_large_node_still_reaches_in)
