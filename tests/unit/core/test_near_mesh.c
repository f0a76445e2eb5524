// What holds of a mesh whatever the drawtype: its materials, attributes, spaces and memory.
#include "support/made_images.h"
#include "support/stage.h"
#include "support/sweep.h"
#include "unit/suite.h"

#include <string.h>

#define H 0.5F

static void assert_tint(const char *tile, const uint8_t *expected) {
    sighting at = first_showing(tile);
    ck_assert_mem_eq(&at.surface->colors[4 * at.vertex], expected, 4);
}

START_TEST(tint_comes_from_the_tile_or_else_the_palette_or_else_the_node) {
    const skink_tint brown = {true, {90, 60, 30, 7}};
    SET_STAGE({"m:a", TILES({"a.png"}, {"own.png", .color = brown}), PARAM2(COLOR),
               .palette = "palette.png"},
              {"m:b", TILES({"b.png"}), .palette = "palette.png", .color = {true, {1, 2, 3, 4}}});
    // Three colours take 85 values each, and leave the last one white.
    static const uint8_t cases[][5] = {{84, 255, 0, 0, 255},
                                       {85, 0, 255, 0, 255},
                                       {254, 0, 0, 255, 255},
                                       {255, 255, 255, 255, 255}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        show_alone(1, cases[i][0]);
        assert_tint("a.png", &cases[i][1]);
        assert_tint("own.png", TEXEL(90, 60, 30, 255));
    }
    show_alone(2, 100);
    assert_tint("b.png", TEXEL(1, 2, 3, 255));
}

START_TEST(an_overlay_repeats_its_base_exactly_and_comes_after_it) {
    SET_STAGE({"m:grass", TILES({"holes.png"}),
               OVERLAYS({"blades.png", .color = {true, {0, 200, 0}}}),
               .alpha_mode = SKINK_ALPHA_CLIP, PARAM2(FACEDIR)});
    uint64_t seed = 1;
    for (int i = 0; i < 400; i++) {
        put(i % 10 - 5, i / 100, i / 10 % 10 - 5, (uint16_t)seeded_below(&seed, 2), (uint8_t)i);
    }
    mesh_stage();
    ck_assert_uint_eq(stage.mesh.surface_count, 2);
    const skink_surface *base = &stage.mesh.surfaces[0].surface;
    const skink_surface *over = &stage.mesh.surfaces[1].surface;
    ck_assert(first_showing("blades.png").surface == over);
    ck_assert(stage.mesh.surfaces[1].material.is_overlay);
    ck_assert_int_eq(stage.mesh.surfaces[1].material.route, SKINK_ROUTE_CUTOUT);
    ck_assert_uint_eq(over->index_count, base->index_count);
    ck_assert_mem_eq(over->indices, base->indices, base->index_count * sizeof(uint32_t));
    ck_assert_mem_eq(over->positions, base->positions, base->vertex_count * sizeof(vec3));
    ck_assert_mem_eq(over->custom0, base->custom0, base->vertex_count * 4UL);
    assert_tint("holes.png", TEXEL(255, 255, 255, 255));
    assert_tint("blades.png", TEXEL(0, 200, 0, 255));
}

START_TEST(a_light_source_owns_its_faces_and_is_listed_unless_buried) {
    SET_STAGE({"m:stone", TILES({"stone.png"})}, {"m:ore", TILES({"stone.png"}), .light_source = 3},
              {"m:glow", DRAWN_AS(AIRLIKE), .light_source = 200},
              {"m:lava", TILES({"lava.png"}), DRAWN_AS(LIQUID), .light_source = 13});
    stage.map.position[2] = -2;
    for (int i = 0; i < 45; i++) {
        put(i % 5 - 2, i / 15 - 1, i / 5 % 3 - 1, 1, 0);
    }
    put(-1, 0, 0, 2, 0);
    put(1, 0, 0, 4, 0);
    put(0, 3, 0, 2, 0);
    put(0, 5, 0, 3, 0);
    put(0, 7, 0, 4, 0);
    mesh_stage();
    ck_assert_uint_eq(stage.mesh.light_count, 3);
    const skink_light_source expected[] = {
        {{8, 11, -24}, 2, 3}, {{8, 13, -24}, 3, 14}, {{8, 15, -24}, 4, 13}};
    for (size_t i = 0; i < stage.mesh.light_count; i++) {
        const skink_light_source *light = &stage.mesh.lights[i];
        ck_assert_mem_eq(light->position, expected[i].position, sizeof light->position);
        ck_assert(light->content == expected[i].content && light->level == expected[i].level);
    }
    ck_assert(!stage.mesh.surfaces[0].material.owns_light);
    ck_assert(stage.mesh.surfaces[1].material.owns_light);
    ck_assert_uint_eq(stage.mesh.surfaces[1].surface.vertex_count, 24);
}

START_TEST(a_light_source_of_any_shape_is_listed) {
    SET_STAGE({"m:lava", TILES({"lava.png"}), DRAWN_AS(LIQUID), .light_source = 13},
              {"m:torch", TILES({"a.png"}), DRAWN_AS(TORCHLIKE), .light_source = 12},
              {"m:lamp", TILES({"a.png"}), DRAWN_AS(MESH), .mesh = "wedge", .light_source = 11},
              {"m:glass", TILES({"holes.png"}), DRAWN_AS(GLASSLIKE), .light_source = 1});
    for (uint16_t content = 1; content <= 4; content++) {
        put(2 * content - 5, 0, 0, content, 0);
    }
    mesh_stage();
    ck_assert_uint_eq(stage.mesh.light_count, 4);
}

START_TEST(what_cannot_be_drawn_is_a_placeholder_cube) {
    const skink_node nodes[] = {AIR_NODE,
                                {"m:statue", TILES({"a.png"}), DRAWN_AS(MESH), .mesh = "lost"},
                                {"m:unneeded", TILES({"a.png"}), DRAWN_AS(NODEBOX)},
                                {"m:bare", .color = {true, {0, 0, 0}}}};
    const char *const needed[] = {"m:statue", "m:bare"};
    set_stage((skink_content_desc){NODES(nodes), .needed = needed, .needed_count = 2});
    static const uint16_t contents[] = {1, 2, 3, 4, UINT16_MAX};
    for (size_t i = 0; i < COUNT_OF(contents); i++) {
        show_alone(contents[i], 9);
        ck_assert_uint_eq(quads_showing(""), 6);
        assert_tint("", TEXEL(255, 255, 255, 255));
    }
}

// ---- Every drawtype at once

enum {
    JUMBLE_KINDS = 1 + SKINK_DRAW_COUNT * SKINK_PARAM2_COUNT
};

static const skink_box boxes[] = {{{-H, -H, -H}, {H, 0, 0.25F}},
                                  {{-0.1F, 0, -0.3F}, {0.2F, 0.9F, H}}};
static const skink_tile tiles[] = {{"a.png"},
                                   {"holes.png", .double_sided = true},
                                   {"big.png", .align_style = SKINK_ALIGN_WORLD, .scale = 2}};

// Each drawtype with each paramtype2.
static skink_content_desc jumble_game(void) {
    static skink_node nodes[JUMBLE_KINDS] = {AIR_NODE};
    static skink_node_box shapes[SKINK_BOX_COUNT];
    static const char *const name = "m:thing";
    for (unsigned i = 1; i < JUMBLE_KINDS; i++) {
        skink_node_box *shape = &shapes[i % SKINK_PARAM2_COUNT % SKINK_BOX_COUNT];
        *shape = (skink_node_box){
            (skink_node_box_type)(shape - shapes), {boxes, 2}, .connect = {{boxes, 1}}};
        nodes[i] = (skink_node){name,
                                .drawtype = (i - 1) / SKINK_PARAM2_COUNT,
                                .paramtype = SKINK_PARAM_LIGHT,
                                .paramtype2 = i % SKINK_PARAM2_COUNT,
                                .tiles = {{tiles, 3}, {tiles + 1, i % 4 == 0}, {tiles, 2}},
                                .palette = "palette.png",
                                .mesh = "wedge",
                                .visual_scale = i % 7 ? 1 : 1.3F,
                                .node_box = shape,
                                .connects_to = &name,
                                .connects_to_count = 1,
                                .light_source = i % 11 ? 0 : 9};
    }
    return (skink_content_desc){NODES(nodes)};
}

static void jumble(uint64_t seed) {
    for (int block = 0; block < SKINK_NEIGHBOURHOOD_BLOCKS; block++) {
        for (int i = 0; i < SKINK_BLOCK_VOXELS; i++) {
            uint32_t content = seeded_below(&seed, 2) * seeded_below(&seed, JUMBLE_KINDS + 1);
            stage.voxels[block][i] =
                (skink_voxel){(uint16_t)content, (uint8_t)seeded_below(&seed, 256),
                              (uint8_t)seeded_below(&seed, 256)};
        }
    }
}

static void mesh_block(skink_near_mesher *mesher, skink_block_options options, skink_mesh *mesh) {
    ck_assert_int_eq(skink_near_mesh(mesher, &stage.map, &options, mesh, NULL), SKINK_OK);
}

static void assert_moved_and_mirrored(const skink_surface *from, const skink_surface *to,
                                      vec3 shift, float z_sign) {
    bool fits = from->vertex_count == to->vertex_count;
    for (size_t i = 0; fits && i < from->vertex_count; i++) {
        vec3 moved = vec3_plus(vec3_from(&from->positions[3 * i]), shift);
        fits = is_near(AT(moved.x, moved.y, moved.z * z_sign), vec3_from(&to->positions[3 * i]));
    }
    ck_assert(fits);
    ck_assert_mem_eq(from->custom0, to->custom0, 4UL * from->vertex_count);
}

START_TEST(winding_and_tangents_hold_in_every_space) {
    set_stage(jumble_game());
    stage.map = (skink_neighbourhood){.position = {1900, -3, -1900}};
    empty_stage();
    for (unsigned i = 0; i < 8; i++) {
        jumble(i);
        mesh_stage();
        skink_mesh_space space = {{30400, 0, -30400}, i & 1, i & 2};
        skink_mesh mesh = {0};
        mesh_block(stage.mesher, (skink_block_options){space}, &mesh);
        assert_consistent(&mesh, &space);
        ck_assert_uint_eq(mesh.surface_count, stage.mesh.surface_count);
        for (size_t part = 0; part < mesh.surface_count; part++) {
            assert_moved_and_mirrored(&stage.mesh.surfaces[part].surface,
                                      &mesh.surfaces[part].surface, AT(8, -40, 8),
                                      space.left_handed ? 1 : -1);
        }
        skink_mesh_free(NULL, &mesh);
    }
}

START_TEST(surfaces_come_in_drawing_order_with_one_for_each_material) {
    set_stage(jumble_game());
    jumble(1);
    mesh_stage();
    ck_assert_uint_gt(stage.mesh.surface_count, 8);
    int last = -1;
    for (size_t i = 0; i < stage.mesh.surface_count; i++) {
        const skink_material *m = &stage.mesh.surfaces[i].material;
        int rank = m->is_overlay * 1000 + (int)m->route * 4 + m->double_sided * 2 + m->owns_light;
        ck_assert_int_gt(rank, last);
        last = rank;
    }
}

static uint64_t hash_words(uint64_t hash, const void *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t word = 0;
        memcpy(&word, (const char *)words + i * sizeof word, sizeof word);
        hash = (hash ^ word) * UINT64_C(0x100000001B3);
    }
    return hash;
}

// The value has no meaning, except that every compiler and optimisation level must give it.
START_TEST(geometry_has_the_same_bits_everywhere) {
    set_stage(jumble_game());
    jumble(2);
    mesh_stage();
    uint64_t hash = 0;
    for (size_t i = 0; i < stage.mesh.surface_count; i++) {
        const skink_surface *surface = &stage.mesh.surfaces[i].surface;
        hash = hash_words(hash, surface->positions, 3UL * surface->vertex_count);
        hash = hash_words(hash, surface->normals, 3UL * surface->vertex_count);
        hash = hash_words(hash, surface->tangents, 4UL * surface->vertex_count);
        hash = hash_words(hash, surface->uvs, 2UL * surface->vertex_count);
    }
    ck_assert_uint_eq(hash, UINT64_C(0x2496696B5DBC254B));
}

START_TEST(an_unlit_mesher_writes_neutral_light_and_the_block_id) {
    const skink_node nodes[] = {
        AIR_NODE, {"m:stone", TILES({"a.png"})}, {"m:wood", TILES({"b.png"})}};
    const skink_block_mapping map[] = {{"a.png", "stone"}, {"b.png", "oak_planks"}};
    set_stage((skink_content_desc){NODES(nodes), .mappings = map, .mapping_count = 2});
    skink_near_mesher *mesher = NULL;
    skink_near_options unlit = {.unlit = true};
    ck_assert_int_eq(skink_near_mesher_create(NULL, stage.game.content, &unlit, &mesher, NULL),
                     SKINK_OK);
    put(0, 0, 0, 1, 0);
    put(1, 1, 0, 2, 0);
    mesh_block(mesher, (skink_block_options){0}, &stage.mesh);
    sighting wood = first_showing("b.png");
    uint32_t block_id = (uint32_t)wood.surface->uv2s[2 * wood.vertex + 1];
    ck_assert_str_eq(skink_material_table_block(skink_content_table(stage.game.content), block_id),
                     "oak_planks");
    const skink_vertex_light neutral = skink_light_neutral();
    for (size_t i = 0; i < wood.surface->vertex_count; i++) {
        ck_assert_mem_eq(&wood.surface->custom0[4 * i], neutral.custom0, 4);
        ck_assert_mem_eq(&wood.surface->custom2[4 * i], neutral.custom2, 4);
    }
    skink_near_mesher_free(mesher);
}

START_TEST(a_mesh_gathers_blocks_and_a_replaced_one_is_as_good_as_new) {
    set_stage(jumble_game());
    skink_mesh reused = {0};
    size_t vertices = 0;
    size_t lights = 0;
    for (unsigned i = 0; i < 3; i++) {
        jumble(i);
        mesh_block(stage.mesher, (skink_block_options){0}, &stage.mesh);
        vertices += vertices_showing(NULL);
        lights += stage.mesh.light_count;
        ck_assert_int_eq(skink_mesh_add(NULL, &stage.mesh, &reused, NULL), SKINK_OK);
    }
    ck_assert_int_eq(skink_mesh_add(NULL, &reused, &reused, NULL), SKINK_ERROR_ARGUMENT);
    assert_consistent(&reused, &(skink_mesh_space){0});
    for (size_t i = 0; i < reused.surface_count; i++) {
        vertices -= reused.surfaces[i].surface.vertex_count;
    }
    ck_assert(vertices == 0 && reused.light_count == lights);
    empty_stage();
    put(0, 0, 0, JUMBLE_KINDS - 1, 0);
    skink_mesh fresh = {0};
    mesh_block(stage.mesher, (skink_block_options){0}, &reused);
    mesh_block(stage.mesher, (skink_block_options){0}, &fresh);
    ck_assert(fresh.surface_count > 0 && meshes_match(&reused, &fresh));
    skink_mesh_free(NULL, &reused);
    skink_mesh_free(NULL, &fresh);
}

static skink_mesh after_blocks[3];

// A corner of the jumble, and then a little more of it.
static void set_scraps(int block) {
    empty_stage();
    for (int i = 0; i < 40 + 200 * block; i++) {
        put(i % 16 - 8, i / 16 - 8, 0, (uint16_t)(i * 7 % JUMBLE_KINDS), (uint8_t)i);
    }
}

typedef struct node_position {
    int32_t at[3];
} node_position;

static node_position node_on_stage(int x, int y, int z) {
    const int32_t *block = stage.map.position;
    return (node_position){{block[0] * SKINK_BLOCK_SIDE + STAGE_MIDDLE + x,
                            block[1] * SKINK_BLOCK_SIDE + STAGE_MIDDLE + y,
                            block[2] * SKINK_BLOCK_SIDE + STAGE_MIDDLE + z}};
}

static void mesh_two_blocks(const skink_host *host) {
    skink_near_mesher *mesher = NULL;
    skink_mesh mesh = {0};
    skink_mesh part = {0};
    SWEPT_INTO(&mesher, skink_near_mesher_create, host, stage.game.content, NULL);
    for (int block = 0; block < 2; block++) {
        set_scraps(block);
        while (SWEPT_TRY(skink_near_mesh, mesher, &stage.map, NULL, &part)) {
            ck_assert(part.surface_count == 0 && part.light_count == 0);
        }
        while (SWEPT_TRY(skink_mesh_add, host, &part, &mesh)) {
            ck_assert(meshes_match(&mesh, &after_blocks[block]));
        }
        ck_assert(!sweep_goes_on() || meshes_match(&mesh, &after_blocks[block + 1]));
    }
    sweep_record_mesh(&mesh);
    skink_mesh_free(host, &mesh);
    skink_mesh_free(host, &part);
    while (SWEPT_TRY(skink_near_mesh_crack, mesher, &stage.map, node_on_stage(-7, -8, 0).at, NULL,
                     &mesh)) {
        ck_assert_uint_eq(mesh.surface_count, 0);
    }
    skink_mesh_free(host, &mesh);
    skink_near_mesher_free(mesher);
}

START_TEST(a_crack_has_the_faces_of_its_node_alone) {
    SET_STAGE({"cube", TILES({"cube.png"})},
              {"plant", .drawtype = SKINK_DRAW_PLANTLIKE, TILES({"plant.png"})});
    put(0, 0, 0, 1, 0);
    put(1, 0, 0, 1, 0);
    put(0, 1, 0, 2, 0);
    for (int y = 0; y < 3; y++) {
        skink_mesh mesh = {0};
        ck_assert_int_eq(skink_near_mesh_crack(stage.mesher, &stage.map, node_on_stage(0, y, 0).at,
                                               NULL, &mesh, NULL),
                         SKINK_OK);
        ck_assert_uint_eq(mesh.surface_count, y < 2);
        ck_assert(y == 2 || mesh.surfaces->surface.vertex_count == (y == 0 ? 5 * 4 : 2 * 4));
        skink_mesh_free(NULL, &mesh);
    }
    ck_assert_int_eq(skink_near_mesh_crack(stage.mesher, &stage.map, node_on_stage(8, 0, 0).at,
                                           NULL, &(skink_mesh){0}, NULL),
                     SKINK_ERROR_ARGUMENT);
}

START_TEST(a_refused_allocation_changes_nothing_and_the_block_can_be_tried_again) {
    set_stage(jumble_game());
    for (int block = 0; block < 2; block++) {
        set_scraps(block);
        mesh_block(stage.mesher, (skink_block_options){0}, &stage.mesh);
        for (int later = block + 1; later <= 2; later++) {
            ck_assert(!skink_mesh_add(NULL, &stage.mesh, &after_blocks[later], NULL));
        }
    }
    sweep_allocations(mesh_two_blocks);
}

START_TEST(a_crack_on_a_model_in_the_first_node_of_a_block_has_all_its_parts) {
    SET_STAGE({"m:statue", SIX_TILES, DRAWN_AS(MESH), .mesh = "wedge"});
    put(-8, -8, -8, 1, 0);
    skink_mesh alone = {0};
    mesh_block(stage.mesher, (skink_block_options){0}, &alone);
    put(0, 0, 0, 1, 0);
    ck_assert_int_eq(skink_near_mesh_crack(stage.mesher, &stage.map, node_on_stage(-8, -8, -8).at,
                                           NULL, &stage.mesh, NULL),
                     SKINK_OK);
    ck_assert(alone.surface_count > 0 && meshes_match(&stage.mesh, &alone));
    skink_mesh_free(NULL, &alone);
}

TEST_SUITE(a_light_source_of_any_shape_is_listed, geometry_has_the_same_bits_everywhere,
           a_crack_has_the_faces_of_its_node_alone,
           tint_comes_from_the_tile_or_else_the_palette_or_else_the_node,
           an_overlay_repeats_its_base_exactly_and_comes_after_it,
           a_light_source_owns_its_faces_and_is_listed_unless_buried,
           what_cannot_be_drawn_is_a_placeholder_cube,

           winding_and_tangents_hold_in_every_space,
           surfaces_come_in_drawing_order_with_one_for_each_material,

           an_unlit_mesher_writes_neutral_light_and_the_block_id,
           a_mesh_gathers_blocks_and_a_replaced_one_is_as_good_as_new,
           a_refused_allocation_changes_nothing_and_the_block_can_be_tried_again,
           a_crack_on_a_model_in_the_first_node_of_a_block_has_all_its_parts)
