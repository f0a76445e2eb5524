#include "light/sampler.h"
#include "support/plain_light.h"
#include "support/sweep.h"
#include "unit/suite.h"

#include <math.h>
#include <skink/mesh.h>
#include <stdlib.h>
#include <string.h>

static const float up[] = {0, 1, 0};
static const grid_box two_blocks_across = {{-16, -16, -16}, {15, 15, 15}};

static skink_sampler *sampler_for(const skink_light_table *traits) {
    skink_sampler *sampler = NULL;
    ck_assert_int_eq(skink_sampler_create(NULL, traits, NULL, &sampler, NULL), SKINK_OK);
    return sampler;
}

static void load_block(skink_sampler *sampler, const light_scene *scene, grid_point block) {
    skink_neighbourhood around = scene_neighbourhood(scene, block);
    skink_sampler_load(sampler, &around);
}

static skink_vertex_light sample_once(content_rule rule, const double point[3],
                                      const float normal[3]) {
    light_scene scene = make_light_scene(two_blocks_across, rule);
    skink_sampler *sampler = sampler_for(&scene.traits);
    load_block(sampler, &scene, (grid_point){0});
    skink_vertex_light light = skink_sampler_at(sampler, point, normal);
    skink_sampler_free(sampler);
    light_scene_free(&scene);
    return light;
}

#define ASSERT_BYTES(actual, ...) ck_assert_mem_eq(actual, ((const uint8_t[4]){__VA_ARGS__}), 4)

START_TEST(the_curve_is_luantis) {
    for (uint32_t level = 1; level < SKINK_SUN_LEVEL; level++) {
        double x = level / 15.0;
        double curve = 1.5 * x * x - 0.5 * x * x * x + 0.2 * exp(-0.5 * pow((x - 0.5) / 0.2, 2));
        ck_assert_int_eq(skink_light_decode(level), (int)(255 * curve));
    }
    ck_assert_int_eq(skink_light_decode(0), 0);
    ck_assert_int_eq(skink_light_decode(SKINK_SUN_LEVEL), 255);
    ck_assert_int_eq(skink_light_decode(UINT32_MAX), 255);
}

START_TEST(brightness_works_back_to_levels) {
    for (uint32_t level = 0; level <= SKINK_SUN_LEVEL; level++) {
        uint8_t brightness = skink_light_decode(level);
        skink_vertex_light lamp = skink_light_from_brightness(brightness, brightness, 34);
        ASSERT_BYTES(lamp.custom0, brightness, brightness, 34, 255);
        ASSERT_BYTES(lamp.custom2, 255, 17 * level, 0, 0);
        skink_vertex_light sky = skink_light_from_brightness(0, brightness, 34);
        ASSERT_BYTES(sky.custom2, 255, 0, 17 * level, 0);
    }
    skink_vertex_light neutral = skink_light_neutral();
    ASSERT_BYTES(neutral.custom0, 0, 255, 255, 255);
    ASSERT_BYTES(neutral.custom2, 255, 0, 255, 0);
}

START_TEST(traits_follow_the_definition) {
    for (skink_drawtype drawtype = 0; drawtype < SKINK_DRAW_COUNT; drawtype++) {
        skink_node node = {.drawtype = drawtype};
        bool solid = drawtype == SKINK_DRAW_NORMAL || drawtype == SKINK_DRAW_PLANTLIKE_ROOTED;
        ck_assert(skink_node_light_traits(&node, false).solid == solid);
        ck_assert(skink_node_light_traits(&node, true).solid ==
                  (solid || drawtype == SKINK_DRAW_ALLFACES_OPTIONAL));
    }
    skink_node torch = {
        .paramtype = SKINK_PARAM_LIGHT, .light_source = 200, .sunlight_propagates = true};
    skink_light_traits traits = skink_node_light_traits(&torch, false);
    ck_assert(traits.lit && traits.sunlight_propagates && !traits.absent);
    ck_assert_int_eq(traits.light_source, SKINK_MAX_LIGHT_SOURCE);
    traits = skink_node_light_traits(&(skink_node){.name = "ignore"}, false);
    ck_assert(traits.absent && !traits.solid && !traits.lit);
}

static bool is_at(grid_point node, int x, int y, int z) {
    return node.x == x && node.y == y && node.z == z;
}

static uint16_t torch_in_the_open(grid_point node) {
    return node.y < 0 ? STONE : is_at(node, 0, 0, 0) ? TORCH : AIR;
}

static uint16_t torch_in_a_cave(grid_point node) {
    return node.y > 8 ? STONE : torch_in_the_open(node);
}

// The four nodes over this vertex have the torch's levels 12, 11, 11 and 10.
static const double beside_the_torch[] = {0.5, -0.5, 0.5};

START_TEST(a_vertex_has_the_mean_of_the_lit_nodes_around_it) {
    skink_vertex_light light = sample_once(torch_in_the_open, beside_the_torch, up);
    ASSERT_BYTES(light.custom0, (196 + 181 + 181 + 168) / 4, 255, 255, 255);
    ASSERT_BYTES(light.custom2, 255, 11 * 17, 255, 255);
}

START_TEST(a_lamp_in_the_day_bank_is_not_sky) {
    skink_vertex_light light = sample_once(torch_in_a_cave, beside_the_torch, up);
    ASSERT_BYTES(light.custom0, 181, 181, 255, 255);
    ASSERT_BYTES(light.custom2, 255, 11 * 17, 0, 255);
}

START_TEST(a_nodes_centre_has_its_own_light) {
    skink_vertex_light light = sample_once(torch_in_a_cave, (double[]){0, -0.25, 0}, up);
    ck_assert_int_eq(light.custom0[SKINK_LIGHT_BLOCK], 196);
}

// The vertex at (4 * n + 0.5, -0.5, 0.5) has n solids in front of it.
static uint16_t steps_of_corner(grid_point node) {
    bool in_square = node.y == 0 && node.x >= 0 && node.x % 4 < 2 && (node.z == 0 || node.z == 1);
    return node.y < 0 || (in_square && node.x % 4 * 2 + node.z < node.x / 4) ? STONE : AIR;
}

START_TEST(the_corner_term_counts_the_solids_in_front) {
    static const double terms[] = {1, 0.75, 0.58, 0.45};
    for (int solids = 0; solids < 4; solids++) {
        const double point[] = {4 * solids + 0.5, -0.5, 0.5};
        skink_vertex_light light = sample_once(steps_of_corner, point, up);
        ck_assert_int_eq(light.custom2[SKINK_LEVELS_CORNER], lround(255 * terms[solids]));
        // Each solid takes a quarter of the sky before the term is applied.
        ck_assert_int_le(light.custom0[SKINK_LIGHT_OCCLUSION],
                         lround(255 * terms[solids] * (4 - solids) / 4));
        light = sample_once(steps_of_corner, point, (float[]){0.2F, 1, 0});
        ck_assert_int_eq(light.custom2[SKINK_LEVELS_CORNER], 255);
    }
}

static uint16_t buried_lamp(grid_point node) {
    return is_at(node, 0, 0, 0) ? LAMP : STONE;
}

START_TEST(an_enclosed_vertex_has_only_the_glow_of_its_node) {
    skink_vertex_light dark = sample_once(buried_lamp, (double[]){0.5, 0.5, 0.5}, up);
    ASSERT_BYTES(dark.custom0, 0, 0, 0, 255);
    for (int side = -1; side <= 1; side += 2) {
        skink_vertex_light glow = sample_once(buried_lamp, (double[]){side * 0.5, -0.5, 0.5}, up);
        ASSERT_BYTES(glow.custom0, 234, 0, 0, 255);
        ASSERT_BYTES(glow.custom2, 115, 14 * 17, 0, 255);
    }
    // Light is taken 0.05 along the normal, which here is where eight nodes meet.
    skink_vertex_light touching = sample_once(buried_lamp, (double[]){0.5, 0.45, 0.5}, up);
    ASSERT_BYTES(touching.custom0, 234, 0, 0, 255);
}

START_TEST(the_unknown_is_neutral) {
    static const double points[][3] = {{0.5, 15.5, 0.5}, {40, 0, 0}, {1e300, 0, 0}, {0, NAN, 0}};
    for (size_t i = 0; i < COUNT_OF(points); i++) {
        assert_same_light(sample_once(buried_lamp, points[i], up), skink_light_neutral(),
                          points[i]);
    }
    skink_sampler *unloaded = sampler_for(&made_traits);
    assert_same_light(skink_sampler_at(unloaded, points[0], up), skink_light_neutral(), points[0]);
    const double lowest[] = {-0.5, -0.5, -0.5};
    assert_same_light(skink_sampler_at(unloaded, lowest, up), skink_light_neutral(), lowest);
    skink_sampler_free(unloaded);
}

START_TEST(the_unknown_does_not_light_a_cave) {
    skink_vertex_light light = sample_once(torch_in_a_cave, (double[]){15.5, -0.5, 15.5}, up);
    ASSERT_BYTES(light.custom0, 0, 0, 255, 255);
}

START_TEST(a_content_without_traits_is_a_dark_solid) {
    static skink_voxel voxels[SKINK_BLOCK_VOXELS];
    memset(voxels, 0xFF, sizeof voxels);
    skink_sampler *sampler = sampler_for(&made_traits);
    skink_sampler_load(sampler,
                       &(skink_neighbourhood){.blocks[SKINK_NEIGHBOURHOOD_CENTRE] = voxels});
    skink_vertex_light light = skink_sampler_at(sampler, (double[]){7.5, 7.5, 7.5}, up);
    ASSERT_BYTES(light.custom0, 0, 0, 0, 255);
    skink_sampler_free(sampler);
}

static uint16_t jumble(grid_point node) {
    static const uint16_t contents[] = {AIR, TORCH, STONE, STONE, STONE, LAMP, ICE, IGNORE, IGNORE};
    return contents[scatter(node, 5) % COUNT_OF(contents)];
}

START_TEST(a_blocks_corners_have_the_plain_bytes) {
    grid_box far_out = {{30960, -16, -30992}, {30991, 15, -30961}};
    light_scene scene = make_light_scene(far_out, rough_terrain);
    grid_box blocks = blocks_of_nodes(far_out);
    ck_assert_uint_gt(assert_corners_are_plain(&scene, blocks, 1), 10000);
    for (int divisions = 2; divisions <= 3; divisions++) {
        ck_assert_uint_gt(
            assert_corners_are_plain(&scene, (grid_box){blocks.max, blocks.max}, divisions), 1000);
    }
    light_scene_free(&scene);
    scene = make_light_scene(two_blocks_across, jumble);
    ck_assert_uint_gt(assert_corners_are_plain(&scene, (grid_box){0}, 1), 10000);
    light_scene_free(&scene);
}

// The plain sampler knows nothing of blocks, so agreeing with it from each leaves no seam.
START_TEST(any_point_has_the_plain_bytes_from_each_block_near_it) {
    light_scene scene = make_light_scene((grid_box){{-32, -16, -32}, {31, 31, 31}}, rough_terrain);
    plain_fan *fan = make_plain_fan(1);
    skink_sampler *sampler = sampler_for(&scene.traits);
    grid_box blocks = blocks_of_nodes(two_blocks_across);
    FOR_EACH_POINT (block, blocks) {
        load_block(sampler, &scene, block);
        for (int trial = 0; trial < 3000; trial++) {
            static const double steps[] = {2, 16, 1000};
            double point[3];
            float normal[3];
            for (int axis = 0; axis < 3; axis++) {
                double place = scatter((grid_point){trial, axis}, 6) / 0x1p32 * 18 - 9;
                point[axis] = floor(place * steps[trial % 3]) / steps[trial % 3] - 0.5;
                normal[axis] =
                    trial % 5 > 0 ? face_normals[trial / 3 % 6][axis] : (float)sin(place);
            }
            assert_same_light(skink_sampler_at(sampler, point, normal),
                              plain_sample(fan, &scene, point, normal), point);
        }
    }
    skink_sampler_free(sampler);
    free(fan);
    light_scene_free(&scene);
}

// A room around a torch, with a pillar in the middle of each wall.
static uint16_t symmetric_room(grid_point node) {
    int x = abs(node.x);
    int y = abs(node.y);
    int z = abs(node.z);
    bool is_pillar = x + y + z >= 3 && x * y + y * z + z * x == 0;
    return x > 4 || y > 4 || z > 4 || is_pillar ? STONE : x + y + z == 0 ? TORCH : AIR;
}

START_TEST(the_six_walls_of_a_room_agree) {
    light_scene scene = make_light_scene(two_blocks_across, symmetric_room);
    skink_sampler *sampler = sampler_for(&scene.traits);
    load_block(sampler, &scene, (grid_point){0});
    for (int place = 0; place < 100; place++) {
        int row = place / 10;
        const double on_floor[] = {place % 10 / 2.0, -4.5, row / 2.0};
        skink_vertex_light expected = skink_sampler_at(sampler, on_floor, up);
        for (int symmetry = 0; symmetry < 48; symmetry++) {
            double point[3];
            float normal[3];
            for (int axis = 0; axis < 3; axis++) {
                int turned = (axis * (symmetry / 24 + 1) + symmetry / 8) % 3;
                float sign = symmetry >> axis & 1 ? -1 : 1;
                point[turned] = sign * on_floor[axis];
                normal[turned] = sign * up[axis];
            }
            assert_same_light(skink_sampler_at(sampler, point, normal), expected, point);
        }
    }
    skink_sampler_free(sampler);
    light_scene_free(&scene);
}

// The tests above show that the bytes are right. This one shows that every compiler gives the same.
START_TEST(the_bytes_do_not_depend_on_the_build) {
    light_scene scene = make_light_scene(two_blocks_across, rough_terrain);
    skink_sampler *sampler = sampler_for(&scene.traits);
    load_block(sampler, &scene, (grid_point){0});
    uint32_t hash = 0;
    grid_box steps = {{0, 0, 0}, {19, 19, 19}};
    FOR_EACH_POINT (step, steps) {
        const double point[] = {step.x * 0.7, step.y * 0.7, step.z * 0.7};
        const float normal[] = {(float)(step.y % 3 - 1), (float)(step.z % 5 - 2),
                                (float)(step.x % 2)};
        skink_vertex_light light = skink_sampler_at(sampler, point, normal);
        for (int i = 0; i < 4; i++) {
            hash = scatter((grid_point){light.custom0[i], light.custom2[i]}, hash);
        }
    }
    ck_assert_uint_eq(hash, 3895119032U);
    skink_sampler_free(sampler);
    light_scene_free(&scene);
}

static void create_sampler(const skink_host *host) {
    static const skink_voxel voxels[SKINK_BLOCK_VOXELS] = {{AIR, 0x5A}, {STONE}};
    skink_sampler *sampler = NULL;
    SWEPT_INTO(&sampler, skink_sampler_create, host, &made_traits, NULL);
    if (sweep_goes_on()) {
        skink_neighbourhood map = {.blocks[SKINK_NEIGHBOURHOOD_CENTRE] = voxels};
        skink_sampler_load(sampler, &map);
        skink_vertex_light light = skink_sampler_at(sampler, beside_the_torch, up);
        SWEEP_RECORD(light);
    }
    skink_sampler_free(sampler);
}

START_TEST(creation_fails_cleanly) {
    sweep_allocations(create_sampler);
    skink_sampler *sampler = NULL;
    ck_assert_int_eq(
        skink_sampler_create(NULL, &(skink_light_table){NULL, 1}, NULL, &sampler, NULL),
        SKINK_ERROR_ARGUMENT);
    ck_assert_int_eq(
        skink_sampler_create(NULL, &made_traits, &(skink_sampler_options){{25}}, &sampler, NULL),
        SKINK_ERROR_ARGUMENT);
    ck_assert_ptr_null(sampler);
}

START_TEST(a_brightness_between_two_levels_lies_straight_between_them) {
    for (uint32_t level = 0; level < SKINK_SUN_LEVEL; level++) {
        const int low = skink_light_decode(level);
        const int high = skink_light_decode(level + 1);
        for (int brightness = low; brightness < high; brightness++) {
            skink_vertex_light light = skink_light_from_brightness((uint8_t)brightness, 0, 0);
            ck_assert_int_eq(light.custom2[SKINK_LEVELS_BLOCK],
                             17 * level + lround(17.0 * (brightness - low) / (high - low)));
        }
    }
}

START_TEST(a_normal_without_a_direction_is_lit_as_if_it_pointed_up) {
    const double point[] = {0.5, -0.5, 0.25};
    assert_same_light(sample_once(jumble, point, (float[3]){0}), sample_once(jumble, point, up),
                      point);
}

START_TEST(a_node_that_is_neither_lit_nor_solid_is_dark_and_open) {
    static const skink_voxel voxels[SKINK_BLOCK_VOXELS];
    skink_sampler *sampler = sampler_for(&(skink_light_table){&(skink_light_traits){0}, 1});
    skink_sampler_load(sampler,
                       &(skink_neighbourhood){.blocks[SKINK_NEIGHBOURHOOD_CENTRE] = voxels});
    skink_vertex_light light = skink_sampler_at(sampler, (double[]){7.5, 7.5, 7.5}, up);
    ASSERT_BYTES(light.custom0, 0, 0, 255, 255);
    skink_sampler_free(sampler);
}

static const grid_box neighbourhood = {{-16, -16, -16}, {31, 31, 31}};

// Along each axis, through the centre block and out of the neighbourhood at both ends.
START_TEST(the_map_is_unknown_from_the_edge_of_the_neighbourhood_on) {
    light_scene scene = make_light_scene(neighbourhood, jumble);
    plain_fan *fan = make_plain_fan(1);
    skink_sampler *sampler = sampler_for(&scene.traits);
    load_block(sampler, &scene, (grid_point){0});
    for (int step = 0; step < 6 * 2 * 140; step++) {
        const div_t place = div(step, 6);
        double point[] = {3.5, 6.5, 9.5};
        point[place.rem / 2] = place.quot / 2.0 - 70;
        const float *normal = face_normals[step % 7 % 6];
        assert_same_light(skink_sampler_at(sampler, point, normal),
                          plain_sample(fan, &scene, point, normal), point);
    }
    skink_sampler_free(sampler);
    free(fan);
    light_scene_free(&scene);
}

static void assert_corners_are_as_points(skink_sampler *sampler, const skink_face_masks *faces) {
    const skink_corner_lights *corners = skink_sampler_corners(sampler, faces);
    face_vertex_list vertices = vertices_of_faces(faces, (grid_point){0});
    for (const face_vertex *v = vertices.items; v < vertices.items + vertices.count; v++) {
        assert_same_light(corners->at[v->face][v->corner[2]][v->corner[1]][v->corner[0]],
                          skink_sampler_at(sampler, v->point, face_normals[v->face]), v->point);
    }
    free(vertices.items);
}

// No other face then lights a corner for it.
START_TEST(a_lone_face_has_all_four_corners_lit_with_or_without_the_trace) {
    light_scene scene = make_light_scene(two_blocks_across, jumble);
    for (int untraced = 0; untraced < 2; untraced++) {
        skink_sampler *sampler = NULL;
        const skink_sampler_options options = {.untraced = untraced};
        ck_assert(!skink_sampler_create(NULL, &scene.traits, &options, &sampler, NULL));
        load_block(sampler, &scene, (grid_point){0});
        for (int i = 0; i < SKINK_BLOCK_SIDE; i++) {
            skink_face_masks faces = {0};
            for (int face = 0; face < SKINK_FACE_COUNT; face++) {
                faces.rows[face][i][(i * 7 + face) % 16] = (uint16_t)(1 << (i * 5 + face) % 16);
            }
            assert_corners_are_as_points(sampler, &faces);
        }
        skink_sampler_free(sampler);
    }
    light_scene_free(&scene);
}

START_TEST(the_faces_of_a_blocks_first_and_last_slice_may_all_be_asked_for) {
    light_scene scene = make_light_scene(two_blocks_across, rough_terrain);
    skink_sampler *sampler = sampler_for(&scene.traits);
    load_block(sampler, &scene, (grid_point){0});
    skink_face_masks faces = {0};
    for (int i = 0; i < 2 * SKINK_FACE_COUNT; i++) {
        memset(faces.rows[i / 2][i % 2 * (SKINK_BLOCK_SIDE - 1)], 0xFF, sizeof **faces.rows);
    }
    assert_corners_are_as_points(sampler, &faces);
    skink_sampler_free(sampler);
    light_scene_free(&scene);
}

// At `steps` places a node along each axis, from `margin` nodes before the block to as many after.
static void assert_batch_is_as_points(skink_sampler *sampler, size_t count, uint32_t steps,
                                      uint32_t margin) {
    float *points = allocate(3 * count, sizeof *points);
    skink_vertex_light *lights = allocate(count, sizeof *lights);
    for (size_t i = 0; i < 3 * count; i++) {
        uint32_t step = scatter((grid_point){(int32_t)i}, 7) % ((16 + 2 * margin) * steps);
        points[i] = (float)step / (float)steps - (float)margin;
    }
    skink_sampler_begin(sampler, points, count, up, lights);
    ck_assert_uint_le(sampler->queue.trace_count, MAX_QUEUED_TRACES);
    skink_sampler_finish(sampler);
    for (size_t i = 0; i < count; i++) {
        const double point[] = {points[3 * i], points[3 * i + 1], points[3 * i + 2]};
        assert_same_light(lights[i], skink_sampler_at(sampler, point, up), point);
    }
    free(points);
    free(lights);
}

START_TEST(a_batch_of_any_size_has_the_bytes_of_its_points) {
    light_scene scene = make_light_scene(two_blocks_across, rough_terrain);
    skink_sampler *sampler = sampler_for(&scene.traits);
    load_block(sampler, &scene, (grid_point){0});
    assert_batch_is_as_points(sampler, MAX_QUEUED_TRACES + 1, 1, 0);
    assert_batch_is_as_points(sampler, 6 * MAX_QUEUED_SHAPES, 8, 3);
    assert_batch_is_as_points(sampler, 200, 1, 60);
    skink_sampler_free(sampler);
    light_scene_free(&scene);
}

START_TEST(shapes_that_collide_in_the_queues_last_slot_go_on_from_its_first) {
    skink_sampler *sampler = sampler_for(&made_traits);
    const uint32_t last = COUNT_OF(sampler->queue.slots) - 1;
    trace_shape shape = 0;
    for (int i = 0; i < 2; i++) {
        while (shape_hash(++shape, QUEUE_SLOT_BITS) != last) {
        }
        uint32_t slot = skink_queue_lists(&sampler->queue, sampler->tracer, shape)->slot;
        ck_assert_uint_eq(slot, i == 0 ? last : 0);
    }
    skink_sampler_free(sampler);
}

TEST_SUITE(the_curve_is_luantis, brightness_works_back_to_levels, traits_follow_the_definition,
           a_vertex_has_the_mean_of_the_lit_nodes_around_it, a_lamp_in_the_day_bank_is_not_sky,
           a_nodes_centre_has_its_own_light, the_corner_term_counts_the_solids_in_front,
           an_enclosed_vertex_has_only_the_glow_of_its_node, the_unknown_is_neutral,
           the_unknown_does_not_light_a_cave, a_content_without_traits_is_a_dark_solid,
           a_blocks_corners_have_the_plain_bytes,
           any_point_has_the_plain_bytes_from_each_block_near_it, the_six_walls_of_a_room_agree,
           the_bytes_do_not_depend_on_the_build, creation_fails_cleanly,
           a_brightness_between_two_levels_lies_straight_between_them,
           a_normal_without_a_direction_is_lit_as_if_it_pointed_up,
           a_node_that_is_neither_lit_nor_solid_is_dark_and_open,
           the_map_is_unknown_from_the_edge_of_the_neighbourhood_on,
           a_lone_face_has_all_four_corners_lit_with_or_without_the_trace,
           the_faces_of_a_blocks_first_and_last_slice_may_all_be_asked_for,
           a_batch_of_any_size_has_the_bytes_of_its_points,
           shapes_that_collide_in_the_queues_last_slot_go_on_from_its_first)
