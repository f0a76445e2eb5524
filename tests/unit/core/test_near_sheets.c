#include "support/stage.h"
#include "unit/suite.h"

#include <math.h>
#include <skink/maths.h>

#define H 0.5F
#define D 0.35355 // half a node along a diagonal

// An upright sheet whose image runs `degrees` from +X towards +Z, about a foot.
static sighting find_upright(const char *tile, vec3 foot, double degrees, double size) {
    vec3 half =
        AT(size / 2 * cos(degrees * SKINK_PI / 180), 0, size / 2 * sin(degrees * SKINK_PI / 180));
    vec3 head = vec3_plus(foot, AT(0, size, 0));
    return find_picture(tile, vec3_minus(head, half), vec3_plus(head, half),
                        vec3_minus(foot, half));
}

START_TEST(a_plant_is_a_cross_that_grows_from_the_floor) {
    SET_STAGE(
        {"m:a", TILES({"a.png", .double_sided = true}), DRAWN_AS(PLANTLIKE), .visual_scale = 1.5F},
        {"m:b", TILES({"b.png"}), DRAWN_AS(PLANTLIKE), PARAM2(DEGROTATE)});
    show_alone(1, 77);
    ck_assert_uint_eq(quads_showing(NULL), 2);
    find_upright("a.png", AT(0, -H, 0), 46, 1.5);
    ck_assert(find_upright("a.png", AT(0, -H, 0), -44, 1.5).material->double_sided);
    show_alone(2, 240 + 10);
    find_upright("b.png", AT(0, -H, 0), 46 + 15, 1);
}

START_TEST(meshoptions_choose_a_plants_style_and_size) {
    SET_STAGE({"m:a", TILES({"a.png"}), DRAWN_AS(PLANTLIKE), PARAM2(MESHOPTIONS)});
    static const size_t sheets[] = {2, 2, 3, 4, 4, 0, 0, 0};
    for (size_t style = 0; style < COUNT_OF(sheets); style++) {
        show_alone(1, (uint8_t)style);
        ck_assert_uint_eq(quads_showing(NULL), sheets[style]);
    }
    show_alone(1, 1 + 16);
    find_upright("a.png", AT(0, -H, 0), 91, sqrt(2));
    show_alone(1, 2);
    find_upright("a.png", AT(0, -H, 0), 241, 1);
    show_alone(1, 3);
    find_upright("a.png", AT(-0.00436, -H, 0.24996), 1, 1);
    show_alone(1, 4);
    find_picture("a.png", AT(-0.4912, H, -0.5086), AT(0.5086, H, -0.4912),
                 AT(-0.4999, -H, -0.0087));
}

// Luanti's generator, seeded by the node (8, 8, 8), gives 15 and 13 sixteenths for the scatter, and
// 11 and 1 for the two sheets' sinking.
START_TEST(meshoptions_scatter_and_sink_a_plant_as_luanti_does) {
    SET_STAGE({"m:a", TILES({"a.png"}), DRAWN_AS(PLANTLIKE), PARAM2(MESHOPTIONS)});
    show_alone(1, 8);
    find_upright("a.png", AT(15 / 16.0 * 0.29 - 0.145, -H, 13 / 16.0 * 0.29 - 0.145), 46, 1);
    show_alone(1, 32);
    find_upright("a.png", AT(0, -H - 11 / 128.0, 0), 46, 1);
    find_upright("a.png", AT(0, -H - 1 / 128.0, 0), -44, 1);
}

START_TEST(a_rooted_plant_stands_on_its_cube_and_repeats_with_its_level) {
    SET_STAGE({"m:kelp", TILES({"sand.png"}), SPECIAL_TILES({"kelp.png"}),
               DRAWN_AS(PLANTLIKE_ROOTED), PARAM2(LEVELED)});
    show_alone(1, 40);
    ck_assert_uint_eq(quads_showing("sand.png"), 6);
    assert_bounds("kelp.png", AT(-0.3597, H, -0.3597), AT(0.3597, 3, 0.3597));
    find_vertex("kelp.png", (seen_vertex){AT(0.3473, H, 0.3597), 1, 2.5F});
    show_alone(1, 0);
    ck_assert_uint_eq(quads_showing("kelp.png"), 0);
}

START_TEST(a_wallmounted_plant_grows_away_from_its_wall) {
    SET_STAGE({"m:a", TILES({"a.png"}), DRAWN_AS(PLANTLIKE), PARAM2(WALLMOUNTED)},
              {"m:b", TILES({"sand.png"}), SPECIAL_TILES({"a.png"}), DRAWN_AS(PLANTLIKE_ROOTED),
               PARAM2(WALLMOUNTED)});
    const vec3 feet[WALL_COUNT] = {AT(-0.3473, H, 0.3597), AT(0.3473, -H, 0.3597),
                                   AT(H, 0.3473, 0.3597),  AT(-H, 0.3473, -0.3597),
                                   AT(-0.3597, 0.3473, H), AT(0.3597, 0.3473, -H),
                                   AT(0.3473, -H, 0.3597), AT(0.3473, -H, 0.3597)};
    for (unsigned side = 0; side < WALL_COUNT; side++) {
        show_alone(1, (uint8_t)side);
        find_vertex("a.png", (seen_vertex){feet[side], 1, 1});
        show_alone(2, (uint8_t)side);
        vec3 wall_normal = axes_of(side < SKINK_FACE_COUNT ? side : SKINK_FACE_BOTTOM)->normal;
        find_vertex("a.png", (seen_vertex){vec3_minus(feet[side], wall_normal), 1, 1});
    }
}

START_TEST(a_torch_has_a_tile_and_a_pose_for_each_mounting) {
    SET_STAGE({"m:torch", TILES({"floor.png"}, {"ceiling.png"}, {"wall.png"}), DRAWN_AS(TORCHLIKE),
               PARAM2(WALLMOUNTED), .visual_scale = H},
              {"m:fixed", TILES({"floor.png"}), DRAWN_AS(TORCHLIKE)});
    const struct {
        const char *tile;
        vec3 foot;
        double degrees;
    } poses[WALL_COUNT] = {
        {"ceiling.png", AT(0, 0, 0), -45},    {"floor.png", AT(0, -H, 0), 45},
        {"wall.png", AT(0.25, -0.25, 0), 0},  {"wall.png", AT(-0.25, -0.25, 0), 180},
        {"wall.png", AT(0, -0.25, 0.25), 90}, {"wall.png", AT(0, -0.25, -0.25), -90},
        {"ceiling.png", AT(0, 0, 0), 45},     {"floor.png", AT(0, -H, 0), -45}};
    for (unsigned side = 0; side < WALL_COUNT; side++) {
        show_alone(1, (uint8_t)side);
        sighting torch = find_upright(poses[side].tile, poses[side].foot, poses[side].degrees, H);
        ck_assert(torch.material->double_sided);
    }
    show_alone(2, 4);
    find_picture("floor.png", AT(-D, H, -D), AT(D, H, D), AT(-D, -H, -D));
}

START_TEST(a_sign_hangs_a_sixteenth_from_its_wall) {
    const double g = 0.4375;
    SET_STAGE({"m:sign", TILES({"a.png"}), DRAWN_AS(SIGNLIKE), PARAM2(COLORWALLMOUNTED)});
    const vec3 corners[WALL_COUNT][3] = {
        {AT(-H, g, H), AT(-H, g, -H), AT(H, g, H)},  {AT(H, -g, H), AT(H, -g, -H), AT(-H, -g, H)},
        {AT(g, H, H), AT(g, H, -H), AT(g, -H, H)},   {AT(-g, H, -H), AT(-g, H, H), AT(-g, -H, -H)},
        {AT(-H, H, g), AT(H, H, g), AT(-H, -H, g)},  {AT(H, H, -g), AT(-H, H, -g), AT(H, -H, -g)},
        {AT(-H, g, -H), AT(H, g, -H), AT(-H, g, H)}, {AT(H, -g, -H), AT(-H, -g, -H), AT(H, -g, H)}};
    for (unsigned side = 0; side < WALL_COUNT; side++) {
        show_alone(1, (uint8_t)(side + 8));
        find_picture("a.png", corners[side][0], corners[side][1], corners[side][2]);
    }
}

enum {
    RAIL = 1,
    KIN,
    STRANGER,
};

static void set_rail_stage(void) {
    SET_STAGE(
        {"m:rail", TILES({"straight.png"}, {"curve.png"}, {"junction.png"}, {"crossing.png"}),
         DRAWN_AS(RAILLIKE), GROUPS({"connect_to_raillike", 2})},
        {"m:kin", TILES({"other.png"}), DRAWN_AS(RAILLIKE), GROUPS({"connect_to_raillike", 2})},
        {"m:fuse", TILES({"other.png"}), DRAWN_AS(RAILLIKE), GROUPS({"connect_to_raillike", 3})});
}

// A curve's image joins its bottom to its right, and a junction's adds its top.
START_TEST(a_rails_image_opens_towards_each_rail_beside_it) {
    static const char *const tiles[] = {"straight.png", "straight.png", "curve.png", "junction.png",
                                        "crossing.png"};
    set_rail_stage();
    for (unsigned sides = 1; sides < 16; sides++) {
        vec3 sum = {0};
        unsigned count = 0;
        empty_stage();
        put(0, 0, 0, RAIL, 0);
        for (unsigned i = 0; i < 4; i++) {
            vec3 step = axes_of(SKINK_FACE_RIGHT + i)->normal;
            bool has_rail = sides >> i & 1;
            put((int)step.x, -(int)(i % 2), (int)step.z, has_rail ? KIN : STRANGER, 0);
            sum = vec3_plus(sum, vec3_times(step, has_rail));
            count += has_rail;
        }
        mesh_stage();
        bool is_straight = count == 1 || sides == 3 || sides == 12;
        sighting rail = first_showing(tiles[is_straight ? 1 : count]);
        vec3 right = vec3_from(&rail.surface->tangents[4 * rail.vertex]);
        vec3 down = vec3_cross(AT(0, 1, 0), right);
        ck_assert(is_straight  ? (sides & 3 ? down.z : down.x) == 0
                  : count == 2 ? is_near(sum, vec3_plus(right, down))
                               : is_near(right, count == 4 ? AT(1, 0, 0) : sum));
    }
}

START_TEST(a_rail_climbs_to_one_above) {
    const double low = 1 / 64.0 - H;
    set_rail_stage();
    show_alone(RAIL, 0);
    find_picture("straight.png", AT(-H, low, H), AT(H, low, H), AT(-H, low, -H));
    put(1, 1, 0, KIN, 0);
    put(0, 0, 1, KIN, 0);
    mesh_stage();
    find_picture("straight.png", AT(H, low + 1, H), AT(H, low + 1, -H), AT(-H, low, H));
}

START_TEST(fire_clings_to_what_it_burns) {
    SET_STAGE({"m:fire", TILES({"fire.png"}), DRAWN_AS(FIRELIKE)}, {"m:wood", TILES({"wood.png"})});
    show_alone(1, 0);
    ck_assert_uint_eq(quads_showing("fire.png"), 6);
    find_upright("fire.png", AT(0, -H, 0), 45, 1);
    put(0, 0, 1, 2, 0);
    mesh_stage();
    ck_assert_uint_eq(quads_showing("fire.png"), 1);
    find_picture("fire.png", AT(-H, 0.4924, 0.3132), AT(H, 0.4924, 0.3132),
                 AT(-H, -0.4924, 0.4868));
    put(0, 1, 0, 2, 0);
    mesh_stage();
    ck_assert_uint_eq(quads_showing("fire.png"), 4);
    find_picture("fire.png", AT(H, 0.655, -0.9398), AT(-H, 0.655, -0.9398), AT(H, 0.313, -0.0002));
    put(0, -1, 0, 2, 0);
    mesh_stage();
    ck_assert_uint_eq(quads_showing("fire.png"), 6);
}

START_TEST(each_sheet_of_a_hash_is_the_last_one_turned_by_a_right_angle) {
    SET_STAGE({"m:a", TILES({"a.png"}), DRAWN_AS(PLANTLIKE), PARAM2(MESHOPTIONS)});
    for (uint8_t style = 3; style <= 4; style++) {
        show_alone(1, style);
        const skink_surface *sheets = first_showing("a.png").surface;
        for (size_t i = 0; i < sheets->vertex_count; i++) {
            vec3 at = vec3_from(&sheets->positions[3 * i]);
            find_vertex("a.png", (seen_vertex){AT(-at.z, at.y, at.x), sheets->uvs[2 * i],
                                               sheets->uvs[2 * i + 1]});
        }
    }
}

TEST_SUITE(a_plant_is_a_cross_that_grows_from_the_floor, meshoptions_choose_a_plants_style_and_size,
           meshoptions_scatter_and_sink_a_plant_as_luanti_does,
           a_rooted_plant_stands_on_its_cube_and_repeats_with_its_level,
           a_wallmounted_plant_grows_away_from_its_wall,
           a_torch_has_a_tile_and_a_pose_for_each_mounting, a_sign_hangs_a_sixteenth_from_its_wall,
           a_rails_image_opens_towards_each_rail_beside_it, a_rail_climbs_to_one_above,
           fire_clings_to_what_it_burns,
           each_sheet_of_a_hash_is_the_last_one_turned_by_a_right_angle)
