#include "render/renderer.h"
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

static const camera_pose *pose = &from_above;
static tier_rule tiers;

static void place(node_layout *layout, grid_point a, grid_point b, const char *name) {
    place_nodes(layout, box_between(a, b), name, 0);
}

static skink_image draw(renderer *drawer, node_layout *layout, const char *time, bool culls,
                        size_t *vertices) {
    failure why = {0};
    node_dump nodes;
    cJSON *json = cJSON_Parse(NODES_JSON);
    scene drawn = {0};
    shot frames = {place_camera(pose, drawn.origin, WIDTH, HEIGHT), default_settings(),
                   .condition_count = 1};
    world_scene_desc desc = {blocks_of_layout(layout),
                             {whole_map, .tiers = tiers},
                             &nodes,
                             media_open(&(media_sources){0}, &why),
                             &frames.settings,
                             .only_for = culls ? &frames : NULL};
    skink_image frame = {0};
    bool ok = node_dump_read_json(json, &nodes, &why) &&
              sky_named(time, &frames.conditions[0].sky, &why) &&
              add_world_to_scene(&desc, &drawn, &why) && renderer_load(drawer, &drawn, &why) &&
              renderer_draw(drawer, &frames, &frame, &why);
    ck_assert_msg(ok, "%s", why.message);
    *vertices = scene_vertex_count(&drawn);
    scene_free(&drawn);
    media_close(desc.media);
    node_dump_free(&nodes);
    cJSON_Delete(json);
    return frame;
}

// The nodes from `a` to `b` are out of the frame, but change it.
static void assert_kept(node_layout *layout, const char *time, grid_point a, grid_point b,
                        const char *name) {
    failure why = {0};
    renderer *drawer = renderer_open(NULL, NULL, &why);
    ck_assert_msg(drawer, "%s", why.message);
    place(layout, (grid_point){-GROUND, 0, -GROUND}, (grid_point){GROUND, 0, GROUND}, "t:stone");
    size_t all = 0;
    size_t kept = 0;
    skink_image without = draw(drawer, layout, time, false, &all);
    place(layout, a, b, name);
    skink_image whole = draw(drawer, layout, time, false, &all);
    skink_image culled = draw(drawer, layout, time, true, &kept);
    size_t bytes = (size_t)WIDTH * HEIGHT * SKINK_PIXEL_BYTES;
    ck_assert(memcmp(without.rgba, whole.rgba, bytes) != 0);
    ck_assert_mem_eq(culled.rgba, whole.rgba, bytes);
    ck_assert_uint_lt(kept, all / 2);
    skink_image_free(NULL, &without);
    skink_image_free(NULL, &whole);
    skink_image_free(NULL, &culled);
    node_layout_free(layout);
    renderer_close(drawer);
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

START_TEST(far_tiers_look_the_same_without_what_cannot_show) {
    static const camera_pose over_hills = {{0, 40, 0}, {100, 10, 160}, .fov_degrees = 20};
    const terrain land = {
        {{-64, -16, -64}, {191, 31, 319}},
        3,
        24,
        {[TERRAIN_ROCK] = "t:stone", [TERRAIN_TRUNK] = "t:stone", [TERRAIN_LEAVES] = "t:leaves"}};
    pose = &over_hills;
    tiers.view = (skink_lod_view){{0, 40, 0}, .focal_pixels = 90};
    node_layout layout = {0};
    place_terrain(&layout, &land);
    failure why = {0};
    renderer *drawer = renderer_open(NULL, NULL, &why);
    ck_assert_msg(drawer, "%s", why.message);
    size_t all = 0;
    size_t kept = 0;
    skink_image whole = draw(drawer, &layout, "08:00", false, &all);
    skink_image culled = draw(drawer, &layout, "08:00", true, &kept);
    ck_assert_mem_eq(culled.rgba, whole.rgba, (size_t)WIDTH * HEIGHT * SKINK_PIXEL_BYTES);
    ck_assert_uint_lt(kept, all / 2);
    skink_image_free(NULL, &whole);
    skink_image_free(NULL, &culled);
    node_layout_free(&layout);
    renderer_close(drawer);
    pose = &from_above;
    tiers = (tier_rule){0};
}

TEST_SUITE(far_tiers_look_the_same_without_what_cannot_show, a_far_wall_still_shades_from_the_sun,
           a_wall_out_of_sight_still_shades_from_a_lamp, a_large_node_still_reaches_in)
