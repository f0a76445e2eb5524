#include "scene/world_scene.h"
#include "unit/suite.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>

enum {
    INDICES_A_FACE = 6
};

#define NODES_JSON                                                                                 \
    "{\"nodes\": {\"t:stone\": {\"tiles\": [\"[fill:1x1:grey\"]},"                                 \
    "\"t:lamp\": {\"tiles\": [\"[fill:1x1:white\"], \"paramtype\": \"light\","                     \
    " \"light_source\": 12},"                                                                      \
    "\"t:glass\": {\"tiles\": [\"[fill:1x1:#fff8\"], \"drawtype\": \"glasslike\","                 \
    " \"paramtype\": \"light\", \"use_texture_alpha\": \"blend\"}}}"

static const region_shape everything = {{{-999, -999, -999}, {999, 999, 999}}};

static grid_box one_node(int32_t x, int32_t y, int32_t z) {
    return (grid_box){{x, y, z}, {x, y, z}};
}

static void add_layout(node_layout *layout, region_shape shape, scene *drawn) {
    failure why = {0};
    node_dump nodes;
    cJSON *json = cJSON_Parse(NODES_JSON);
    ck_assert_msg(node_dump_read_json(json, &nodes, &why), "%s", why.message);
    settings values = default_settings(LOOK_GOANNA);
    world_scene_desc desc = {blocks_of_layout(layout), shape, &nodes,
                             media_open(&(media_sources){0}, &why), &values};
    ck_assert_msg(add_world_to_scene(&desc, drawn, &why), "%s", why.message);
    media_close(desc.media);
    node_dump_free(&nodes);
    cJSON_Delete(json);
}

static size_t count_faces(node_layout *layout, region_shape shape) {
    scene drawn = {0};
    add_layout(layout, shape, &drawn);
    size_t indices = 0;
    for (size_t i = 0; i < drawn.surfaces.count; i++) {
        indices += drawn.surfaces.items[i].mesh.index_count;
    }
    scene_free(&drawn);
    return indices / INDICES_A_FACE;
}

START_TEST(a_shape_selects_blocks_or_cuts_out_nodes) {
    node_layout bar = {0};
    place_nodes(&bar, (grid_box){{0, 0, 0}, {47, 0, 0}}, "t:stone", 0);
    grid_box part = {{16, 0, 0}, {20, 0, 0}};
    ck_assert_uint_eq(count_faces(&bar, everything), 48 * 4 + 2);
    ck_assert_uint_eq(count_faces(&bar, (region_shape){part}), 16 * 4);
    ck_assert_uint_eq(count_faces(&bar, (region_shape){part, .is_cut_out = true}), 5 * 4 + 2);
    region_shape near = {everything.box, .range = 15};
    ck_assert_uint_eq(count_faces(&bar, near), 16 * 4 + 1);
    near.range = 16;
    ck_assert_uint_eq(count_faces(&bar, near), 32 * 4 + 1);
    node_layout_free(&bar);
}

// The light of the first upward-facing vertex at a height, in Luanti's axes.
static const uint8_t *light_on_floor(const scene *drawn, float y) {
    const skink_surface *mesh = &drawn->surfaces.items[0].mesh;
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        if (mesh->normals[3 * i + 1] == 1 &&
            mesh->positions[3 * i + 1] + (float)drawn->origin[1] == y) {
            return &mesh->custom0[4 * i];
        }
    }
    ck_abort_msg("no floor at %g", y);
    return NULL;
}

START_TEST(placed_nodes_are_lit_by_the_sun_and_their_lamps) {
    node_layout hut = {0};
    place_nodes(&hut, (grid_box){{1, 101, 1}, {5, 105, 5}}, "t:stone", 0);
    place_nodes(&hut, (grid_box){{2, 102, 2}, {4, 104, 4}}, "air", 0);
    scene dark = {.origin = {0, 100, 0}};
    add_layout(&hut, everything, &dark);
    ck_assert_uint_eq(light_on_floor(&dark, 105.5F)[SKINK_LIGHT_SKY], UINT8_MAX);
    ck_assert_uint_eq(light_on_floor(&dark, 101.5F)[SKINK_LIGHT_SKY], 0);
    ck_assert_uint_eq(dark.lamps.count, 0);

    place_nodes(&hut, one_node(3, 104, 3), "t:lamp", 0);
    scene lit = {.origin = {0, 100, 0}};
    add_layout(&hut, everything, &lit);
    ck_assert_uint_gt(light_on_floor(&lit, 101.5F)[SKINK_LIGHT_BLOCK], 0);
    ck_assert_uint_eq(light_on_floor(&lit, 105.5F)[SKINK_LIGHT_BLOCK], 0);
    ck_assert_uint_eq(lit.lamps.count, 1);
    ck_assert(same_vector(lit.lamps.items[0].position, (vector){3, 104, 3}));
    ck_assert_double_eq(lit.lamps.items[0].level, 12);
    ck_assert(!lit.surfaces.items[0].style.holds_lamp && lit.surfaces.items[1].style.holds_lamp);
    scene_free(&dark);
    scene_free(&lit);
    node_layout_free(&hut);
}

START_TEST(a_scene_keeps_what_it_had) {
    scene drawn = {0};
    const char *const names[] = {"t:stone", "t:glass"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        node_layout layout = {0};
        place_nodes(&layout, one_node(0, 0, 0), names[i], 0);
        add_layout(&layout, everything, &drawn);
        node_layout_free(&layout);
        ck_assert_uint_eq(drawn.layers.count, i + 1);
        ck_assert_float_eq(drawn.surfaces.items[i].mesh.uv2s[0], (float)i);
    }
    ck_assert_int_eq(drawn.surfaces.items[0].style.coverage, COVERAGE_OPAQUE);
    ck_assert_int_eq(drawn.surfaces.items[1].style.coverage, COVERAGE_BLENDED);
    scene_free(&drawn);
}

static void assert_same_surface(const skink_surface *a, const skink_surface *b) {
    size_t vertices = a->vertex_count;
    ck_assert_uint_eq(vertices, b->vertex_count);
    ck_assert_uint_eq(a->index_count, b->index_count);
    ck_assert_mem_eq(a->positions, b->positions, 3 * vertices * sizeof(float));
    ck_assert_mem_eq(a->uv2s, b->uv2s, 2 * vertices * sizeof(float));
    ck_assert_mem_eq(a->custom0, b->custom0, 4 * vertices);
    ck_assert_mem_eq(a->indices, b->indices, a->index_count * sizeof(uint32_t));
}

START_TEST(one_core_makes_the_same_scene_as_all) {
    node_layout layout = {0};
    for (int32_t i = 0; i < 2000; i++) {
        place_nodes(&layout, one_node(i * 37 % 101, i * 11 % 23, i * 53 % 97),
                    i % 3 ? "t:stone" : "t:glass", 0);
    }
    scene on_all = {0};
    add_layout(&layout, everything, &on_all);
    cpu_set_t one_core;
    CPU_ZERO(&one_core);
    CPU_SET(sched_getcpu(), &one_core);
    ck_assert_int_eq(sched_setaffinity(0, sizeof one_core, &one_core), 0);
    scene on_one = {0};
    add_layout(&layout, everything, &on_one);
    ck_assert_uint_gt(on_all.surfaces.count, 4);
    ck_assert_uint_eq(on_all.surfaces.count, on_one.surfaces.count);
    for (size_t i = 0; i < on_all.surfaces.count; i++) {
        assert_same_surface(&on_all.surfaces.items[i].mesh, &on_one.surfaces.items[i].mesh);
    }
    scene_free(&on_all);
    scene_free(&on_one);
    node_layout_free(&layout);
}

START_TEST(too_many_blocks_are_refused) {
    node_layout layout = {0};
    place_nodes(&layout, whole_map, "t:stone", 0);
    block_source source = blocks_of_layout(&layout);
    block_list blocks = {0};
    failure why;
    ck_assert(!source.list(source.owner, whole_map, &blocks, &why));
    ck_assert_ptr_nonnull(strstr(why.message, "limit of 65536"));
    node_layout_free(&layout);
}

TEST_SUITE(a_shape_selects_blocks_or_cuts_out_nodes,
           placed_nodes_are_lit_by_the_sun_and_their_lamps, a_scene_keeps_what_it_had,
           one_core_makes_the_same_scene_as_all, too_many_blocks_are_refused)
