#include "support/stage.h"
#include "unit/suite.h"

#define H 0.5F
#define GLOWING .light_source = 11, .passable = true, .alpha_mode = SKINK_ALPHA_BLEND

enum {
    PORTAL = 1,
    END_PORTAL,
    CUBE_PORTAL,
    STONE,
    GLASS,
    FLOORLESS_PORTAL,
    STAR_PORTAL,
    TOPLESS_PORTAL,
};

static void set_portal_stage(void) {
    static const skink_box box = {{-H, -H, -0.1F}, {H, H, 0.1F}};
    static const skink_node_box sheet = {SKINK_BOX_FIXED, .fixed = {&box, 1}};
    SET_STAGE({"m:portal", GLOWING, DRAWN_AS(NODEBOX), .node_box = &sheet, PARAM2(FACEDIR),
               TILES({"edge.png"}, {"edge.png"}, {"edge.png"}, {"edge.png"}, {"back.png"},
                     {"front.png"})},
              {"m:end_portal", GLOWING, DRAWN_AS(NODEBOX), .node_box = &sheet, TILES({"end.png"})},
              {"m:cube_portal", GLOWING, TILES({"cube.png"})}, {"m:stone", TILES({"stone.png"})},
              {"m:glass", DRAWN_AS(GLASSLIKE), TILES({"glass.png"})},
              {"m:floorless_portal", GLOWING, TILES({"cube.png"}, {""}, {"cube.png"})},
              {"m:star_portal", GLOWING, DRAWN_AS(PLANTLIKE), PARAM2(MESHOPTIONS),
               TILES({"star.png"}), .visual_scale = 3},
              {"m:topless_portal", GLOWING, TILES({""}, {"cube.png"})});
}

// Of the first face that shows the tile, whose corners must agree.
static int contacts_of(const char *tile) {
    sighting seen = first_showing(tile);
    const float *uv2 = &seen.surface->uv2s[2 * seen.vertex];
    ck_assert(uv2[2] == uv2[0] && uv2[4] == uv2[0] && uv2[6] == uv2[0]);
    return (int)uv2[0];
}

START_TEST(each_edge_that_meets_a_solid_has_a_bit) {
    static const struct {
        uint8_t facedir;
        int x, y, z;
        int bit;
    } cases[] = {{0, 1, 0, 0, 1}, {0, -1, 0, 0, 2}, {0, 0, 1, 0, 4},  {0, 0, -1, 0, 8},
                 {0, 0, 0, 1, 0}, {1, 0, 0, 1, 1},  {1, 0, 0, -1, 2}, {1, 0, 1, 0, 4},
                 {1, 1, 0, 0, 0}, {4, 1, 0, 0, 1},  {4, 0, 0, 1, 4},  {4, 0, 1, 0, 0}};
    set_portal_stage();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        empty_stage();
        put(0, 0, 0, PORTAL, cases[i].facedir);
        put(cases[i].x, cases[i].y, cases[i].z, STONE, 0);
        mesh_stage();
        ck_assert_int_eq(contacts_of("front.png"), cases[i].bit);
        ck_assert_int_eq(contacts_of("back.png"), cases[i].bit);
        put(cases[i].x, cases[i].y, cases[i].z, GLASS, 0);
        mesh_stage();
        ck_assert_int_eq(contacts_of("front.png"), 0);
    }
}

START_TEST(contacts_reach_into_the_next_block_and_follow_a_mirrored_z) {
    set_portal_stage();
    put(0, 0, 7, PORTAL, 1);
    put(0, 0, 8, STONE, 0);
    put(0, -1, 7, STONE, 0);
    ck_assert_int_eq(skink_near_mesh(stage.mesher, &stage.map, NULL, &stage.mesh, NULL), SKINK_OK);
    ck_assert_int_eq(contacts_of("front.png"), SKINK_CONTACT_NEGATIVE_U | SKINK_CONTACT_NEGATIVE_V);
}

START_TEST(a_portal_has_no_contact_or_face_inside_itself) {
    set_portal_stage();
    put(0, 0, 0, PORTAL, 0);
    put(1, 0, 0, PORTAL, 0);
    put(0, 4, 0, CUBE_PORTAL, 0);
    put(1, 4, 0, CUBE_PORTAL, 0);
    put(-1, 4, 0, STONE, 0);
    mesh_stage();
    ck_assert_int_eq(contacts_of("front.png"), 0);
    ck_assert_uint_eq(quads_showing("front.png"), 2);
    ck_assert_uint_eq(quads_showing("edge.png"), 6);
    ck_assert_int_eq(contacts_of("cube.png"), SKINK_CONTACT_NEGATIVE_U);
}

START_TEST(an_end_portal_names_its_layer_and_keeps_its_uvs) {
    set_portal_stage();
    put(0, 0, 0, END_PORTAL, 0);
    put(1, 0, 0, STONE, 0);
    put(3, 0, 0, PORTAL, 0);
    mesh_stage();
    sighting seen = find_picture("end.png", AT(-H, H, -0.1), AT(H, H, -0.1), AT(-H, -H, -0.1));
    ck_assert(seen.material->route == SKINK_ROUTE_END_PORTAL && seen.material->portal_layer > 0);
    ck_assert_int_eq(contacts_of("end.png"), 0);
    ck_assert_uint_eq(first_showing("stone.png").material->portal_layer, 0);
}

START_TEST(a_cube_of_portal_has_contacts_even_if_it_lacks_a_tile) {
    set_portal_stage();
    put(0, 0, 0, FLOORLESS_PORTAL, 0);
    put(1, 0, 0, STONE, 0);
    mesh_stage();
    ck_assert_int_eq(contacts_of("cube.png"), SKINK_CONTACT_POSITIVE_U);
}

START_TEST(a_sheet_whose_middle_is_within_its_node_stays_whatever_it_faces) {
    const uint8_t three_sheets = 2;
    set_portal_stage();
    for (int i = 0; i < 9; i++) {
        put(i % 3, 0, i / 3, STAR_PORTAL, three_sheets);
    }
    put(0, 5, 0, PORTAL, 0);
    put(0, 5, 1, PORTAL, 0);
    mesh_stage();
    ck_assert_uint_eq(quads_showing("star.png"), 9 * 3);
    ck_assert_uint_eq(quads_showing("front.png") + quads_showing("back.png"), 4);
}

START_TEST(a_crack_has_no_face_inside_a_portal) {
    set_portal_stage();
    put(0, 0, 0, PORTAL, 0);
    put(1, 0, 0, PORTAL, 0);
    ck_assert(!skink_near_mesh_crack(stage.mesher, &stage.map, (int32_t[]){8, 8, 8}, NULL,
                                     &stage.mesh, NULL));
    ck_assert_uint_eq(quads_showing("edge.png"), 3);
}

START_TEST(a_portal_with_no_top_tile_still_meets_its_frame) {
    set_portal_stage();
    put(0, 0, 0, TOPLESS_PORTAL, 0);
    put(1, 0, 0, STONE, 0);
    mesh_stage();
    ck_assert_int_ne(contacts_of("cube.png"), 0);
}

TEST_SUITE(each_edge_that_meets_a_solid_has_a_bit,
           contacts_reach_into_the_next_block_and_follow_a_mirrored_z,
           a_portal_has_no_contact_or_face_inside_itself,
           an_end_portal_names_its_layer_and_keeps_its_uvs,
           a_cube_of_portal_has_contacts_even_if_it_lacks_a_tile,
           a_sheet_whose_middle_is_within_its_node_stays_whatever_it_faces,
           a_crack_has_no_face_inside_a_portal, a_portal_with_no_top_tile_still_meets_its_frame)
