#include "support/plain_light.h"
#include "unit/suite.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    DENSE_SAMPLES = 1500,
    LIGHT_RANGE = 15, // nodes within which what lies outside a box may light it
};

static face_vertex_list inner_vertices(const light_scene *scene) {
    face_vertex_list all = {0};
    grid_box blocks = box_grown(blocks_of_nodes(scene->nodes), -1);
    FOR_EACH_POINT (block, blocks) {
        skink_face_masks faces = visible_faces(scene, block);
        face_vertex_list some = vertices_of_faces(&faces, block);
        for (size_t i = 0; i < some.count; i++) {
            LIST_APPEND(&all, some.items[i]);
        }
        free(some.items);
    }
    return all;
}

// Where and how to trace, near a face that has these four vertices.
typedef void (*placement)(const face_vertex *face, uint32_t luck, double point[3], float normal[3]);

static void at_a_corner(const face_vertex *face, uint32_t luck, double point[3], float normal[3]) {
    for (int axis = 0; axis < 3; axis++) {
        point[axis] = face[luck % 4].point[axis];
        normal[axis] = face_normals[face->face][axis];
    }
}

static void at_the_centre(const face_vertex *face, uint32_t luck, double point[3],
                          float normal[3]) {
    at_a_corner(face, luck, point, normal);
    for (int axis = 0; axis < 3; axis++) {
        point[axis] = (face[0].point[axis] + face[3].point[axis]) / 2;
    }
}

static void anywhere_in_front(const face_vertex *face, uint32_t luck, double point[3],
                              float normal[3]) {
    at_the_centre(face, luck, point, normal);
    for (int axis = 0; axis < 3; axis++) {
        point[axis] += normal[axis] / 2 + scatter((grid_point){axis}, luck) / 0x1p32 - 0.5;
        normal[axis] = (float)(scatter((grid_point){axis, 1}, luck) / 0x1p32 - 0.5);
    }
}

static void assert_close_to_dense(const light_scene *scene, const face_vertex_list *vertices,
                                  const char *name, placement place) {
    ck_assert_ptr_nonnull(vertices->items);
    skink_tracer *tracer = NULL;
    ck_assert_int_eq(skink_tracer_create(NULL, NULL, &tracer, NULL), SKINK_OK);
    ck_assert_int_eq(skink_tracer_load(tracer, &scene->occupancy, 6, NULL), SKINK_OK);
    double mean = 0;
    double bias = 0;
    double worst = 0;
    for (int i = 0; i < DENSE_SAMPLES; i++) {
        double point[3];
        float normal[3];
        size_t face = (size_t)i * (vertices->count / 4) / DENSE_SAMPLES;
        place(&vertices->items[face * 4], scatter((grid_point){i}, 0), point, normal);
        double error = skink_tracer_at(tracer, point, normal) / 255.0 -
                       dense_occlusion(&scene->occupancy, 6, point, normal);
        mean += fabs(error) / DENSE_SAMPLES;
        bias += error / DENSE_SAMPLES;
        worst = fmax(worst, fabs(error));
    }
    printf("  %s: mean error %.4f, bias %+.4f, worst %.3f\n", name, mean, bias, worst);
    ck_assert_double_le(mean, 0.03);
    skink_tracer_free(tracer);
}

START_TEST(the_tracer_is_close_to_the_integral_on_real_terrain) {
    for (int i = 0; i < REAL_SCENES; i++) {
        light_scene scene = read_real_scene(i);
        face_vertex_list vertices = inner_vertices(&scene);
        printf("%s\n", real_scene_names[i]);
        assert_close_to_dense(&scene, &vertices, "face corners", at_a_corner);
        assert_close_to_dense(&scene, &vertices, "face centres", at_the_centre);
        assert_close_to_dense(&scene, &vertices, "any point and normal", anywhere_in_front);
        fflush(stdout);
        free(vertices.items);
        light_scene_free(&scene);
    }
}

START_TEST(real_blocks_give_the_plain_bytes) {
    for (int i = 0; i < REAL_SCENES; i++) {
        light_scene scene = read_real_scene(i);
        ck_assert_uint_gt(
            assert_corners_are_plain(&scene, box_grown(blocks_of_nodes(scene.nodes), -1), 1),
            30000);
        light_scene_free(&scene);
    }
}

// Whether the stored day bank is brighter here than the node above and those around it explain. The
// map generator leaves such light under a tree that it grows into a chunk which is already lit.
static bool is_stale(const light_scene *scene, grid_point node) {
    skink_light_traits traits = scene_traits(scene, node);
    int explained = traits.light_source;
    for (int face = 0; face < SKINK_FACE_COUNT; face++) {
        const float *n = face_normals[face];
        grid_point next = {node.x + (int)n[0], node.y + (int)n[1], node.z + (int)n[2]};
        skink_light_traits theirs = scene_traits(scene, next);
        int level = theirs.lit ? scene_voxel(scene, next)->param1 % 16 : theirs.light_source;
        bool sunlit =
            face == SKINK_FACE_TOP && level == SKINK_SUN_LEVEL && traits.sunlight_propagates;
        level -= !sunlit;
        explained = level > explained ? level : explained;
    }
    return traits.lit && scene_voxel(scene, node)->param1 % 16 > explained;
}

// Stale sunlight falls to any depth, and spreads from there.
static bool is_in_reach_of(const grid_point *stale, size_t count, grid_point node) {
    for (size_t i = 0; i < count; i++) {
        int above = node.y > stale[i].y ? node.y - stale[i].y : 0;
        if (abs(node.x - stale[i].x) + above + abs(node.z - stale[i].z) < LIGHT_RANGE) {
            return true;
        }
    }
    return false;
}

static void assert_levels_agree(const light_scene *stored, const light_scene *relit) {
    LIST(grid_point) stale = {0};
    grid_box within_the_sides = box_grown(stored->nodes, -1);
    FOR_EACH_POINT (node, within_the_sides) {
        if (is_stale(stored, node)) {
            LIST_APPEND(&stale, node);
        }
    }
    int lit = 0;
    int brighter = 0;
    int unexplained = 0;
    grid_box inside = box_grown(stored->nodes, -LIGHT_RANGE);
    FOR_EACH_POINT (node, inside) {
        int engines = scene_voxel(stored, node)->param1;
        int ours = scene_voxel(relit, node)->param1;
        bool is_lit = scene_traits(stored, node).lit;
        lit += is_lit;
        if (is_lit && engines != ours) {
            bool by_day = engines / 16 == ours / 16 && engines > ours;
            ++*(by_day && is_in_reach_of(stale.items, stale.count, node) ? &brighter
                                                                         : &unexplained);
        }
    }
    printf("%d lit nodes, of which %d have stale daylight\n", lit, brighter);
    fflush(stdout);
    ck_assert_int_gt(lit, 100000);
    ck_assert_int_lt(brighter, lit / 100);
    ck_assert_int_eq(unexplained, 0);
    free(stale.items);
}

START_TEST(propagation_gives_the_engines_levels) {
    for (int i = 0; i < REAL_SCENES; i++) {
        light_scene stored = read_real_scene(i);
        light_scene relit = read_real_scene(i);
        for (uint64_t v = 0; v < box_volume(relit.nodes); v++) {
            relit.box.voxels[v].param1 = 0x77;
        }
        ck_assert_int_eq(skink_light_propagate(NULL, &relit.traits, NULL, &relit.box, NULL),
                         SKINK_OK);
        assert_levels_agree(&stored, &relit);
        light_scene_free(&stored);
        light_scene_free(&relit);
    }
}

TEST_SUITE_IF(has_real_scenes(), the_tracer_is_close_to_the_integral_on_real_terrain,
              real_blocks_give_the_plain_bytes, propagation_gives_the_engines_levels)
