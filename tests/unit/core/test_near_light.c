// The light at a near mesh's vertices, and the diagonal along which each quad is cut.
#include "support/made_images.h"
#include "support/stage.h"
#include "unit/suite.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define H 0.5F
#define LIQUID(type, source, flowing)                                                              \
    .liquid_type = SKINK_LIQUID_##type, .liquid_source = (source), .liquid_flowing = (flowing)

enum {
    CUBE = 1,
    BOX,
    MODEL,
    PLANT,
    SIGN,
    LAVA,
    FLOWING_LAVA,
    FLOWING_WATER,
    FRESHNESS = 96,
};

static void set_light_stage(void) {
    const skink_box box = {{-H, -H, -H}, {H, 0, 0.25F}};
    SET_STAGE({"m:cube", TILES({"cube.png"})},
              {"m:box", TILES({"a.png"}), DRAWN_AS(NODEBOX),
               .node_box = &(skink_node_box){SKINK_BOX_FIXED, {&box, 1}}},
              {"m:model", TILES({"a.png"}), DRAWN_AS(MESH), .mesh = "wedge"},
              {"m:plant", TILES({"holes.png"}), DRAWN_AS(PLANTLIKE)},
              {"m:sign", TILES({"a.png"}), DRAWN_AS(SIGNLIKE), PARAM2(WALLMOUNTED)},
              {"m:lava", TILES({"lava.png"}), DRAWN_AS(LIQUID), LIQUID(SOURCE, "m:lava", NULL)},
              {"m:lava_flow", SPECIAL_TILES({"flow.png"}), DRAWN_AS(FLOWINGLIQUID),
               LIQUID(FLOWING, "m:lava", "m:lava_flow")},
              {"m:water", SPECIAL_TILES({"flow.png"}), DRAWN_AS(FLOWINGLIQUID),
               LIQUID(FLOWING, NULL, "m:water")});
}

// Any light everywhere, and some of each content up to `last`.
static void scatter(uint16_t last) {
    uint64_t seed = 3;
    for (int i = 0; i < SKINK_NEIGHBOURHOOD_BLOCKS * SKINK_BLOCK_VOXELS; i++) {
        uint32_t content = seeded_below(&seed, 8) ? 0 : 1 + seeded_below(&seed, last);
        stage.voxels[i / SKINK_BLOCK_VOXELS][i % SKINK_BLOCK_VOXELS] = (skink_voxel){
            (uint16_t)content, (uint8_t)seeded_below(&seed, 256), (uint8_t)seeded_below(&seed, 8)};
    }
}

static skink_vertex_light sample(skink_sampler *sampler, const skink_surface *surface,
                                 size_t vertex, bool faces_up) {
    const float *at = &surface->positions[3 * vertex];
    return skink_sampler_at(sampler, (double[]){at[0], at[1], at[2]},
                            faces_up ? (float[]){0, 1, 0} : &surface->normals[3 * vertex]);
}

// A face of lava is four rows of four vertices, which blend the light of its corners.
static skink_vertex_light blend(skink_sampler *sampler, const skink_surface *lava, size_t vertex) {
    const double across = (double)(vertex % 4) / 3;
    const double down = (double)(vertex / 4 % 4) / 3;
    double sums[2][4] = {0};
    for (size_t i = 0; i < 4; i++) {
        skink_vertex_light corner =
            sample(sampler, lava, vertex / 16 * 16 + i % 2 * 3 + i / 2 * 12, false);
        double weight = (i % 2 ? across : 1 - across) * (i / 2 ? down : 1 - down);
        for (int byte = 0; byte < 4; byte++) {
            sums[0][byte] += weight * corner.custom0[byte];
            sums[1][byte] += weight * corner.custom2[byte];
        }
    }
    skink_vertex_light light;
    for (int byte = 0; byte < 4; byte++) {
        light.custom0[byte] = (uint8_t)lround(sums[0][byte]);
        light.custom2[byte] = (uint8_t)lround(sums[1][byte]);
    }
    return light;
}

// The plant, which alone is cut out, is lit as if it faced up.
static void assert_lit_by_the_sampler(void) {
    const skink_block_options options = {.space.left_handed = true, .freshness = FRESHNESS};
    ck_assert_int_eq(skink_near_mesh(stage.mesher, &stage.map, &options, &stage.mesh, NULL),
                     SKINK_OK);
    skink_light_table traits = skink_content_light_table(stage.game.content);
    skink_sampler *sampler = NULL;
    ck_assert_int_eq(skink_sampler_create(NULL, &traits, NULL, &sampler, NULL), SKINK_OK);
    skink_sampler_load(sampler, &stage.map);
    size_t wrong = 0;
    for (size_t part = 0; part < stage.mesh.surface_count; part++) {
        const skink_surface *surface = &stage.mesh.surfaces[part].surface;
        skink_route route = stage.mesh.surfaces[part].material.route;
        for (size_t i = 0; i < surface->vertex_count; i++) {
            skink_vertex_light light =
                route == SKINK_ROUTE_LAVA
                    ? blend(sampler, surface, i)
                    : sample(sampler, surface, i, route == SKINK_ROUTE_CUTOUT);
            light.custom0[SKINK_LIGHT_FRESHNESS] = FRESHNESS;
            wrong += memcmp(&surface->custom0[4 * i], light.custom0, 4) != 0 ||
                     memcmp(&surface->custom2[4 * i], light.custom2, 4) != 0;
        }
    }
    skink_sampler_free(sampler);
    ck_assert_uint_eq(wrong, 0);
}

START_TEST(each_vertex_has_the_samplers_light_and_its_blocks_freshness) {
    set_light_stage();
    scatter(LAVA);
    assert_lit_by_the_sampler();
    ck_assert_uint_eq(stage.mesh.surface_count, 4);
}

START_TEST(a_block_of_one_face_is_lit) {
    set_light_stage();
    for (int i = 0; i < 18 * 18 * 18; i++) {
        put(i % 18 - 9, i / 18 % 18 - 9, i / 18 / 18 - 9, CUBE, 0);
    }
    put(0, 8, 0, 0, 0);
    assert_lit_by_the_sampler();
    ck_assert_uint_eq(quads_showing(NULL), 1);
}

// A quad's triangles share the two corners on its cut.
static int uses_of(const skink_surface *surface, size_t vertex) {
    int uses = 0;
    for (size_t i = 0; i < surface->index_count; i++) {
        uses += surface->indices[i] == vertex;
    }
    return uses;
}

// Meshes the node with a cube above one corner of its top.
static void shade_corner(uint16_t content, uint8_t param2, int x, int z) {
    empty_stage();
    put(0, 0, 0, content, param2);
    put(x, 1, z, CUBE, 0);
    mesh_stage();
}

START_TEST(a_quad_is_cut_so_that_a_dark_corner_shades_one_triangle) {
    set_light_stage();
    for (int corner = 0; corner < 4; corner++) {
        int x = corner % 2 * 2 - 1;
        int z = corner / 2 * 2 - 1;
        shade_corner(CUBE, 0, x, z);
        sighting top = find_picture("cube.png", AT(-H, H, H), AT(H, H, H), AT(-H, H, -H));
        size_t dark = top.vertex;
        while (!is_near(vec3_from(&top.surface->positions[3 * dark]), AT(x * H, H, z * H))) {
            dark++;
        }
        ck_assert_int_eq(uses_of(top.surface, dark), 1);
    }
}

static int contrast(const skink_surface *surface, size_t one, size_t other) {
    int sum = 0;
    for (size_t byte = SKINK_LIGHT_BLOCK; byte <= SKINK_LIGHT_OCCLUSION; byte++) {
        sum += abs(surface->custom0[4 * one + byte] - surface->custom0[4 * other + byte]);
    }
    return sum;
}

START_TEST(the_side_of_a_cube_or_a_box_is_cut_between_the_corners_that_are_lit_most_alike) {
    set_light_stage();
    scatter(BOX);
    mesh_stage();
    ck_assert_uint_eq(stage.mesh.surface_count, 1);
    skink_surface quad = stage.mesh.surfaces->surface;
    quad.index_count = 6;
    size_t uneven = 0;
    for (size_t first = 0; first < quad.vertex_count; first += 4, quad.indices += 6) {
        size_t on = first + (uses_of(&quad, first) == 1);
        size_t off = first + (uses_of(&quad, first) == 2);
        uneven += contrast(&quad, on, on + 2) > contrast(&quad, off, off + 2);
    }
    ck_assert_uint_eq(uneven, 0);
}

// It may be warped, so the other cut would give it another shape than Luanti's.
START_TEST(the_top_of_a_flowing_liquid_is_cut_from_its_back_left_corner_in_any_light) {
    set_light_stage();
    for (int i = 0; i < 8; i++) {
        shade_corner(i < 4 ? FLOWING_WATER : FLOWING_LAVA, 7, i % 2 * 2 - 1, i / 2 % 2 * 2 - 1);
        const skink_surface *liquid = first_showing("flow.png").surface;
        size_t found = 0;
        for (size_t vertex = 0; vertex < liquid->vertex_count; vertex++) {
            const float *at = &liquid->positions[3 * vertex];
            if (at[0] == -H && at[2] == H && liquid->normals[3 * vertex + 1] > 0) {
                ck_assert_int_eq(uses_of(liquid, vertex), 2);
                found++;
            }
        }
        ck_assert_uint_eq(found, 1);
    }
}

TEST_SUITE(each_vertex_has_the_samplers_light_and_its_blocks_freshness, a_block_of_one_face_is_lit,
           a_quad_is_cut_so_that_a_dark_corner_shades_one_triangle,
           the_side_of_a_cube_or_a_box_is_cut_between_the_corners_that_are_lit_most_alike,
           the_top_of_a_flowing_liquid_is_cut_from_its_back_left_corner_in_any_light)
