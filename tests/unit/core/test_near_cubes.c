#include "support/made_images.h"
#include "support/stage.h"
#include "unit/suite.h"

#include <math.h>
#include <stdlib.h>

#define H 0.5F

START_TEST(a_cube_shows_its_six_tiles_upright) {
    SET_STAGE({"m:cube", SIX_TILES});
    show_alone(1, 0);
    ck_assert_uint_eq(quads_showing(NULL), 6);
    find_picture("top.png", AT(-H, H, H), AT(H, H, H), AT(-H, H, -H));
    find_picture("bottom.png", AT(-H, -H, -H), AT(H, -H, -H), AT(-H, -H, H));
    find_picture("right.png", AT(H, H, -H), AT(H, H, H), AT(H, -H, -H));
    find_picture("left.png", AT(-H, H, H), AT(-H, H, -H), AT(-H, -H, H));
    find_picture("back.png", AT(H, H, H), AT(-H, H, H), AT(H, -H, H));
    find_picture("front.png", AT(-H, H, -H), AT(H, H, -H), AT(-H, -H, -H));
}

START_TEST(facedir_turns_the_tiles_with_the_node) {
    SET_STAGE({"m:chest", SIX_TILES, PARAM2(FACEDIR)});
    show_alone(1, 1); // its back is to +X
    find_picture("back.png", AT(H, H, -H), AT(H, H, H), AT(H, -H, -H));
    find_picture("top.png", AT(H, H, H), AT(H, H, -H), AT(-H, H, H));
    show_alone(1, 4); // its top is to +Z and its back is down
    find_picture("top.png", AT(-H, -H, H), AT(H, -H, H), AT(-H, H, H));
    find_picture("front.png", AT(-H, H, H), AT(H, H, H), AT(-H, H, -H));
    show_alone(1, 20); // upside down, with its back still to +Z
    find_picture("back.png", AT(-H, -H, H), AT(H, -H, H), AT(-H, H, H));
}

// Luanti documents a facedir as the direction of the node's top, and gives that of its back.
static rotation documented_turn(unsigned number) {
    static const char tops[] = "YZzXxy";
    static const char backs[] = "ZXzx"
                                "yXYx"
                                "YXyx"
                                "ZyzY"
                                "ZYzy"
                                "ZxzX";
    vec3 axes[2];
    for (int i = 0; i < 2; i++) {
        char name = (i ? backs : tops)[i ? number : number / 4];
        axes[i] = AT((name == 'X') - (name == 'x'), (name == 'Y') - (name == 'y'),
                     (name == 'Z') - (name == 'z'));
    }
    return (rotation){vec3_cross(axes[0], axes[1]), axes[0], axes[1]};
}

typedef struct remembered {
    const char *tile;
    seen_vertex vertex;
} remembered;

static void assert_turns_whole(uint16_t content) {
    LIST(remembered) plain = {0};
    show_alone(content, 0);
    for (size_t part = 0; part < stage.mesh.surface_count; part++) {
        const skink_surface *mesh = &stage.mesh.surfaces[part].surface;
        for (size_t i = 0; i < mesh->vertex_count; i++) {
            size_t layer = (size_t)mesh->uv2s[2 * i];
            LIST_APPEND(
                &plain,
                (remembered){
                    skink_content_layer_source(stage.game.content, layer)->expression,
                    {vec3_from(&mesh->positions[3 * i]), mesh->uvs[2 * i], mesh->uvs[2 * i + 1]}});
        }
    }
    ck_assert_uint_gt(plain.count, 0);
    for (unsigned number = 0; number < FACEDIR_COUNT; number++) {
        show_alone(content, (uint8_t)number);
        ck_assert_uint_eq(vertices_showing(NULL), plain.count);
        rotation turn = documented_turn(number);
        for (size_t i = 0; i < plain.count; i++) {
            seen_vertex vertex = plain.items[i].vertex;
            vertex.position = rotated(&turn, vertex.position);
            find_vertex(plain.items[i].tile, vertex);
        }
    }
    free(plain.items);
}

START_TEST(a_turned_node_is_the_plain_one_turned_for_every_facedir) {
    const skink_box boxes[] = {{{-H, -H, -H}, {0.25F, 0, 0.125F}}, {{0, 0, 0.1F}, {0.3F, 0.7F, H}}};
    const skink_node_box stair = {SKINK_BOX_FIXED, {boxes, 2}};
    SET_STAGE({"m:cube", SIX_TILES, PARAM2(FACEDIR)},
              {"m:leaves", SIX_TILES, PARAM2(FACEDIR), DRAWN_AS(ALLFACES)},
              {"m:stair", SIX_TILES, PARAM2(FACEDIR), DRAWN_AS(NODEBOX), .node_box = &stair},
              {"m:model", SIX_TILES, PARAM2(FACEDIR), DRAWN_AS(MESH), .mesh = "wedge"});
    for (uint16_t content = 1; content <= 4; content++) {
        assert_turns_whole(content);
    }
}

START_TEST(every_turning_param2_comes_to_a_facedir) {
    SET_STAGE({"m:a", SIX_TILES, PARAM2(COLORFACEDIR)}, {"m:b", SIX_TILES, PARAM2(4DIR)},
              {"m:c", SIX_TILES, PARAM2(COLOR4DIR)}, {"m:d", SIX_TILES, PARAM2(WALLMOUNTED)},
              {"m:e", SIX_TILES, PARAM2(COLORWALLMOUNTED)}, {"m:f", SIX_TILES, PARAM2(COLOR)});
    static const uint8_t cases[][3] = {
        {1, 0xE7, 7}, {1, 25, 1}, {2, 7, 3}, {3, 0xFE, 2}, {4, 0, 20}, {4, 1, 0},     {4, 2, 17},
        {4, 3, 15},   {4, 4, 8},  {4, 5, 6}, {4, 6, 21},   {4, 7, 1},  {5, 0xFA, 17}, {6, 5, 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        show_alone(cases[i][0], cases[i][1]);
        rotation turn = documented_turn(cases[i][2]);
        find_picture("top.png", rotated(&turn, AT(-H, H, H)), rotated(&turn, AT(H, H, H)),
                     rotated(&turn, AT(-H, H, -H)));
    }
}

enum {
    STONE = 1,
    GLASS,
    IGNORE,
};

static uint16_t content_at(const uint16_t *contents, int x, int y, int z) {
    return contents[(x + 9) + 18 * (y + 9) + 18 * 18 * (z + 9)];
}

// The masks beside the rule that they stand for, node by node.
START_TEST(a_cube_shows_a_face_wherever_no_cube_or_unknown_map_hides_it) {
    SET_STAGE({"m:stone", TILES({"stone.png"})},
              {"m:glass", TILES({"glass.png"}), DRAWN_AS(GLASSLIKE)},
              {"ignore", DRAWN_AS(AIRLIKE)});
    static uint16_t contents[18 * 18 * 18];
    uint64_t seed = 5;
    for (uint32_t rarity = 2; rarity < 200; rarity *= 4) {
        for (int i = 0; i < 18 * 18 * 18; i++) {
            contents[i] = seeded_below(&seed, rarity) ? STONE : (uint16_t)seeded_below(&seed, 4);
            put(i % 18 - 9, i / 18 % 18 - 9, i / 324 - 9, contents[i], 0);
        }
        mesh_stage();
        size_t faces = 0;
        for (int i = 0; i < SKINK_BLOCK_VOXELS * SKINK_FACE_COUNT; i++) {
            vec3 at = AT(i % 16 - 8, i / 16 % 16 - 8, i / 256 % 16 - 8);
            vec3 next = vec3_plus(at, axes_of(i / SKINK_BLOCK_VOXELS)->normal);
            uint16_t other = content_at(contents, (int)next.x, (int)next.y, (int)next.z);
            faces += content_at(contents, (int)at.x, (int)at.y, (int)at.z) == STONE &&
                     other != STONE && other != IGNORE;
        }
        ck_assert_uint_eq(quads_showing("stone.png"), faces);
        const skink_surface *mesh = first_showing("stone.png").surface;
        for (size_t i = 0; i < mesh->vertex_count; i += 4) {
            vec3 middle = vec3_times(vec3_plus(vec3_from(&mesh->positions[3 * i]),
                                               vec3_from(&mesh->positions[3 * i + 6])),
                                     H);
            vec3 next = vec3_plus(middle, vec3_times(vec3_from(&mesh->normals[3 * i]), H));
            bool is_stone = mesh->uv2s[2 * i] == mesh->uv2s[0];
            uint16_t other = content_at(contents, (int)next.x, (int)next.y, (int)next.z);
            ck_assert(!is_stone || (other != STONE && other != IGNORE));
        }
    }
}

START_TEST(a_block_that_is_not_there_hides_faces_and_has_none) {
    SET_STAGE({"m:stone", TILES({"stone.png"})});
    put(7, 7, 7, STONE, 0);
    put(-8, -8, -8, STONE, 0);
    stage.map = (skink_neighbourhood){0};
    mesh_stage();
    ck_assert_uint_eq(stage.mesh.surface_count, 0);
    stage.map.blocks[SKINK_NEIGHBOURHOOD_CENTRE] = stage.voxels[SKINK_NEIGHBOURHOOD_CENTRE];
    mesh_stage();
    ck_assert_uint_eq(quads_showing(NULL), 6);
}

START_TEST(a_world_aligned_tile_spans_nodes_and_never_turns) {
    const skink_box half = {{-H, -H, -H}, {H, 0, H}};
    const skink_node_box slab = {SKINK_BOX_FIXED, {&half, 1}};
    const skink_tile wide = {"wide.png", .align_style = SKINK_ALIGN_WORLD, .scale = 4};
    SET_STAGE({"m:cube", TILES(wide), PARAM2(FACEDIR)},
              {"m:slab", TILES(wide), DRAWN_AS(NODEBOX), .node_box = &slab},
              {"m:three", TILES({"three.png", .align_style = SKINK_ALIGN_USER, .scale = 3})});
    put(1, 0, 2, 1, 7); // the node (9, 8, 10)
    put(1, 4, 2, 2, 0);
    mesh_stage();
    FIND_QUAD("wide.png", {AT(H, H, 2.5), 0.25F, 0.25F}, {AT(1.5, H, 2.5), H, 0.25F},
              {AT(1.5, H, 1.5), H, H}, {AT(H, H, 1.5), 0.25F, H});
    FIND_QUAD("wide.png", {AT(H, 4, 1.5), 0.25F, 0.875F}, {AT(1.5, 4, 1.5), H, 0.875F},
              {AT(1.5, 3.5, 1.5), H, 1}, {AT(H, 3.5, 1.5), 0.25F, 1});
    stage.map.position[0] = -1; // which does not matter: the node is (8, 8, 8) of its block
    show_alone(3, 0);
    FIND_QUAD("three.png", {AT(-H, H, H), 2 / 3.0F, 0}, {AT(H, H, H), 1, 0},
              {AT(H, H, -H), 1, 1 / 3.0F}, {AT(-H, H, -H), 2 / 3.0F, 1 / 3.0F});
}

START_TEST(glass_hides_only_its_own_kind_and_leaves_hide_nothing) {
    SET_STAGE({"m:stone", TILES({"stone.png"})},
              {"m:glass", SIX_TILES, DRAWN_AS(GLASSLIKE_FRAMED_OPTIONAL), PARAM2(FACEDIR)},
              {"m:leaves", TILES({"leaves.png"}), DRAWN_AS(ALLFACES_OPTIONAL)},
              {"m:bush", TILES({"bush.png"}), DRAWN_AS(ALLFACES), .visual_scale = 2});
    put(0, 0, 0, 2, 5);
    put(1, 0, 0, 2, 0);
    put(2, 0, 0, 1, 0);
    put(3, 0, 0, 3, 0);
    put(4, 0, 0, 3, 0);
    put(0, 4, 0, 4, 0);
    mesh_stage();
    ck_assert_uint_eq(quads_showing("top.png"), 10);
    ck_assert_uint_eq(quads_showing("stone.png"), 6);
    ck_assert_uint_eq(quads_showing("leaves.png"), 12);
    find_picture("top.png", AT(-H, H, -H), AT(H, H, -H), AT(-H, -H, -H));
    find_picture("bush.png", AT(-1, 5, -1), AT(1, 5, -1), AT(-1, 3, -1));
}

enum {
    BAR_QUADS = 6
};

START_TEST(a_frame_runs_round_a_whole_body_of_glass) {
    const skink_node nodes[] = {
        AIR_NODE,
        {"m:glass", TILES({"frame.png"}, {"pane.png"}), DRAWN_AS(GLASSLIKE_FRAMED_OPTIONAL)}};
    set_stage((skink_content_desc){NODES(nodes), .connected_glass = true});
    show_alone(1, 0);
    ck_assert_uint_eq(quads_showing("frame.png"), 12 * BAR_QUADS);
    find_picture("pane.png", AT(-H, H, -0.497), AT(H, H, -0.497), AT(-H, -H, -0.497));
    FIND_QUAD("frame.png", {AT(-H, H, -H), 0, 0}, {AT(H, H, -H), 1, 0},
              {AT(H, 0.438, -H), 1, 0.062F}, {AT(-H, 0.438, -H), 0, 0.062F});
    put(1, 0, 0, 1, 0);
    mesh_stage();
    ck_assert_uint_eq(quads_showing("frame.png"), 16 * BAR_QUADS);
    ck_assert_uint_eq(quads_showing("pane.png"), 10);
    // An L: 8 nodes of outline on each side, 5 outer corners, and the inner one from 3 nodes.
    put(0, 1, 0, 1, 0);
    mesh_stage();
    ck_assert_uint_eq(quads_showing("frame.png"), (16 + 5 + 3) * BAR_QUADS);
}

START_TEST(a_tank_holds_its_level_and_may_stand_apart) {
    SET_STAGE({"m:tank", TILES({"frame.png"}, {"pane.png"}), SPECIAL_TILES({"water.png"}),
               DRAWN_AS(GLASSLIKE_FRAMED), PARAM2(GLASSLIKELIQUIDLEVEL)});
    show_alone(1, 0);
    ck_assert_uint_eq(quads_showing("water.png"), 0);
    put(0, 0, 0, 1, 42);
    put(1, 0, 0, 1, 0);
    mesh_stage();
    assert_bounds("water.png", AT(-0.438, -0.438, -0.438), AT(0.497, 0.146, 0.438));
    static const uint8_t panes[] = {[0] = 14, [1] = 16, [2] = 16, [3] = 18};
    for (unsigned apart = 0; apart < 4; apart++) {
        put(0, 0, 0, 1, (uint8_t)(apart << 6));
        put(1, 0, 0, 1, (uint8_t)(apart << 6));
        put(0, 1, 0, 1, (uint8_t)(apart << 6));
        mesh_stage();
        ck_assert_uint_eq(quads_showing("pane.png"), panes[apart]);
    }
}

START_TEST(a_tank_joins_its_neighbours_at_any_level) {
    SET_STAGE({"m:tank", TILES({"frame.png"}, {"pane.png"}), SPECIAL_TILES({"water.png"}),
               DRAWN_AS(GLASSLIKE_FRAMED), PARAM2(GLASSLIKELIQUIDLEVEL)});
    put(1, 0, 0, 1, 0);
    put(0, 1, 0, 1, 0);
    for (uint8_t level = 1; level < 64; level *= 2) {
        put(0, 0, 0, 1, level);
        mesh_stage();
        ck_assert_uint_eq(quads_showing("pane.png"), 14);
        assert_bounds("water.png", AT(-0.438, -0.438, -0.438),
                      AT(0.497, fmax(-0.438, 0.497 * (level / 31.5 - 1)), 0.438));
    }
}

START_TEST(leaves_keep_every_face_deep_inside_a_canopy) {
    SET_STAGE({"m:leaves", TILES({"leaves.png"}), DRAWN_AS(ALLFACES)});
    for (int i = 0; i < 16 * 3 * 3; i++) {
        put(i % 16 - 8, i / 16 % 3, i / 48, 1, 0);
    }
    mesh_stage();
    ck_assert_uint_eq(quads_showing(NULL), 16 * 3 * 3 * SKINK_FACE_COUNT);
}

TEST_SUITE(a_cube_shows_its_six_tiles_upright, facedir_turns_the_tiles_with_the_node,
           a_turned_node_is_the_plain_one_turned_for_every_facedir,
           every_turning_param2_comes_to_a_facedir,
           a_cube_shows_a_face_wherever_no_cube_or_unknown_map_hides_it,
           a_block_that_is_not_there_hides_faces_and_has_none,
           a_world_aligned_tile_spans_nodes_and_never_turns,
           glass_hides_only_its_own_kind_and_leaves_hide_nothing,
           a_frame_runs_round_a_whole_body_of_glass, a_tank_holds_its_level_and_may_stand_apart,
           a_tank_joins_its_neighbours_at_any_level, leaves_keep_every_face_deep_inside_a_canopy)
