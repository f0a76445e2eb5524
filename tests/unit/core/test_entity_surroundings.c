// An entity's light, and wall plates.
#include "unit/suite.h"

#include <math.h>
#include <skink/entity.h>
#include <string.h>

enum {
    AIR,
    STONE,
    LAMP
};

static const skink_light_traits kinds[] = {
    [AIR] = {.lit = true}, [STONE] = {.solid = true}, [LAMP] = {.solid = true, .light_source = 12}};
static const skink_light_table traits = {kinds, 3};

// The block that starts at (-16, 0, 0).
static skink_voxel block[SKINK_BLOCK_VOXELS];
static const skink_neighbourhood map = {.blocks[SKINK_NEIGHBOURHOOD_CENTRE] = block,
                                        .position = {-1, 0, 0}};

static skink_voxel *node_at(int x, int y, int z) {
    return &block[(z * SKINK_BLOCK_SIDE + y) * SKINK_BLOCK_SIDE + x + SKINK_BLOCK_SIDE];
}

static void fill_with_dark_air(void) {
    memset(block, 0, sizeof block);
}

static void assert_light(skink_entity_light_desc desc, int block_light, int sky_light) {
    skink_vertex_light light = skink_entity_light(&desc, &map, &traits);
    ck_assert_int_eq(light.custom0[SKINK_LIGHT_BLOCK], block_light);
    ck_assert_int_eq(light.custom0[SKINK_LIGHT_SKY], sky_light);
    ck_assert_int_eq(light.custom0[SKINK_LIGHT_OCCLUSION], 255);
}

// Levels 2, 3, 5, 6, 7, 9 and 12 decode to 15, 30, 73, 98, 120, 155 and 196.
START_TEST(the_brightest_of_three_nodes_gives_both_banks) {
    fill_with_dark_air();
    skink_entity_light_desc desc = {{-8, 4, 4}, {-1, -1, -1, 1, 1, 1}};
    assert_light(desc, 0, 0);
    node_at(-9, 3, 3)->param1 = 0x35;
    assert_light(desc, 30, 73);
    node_at(-8, 4, 4)->param1 = 0x26;
    assert_light(desc, 15, 98);
    node_at(-7, 5, 5)->param1 = 0x07;
    assert_light(desc, 0, 120);
    *node_at(-8, 4, 4) = (skink_voxel){STONE, 0xFF};
    assert_light(desc, 0, 120);
    *node_at(-8, 4, 4) = (skink_voxel){LAMP};
    assert_light(desc, 196, 196);
    *node_at(-8, 4, 4) = (skink_voxel){LAMP + 1, 0xFF}; // an unknown node is a dark solid
    assert_light(desc, 0, 120);
}

START_TEST(glow_adds_to_both_banks_and_again_to_the_night) {
    fill_with_dark_air();
    node_at(-8, 4, 4)->param1 = 0x15;
    assert_light((skink_entity_light_desc){{-8, 4, 4}, .glow = 4}, 73 + 10, 155);
    assert_light((skink_entity_light_desc){{-8, 4, 4}, .glow = INT32_MAX}, 255, 255);
    assert_light((skink_entity_light_desc){{-8, 4, 4}, .glow = -1}, 255, 255);
}

START_TEST(an_unknown_place_is_under_the_sky) {
    assert_light((skink_entity_light_desc){{8, 4, 4}}, 0, 255);
    assert_light((skink_entity_light_desc){{1e30, NAN, 4}}, 0, 255);
    assert_light((skink_entity_light_desc){{-8, 4, 32}}, 0, 255);
    skink_vertex_light unmapped = skink_entity_light(&(skink_entity_light_desc){0}, NULL, &traits);
    ck_assert(unmapped.custom0[SKINK_LIGHT_BLOCK] == 0 && unmapped.custom0[SKINK_LIGHT_SKY] == 255);
}

// A wall whose -X face is at -5.5.
static skink_entity_desc sprite_on_wall(void) {
    fill_with_dark_air();
    for (int i = 0; i < SKINK_BLOCK_SIDE * SKINK_BLOCK_SIDE; i++) {
        node_at(-5, i % SKINK_BLOCK_SIDE, i / SKINK_BLOCK_SIDE)->content = STONE;
    }
    return (skink_entity_desc){SKINK_VISUAL_UPRIGHT_SPRITE, {-5.51, 5, 5}, {0, 90, 0}, {3, 3, 1}};
}

static bool is_plate(skink_entity_desc desc) {
    skink_plate plate;
    return skink_plate_find(&desc, &map, &traits, &plate);
}

START_TEST(a_plate_is_square_to_a_face_and_near_it) {
    const skink_entity_desc base = sprite_on_wall();
    const struct {
        double x, rotation[3];
        bool is_plate;
    } cases[] = {{-5.51, {0, 90, 0}, true},  {-5.51, {0, -90, 0}, true}, {-5.51, {0, 90, 90}, true},
                 {-5.529, {0, 90, 0}, true}, {-5.471, {0, 90, 0}, true}, {-4.49, {0, 90, 0}, true},
                 {-5.531, {0, 90, 0}},       {-6.51, {0, 90, 0}},        {-5.51, {0, 89, 0}},
                 {-5.51, {1, 90, 0}},        {-5.51, {0, 90, 30}},       {-5.51, {90, 0, 0}}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const double *turn = cases[i].rotation;
        skink_entity_desc desc = {
            base.visual, {cases[i].x, 5, 5}, {turn[0], turn[1], turn[2]}, {3, 3, 1}};
        ck_assert_msg(is_plate(desc) == cases[i].is_plate, "case %zu", i);
    }
    skink_entity_desc others[] = {base, base, base};
    others[0].blended = others[1].attached = true;
    others[2].visual = SKINK_VISUAL_CUBE;
    ck_assert(!is_plate(others[0]) && !is_plate(others[1]) && !is_plate(others[2]));
}

START_TEST(five_of_nine_points_must_be_backed_and_open) {
    skink_entity_desc desc = sprite_on_wall();
    node_at(-5, 4, 4)->content = node_at(-5, 4, 5)->content = node_at(-5, 4, 6)->content = AIR;
    node_at(-6, 6, 6)->content = STONE;
    ck_assert(is_plate(desc));
    node_at(-5, 5, 5)->content = AIR;
    ck_assert(!is_plate(desc));
}

START_TEST(the_seen_side_lies_on_the_face_and_is_cut_at_each_boundary) {
    skink_entity_desc desc = sprite_on_wall();
    desc.position[2] = 5.25; // from 3.75 to 6.75, where it runs from 3.5 to 6.5 in Y
    desc.rotation[1] = -90;
    skink_plate plate;
    ck_assert(skink_plate_find(&desc, &map, &traits, &plate));
    ck_assert_int_eq(plate.facing, SKINK_FACE_LEFT);
    desc.plate = &plate;
    skink_entity_mesh mesh;
    ck_assert_int_eq(skink_entity_mesh_create(NULL, &desc, &mesh, NULL), SKINK_OK);
    ck_assert(!mesh.faces[0].on_wall && mesh.faces[1].on_wall);
    const skink_triangles *seen = &mesh.faces[1].triangles;
    ck_assert_uint_eq(seen->vertex_count, 6 * 4 * 3);
    for (const skink_vertex *v = seen->vertices; v < seen->vertices + seen->vertex_count; v++) {
        double z = v->position[2];
        ck_assert(v->position[0] == -5.5 && v->normal[0] == -1);
        ck_assert(fabs(z - floor(z) - 0.5) < 1e-9 || fabs(fabs(z - 5.25) - 1.5) < 1e-9);
        ck_assert_double_eq_tol(v->uv[0], (6.75 - z) / 3, 1e-6);
        ck_assert_double_eq_tol(v->uv[1], (6.5 - v->position[1]) / 3, 1e-6);
    }
    skink_entity_mesh_free(NULL, &mesh);
}

START_TEST(a_wall_across_z_has_a_plate_on_either_face) {
    fill_with_dark_air();
    for (int i = 0; i < SKINK_BLOCK_SIDE * SKINK_BLOCK_SIDE; i++) {
        node_at(-1 - i % SKINK_BLOCK_SIDE, i / SKINK_BLOCK_SIDE, 5)->content = STONE;
    }
    skink_entity_desc desc = {SKINK_VISUAL_UPRIGHT_SPRITE, {-8, 5, 5.51}};
    skink_plate plate;
    ck_assert(skink_plate_find(&desc, &map, &traits, &plate));
    ck_assert(plate.facing == SKINK_FACE_BACK && plate.plane == 5.5);
    desc.position[2] = 4.49;
    ck_assert(skink_plate_find(&desc, &map, &traits, &plate));
    ck_assert(plate.facing == SKINK_FACE_FRONT && plate.plane == 4.5);
}

START_TEST(an_entity_inside_a_solid_is_dark) {
    fill_with_dark_air();
    *node_at(-8, 4, 4) = (skink_voxel){STONE, 0xFF};
    assert_light((skink_entity_light_desc){{-8, 4, 4}}, 0, 0);
}

static uint8_t sky_light_at(const skink_neighbourhood *blocks, int axis, double place) {
    skink_entity_light_desc desc = {0};
    desc.position[axis] = place;
    return skink_entity_light(&desc, blocks, &traits).custom0[SKINK_LIGHT_SKY];
}

START_TEST(the_map_is_known_to_the_last_node_of_the_neighbouring_blocks) {
    fill_with_dark_air();
    skink_neighbourhood dark = {0};
    for (int i = 0; i < SKINK_NEIGHBOURHOOD_BLOCKS; i++) {
        dark.blocks[i] = block;
    }
    for (int axis = 0; axis < 3; axis++) {
        ck_assert(sky_light_at(&dark, axis, -16) == 0 && sky_light_at(&dark, axis, -17) == 255);
        ck_assert(sky_light_at(&dark, axis, 31) == 0 && sky_light_at(&dark, axis, 32) == 255);
    }
}

// A thousandth of a radian is 0.0573 degrees. The gap is that of the sprite's middle.
START_TEST(a_plate_may_lean_by_a_thousandth_of_a_radian) {
    skink_entity_desc desc = sprite_on_wall();
    desc.position[0] = -5.529;
    static const double leans[] = {-0.06, -0.055, 0.055, 0.06};
    for (int axis = 0; axis < 3; axis++) {
        for (int i = 0; i < 4; i++) {
            skink_entity_desc leaning = desc;
            leaning.rotation[axis] += leans[i];
            ck_assert(is_plate(leaning) == (i == 1 || i == 2));
        }
    }
    desc.rotation[0] += 0.05;
    desc.rotation[1] += 0.05;
    ck_assert(!is_plate(desc));
}

static const struct {
    skink_face facing;
    int x, z;
} wall_faces[] = {{SKINK_FACE_RIGHT, 1, 0},
                  {SKINK_FACE_LEFT, -1, 0},
                  {SKINK_FACE_BACK, 0, 1},
                  {SKINK_FACE_FRONT, 0, -1}};

// On a face of the node (-8, 8, 8).
static skink_entity_desc sprite_on_face(int face, double side) {
    int x = wall_faces[face].x;
    int z = wall_faces[face].z;
    return (skink_entity_desc){SKINK_VISUAL_UPRIGHT_SPRITE,
                               {-8 + x * 0.51, 8, 8 + z * 0.51},
                               {0, x ? 90 : 0, 0},
                               {side, side, 1}};
}

// A second wall, one node of air away, must not count as in front.
START_TEST(the_nine_points_are_the_middles_of_a_plates_ninths) {
    for (int face = 0; face < 4; face++) {
        int x = wall_faces[face].x;
        int z = wall_faces[face].z;
        for (int first = 0; first < 9; first++) {
            fill_with_dark_air();
            for (int count = 1; count <= 5; count++) {
                int across = (first + count) % 3 * 4 - 4;
                int y = (first + count) % 9 / 3 * 4 + 4;
                node_at(-8 + across * z, y, 8 + across * x)->content = STONE;
                node_at(-8 + across * z + 2 * x, y, 8 + across * x + 2 * z)->content = STONE;
                ck_assert(is_plate(sprite_on_face(face, 12)) == (count == 5));
            }
        }
    }
}

START_TEST(a_small_plate_faces_out_of_any_side_of_a_node) {
    fill_with_dark_air();
    node_at(-8, 8, 8)->content = STONE;
    for (int face = 0; face < 4; face++) {
        skink_entity_desc desc = sprite_on_face(face, 0.25);
        skink_plate plate;
        ck_assert(skink_plate_find(&desc, &map, &traits, &plate));
        ck_assert_int_eq(plate.facing, wall_faces[face].facing);
        desc.blended = true;
        ck_assert(!skink_plate_find(&desc, &map, &traits, &plate));
        ck_assert(plate.facing == 0 && plate.plane == 0);
    }
}

// The seen side of a square plate on Z = 0.5, whose pieces must add up to it.
static uint32_t pieces_of_plate(double side, double roll) {
    const skink_entity_desc desc = {SKINK_VISUAL_UPRIGHT_SPRITE,
                                    {3, 5, 0.51},
                                    {0, 0, roll},
                                    {side, side, 1},
                                    .plate = &(skink_plate){SKINK_FACE_BACK, 0.5}};
    skink_entity_mesh mesh;
    ck_assert_int_eq(skink_entity_mesh_create(NULL, &desc, &mesh, NULL), SKINK_OK);
    const skink_triangles seen = mesh.faces[0].triangles;
    double area = 0;
    for (const skink_vertex *v = seen.vertices; v < seen.vertices + seen.vertex_count; v += 3) {
        const double *a = v[0].position;
        const double *b = v[1].position;
        const double *c = v[2].position;
        area += fabs((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2;
    }
    ck_assert_double_eq_tol(area, side * side, 1e-9);
    skink_entity_mesh_free(NULL, &mesh);
    return seen.vertex_count / 6;
}

START_TEST(a_plate_is_not_cut_into_slivers_nor_when_it_is_askew) {
    for (int roll = 0; roll < 360; roll += 90) {
        ck_assert_uint_eq(pieces_of_plate(0.5, roll), 1);
        ck_assert_uint_eq(pieces_of_plate(1 + 2 * 0.0009, roll), 1);
        ck_assert_uint_eq(pieces_of_plate(1 + 2 * 0.0011, roll), 9);
    }
    ck_assert_uint_eq(pieces_of_plate(3, 30), 1);
}

TEST_SUITE(the_brightest_of_three_nodes_gives_both_banks,
           glow_adds_to_both_banks_and_again_to_the_night, an_unknown_place_is_under_the_sky,
           a_plate_is_square_to_a_face_and_near_it, five_of_nine_points_must_be_backed_and_open,
           the_seen_side_lies_on_the_face_and_is_cut_at_each_boundary,
           a_wall_across_z_has_a_plate_on_either_face, an_entity_inside_a_solid_is_dark,
           the_map_is_known_to_the_last_node_of_the_neighbouring_blocks,
           a_plate_may_lean_by_a_thousandth_of_a_radian,
           the_nine_points_are_the_middles_of_a_plates_ninths,
           a_small_plate_faces_out_of_any_side_of_a_node,
           a_plate_is_not_cut_into_slivers_nor_when_it_is_askew)
