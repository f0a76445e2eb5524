// Regions, alone and together. Sets of edges and of faces are compared by sums of their hashes.
#include "support/far_world.h"
#include "support/stage.h"
#include "support/sweep.h"
#include "unit/suite.h"

#include <stdlib.h>

enum {
    SEEDS = 12
};

static skink_mesh meshes[FAR_JOBS];
static skink_mesh others[FAR_JOBS];

static void finish(void) {
    free_far_meshes(meshes);
    free_far_meshes(others);
    end_far_world();
}

static uint64_t mixed(uint64_t hash, double value) {
    hash = (hash ^ (uint64_t)(int64_t)floor(value * 1024 + 0.5)) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ hash >> 29;
}

static uint64_t mixed_point(uint64_t hash, vec3 point) {
    return mixed(mixed(mixed(hash, point.x), point.y), point.z);
}

static vec3 corner(const far_triangle *triangle, int index) {
    return vec3_from(&triangle->surface->positions[3 * triangle->indices[index % 3]]);
}

// Twice the area of the triangle between an edge and a point, below 0 if the point is outside.
static float edge_weight(const far_triangle *triangle, int edge, vec3 point) {
    vec3 from = corner(triangle, edge);
    return vec3_dot(
        vec3_from(&triangle->surface->normals[3 * triangle->indices[0]]),
        vec3_cross(vec3_minus(corner(triangle, edge + 1), from), vec3_minus(point, from)));
}

// What a triangle shows at a point of it.
static uint64_t look_at(const far_triangle *triangle, vec3 point, bool heeds_light) {
    const skink_surface *surface = triangle->surface;
    size_t first = triangle->indices[0];
    uint64_t hash = mixed_point(mixed_point(1, point), vec3_from(&surface->normals[3 * first]));
    for (size_t i = 0; i < 4; i++) {
        hash = mixed(mixed(hash, surface->colors[4 * first + i]), surface->tangents[4 * first + i]);
        hash = mixed(hash, heeds_light ? surface->custom0[4 * first + i] : 0);
    }
    for (size_t axis = 0; axis < 2; axis++) {
        double uv = 0;
        for (int i = 0; i < 3; i++) {
            uv += (double)surface->uvs[2 * triangle->indices[i] + axis] *
                  edge_weight(triangle, i + 1, point) /
                  edge_weight(triangle, 0, corner(triangle, 2));
        }
        hash = mixed(mixed(hash, uv - floor(uv)), surface->uv2s[2 * first + axis]);
    }
    return hash;
}

// Over one point in each node's face, placed so that no edge between points of the grid meets it.
static uint64_t hash_faces(const skink_mesh *jobs, bool heeds_light) {
    far_triangles list = list_far_triangles(jobs);
    uint64_t sum = 0;
    for (const far_triangle *at = list.items; at < list.items + list.count; at++) {
        vec3 normal = vec3_from(&at->surface->normals[3 * at->indices[0]]);
        grid_point ends[3];
        for (int i = 0; i < 3; i++) {
            ends[i] = nearest_node(
                (vector){corner(at, i).x + 0.25, corner(at, i).y + 0.25, corner(at, i).z + 0.25});
        }
        grid_box box = box_union(box_between(ends[0], ends[1]), box_between(ends[0], ends[2]));
        FOR_EACH_POINT (node, box) {
            vec3 point = {(float)node.x + (normal.x != 0 ? -0.5F : 1 / 256.0F),
                          (float)node.y + (normal.y != 0 ? -0.5F : 1 / 4.0F),
                          (float)node.z + (normal.z != 0   ? -0.5F
                                           : normal.x != 0 ? 1 / 256.0F
                                                           : 0.25F)};
            bool is_inside = edge_weight(at, 0, point) > 0 && edge_weight(at, 1, point) > 0 &&
                             edge_weight(at, 2, point) > 0;
            sum += is_inside ? look_at(at, point, heeds_light) : 0;
        }
    }
    free(list.items);
    return sum;
}

static size_t count_triangles(const skink_mesh *jobs) {
    far_triangles list = list_far_triangles(jobs);
    free(list.items);
    return list.count;
}

// The near mesh keeps a face where a coarse block has gained the solid in front of it.
static bool is_buried(const far_triangle *triangle) {
    vec3 sum = vec3_plus(vec3_plus(corner(triangle, 0), corner(triangle, 1)), corner(triangle, 2));
    vec3 normal = vec3_from(&triangle->surface->normals[3 * triangle->indices[0]]);
    vec3 front = vec3_plus(vec3_times(sum, 1 / 3.0F), vec3_times(normal, 0.5F));
    grid_point node = nearest_node((vector){front.x, front.y, front.z});
    const far_block *block = far_block_of(node);
    skink_lod_sample sample;
    return !triangle->material->is_far &&
           skink_lod_chain_sample(block->chain, block->tier, voxel_index(node), &sample) &&
           sample.fill == SKINK_FILL_SOLID;
}

START_TEST(every_edge_meets_its_reverse_whatever_the_tiers) {
    begin_far_world();
    for (uint32_t seed = 1; seed <= SEEDS; seed++) {
        grow_far_hills(seed, false);
        scatter_far_tiers(seed);
        mesh_far_world(NULL, meshes);
        far_triangles list = list_far_triangles(meshes);
        uint64_t unmatched = 0;
        size_t flat = 0;
        for (const far_triangle *at = list.items; at < list.items + list.count; at++) {
            flat += edge_weight(at, 0, corner(at, 2)) <= 0;
            for (int i = 0; i < 3 && !is_buried(at); i++) {
                unmatched += mixed_point(mixed_point(1, corner(at, i)), corner(at, i + 1)) -
                             mixed_point(mixed_point(1, corner(at, i + 1)), corner(at, i));
            }
        }
        ck_assert_uint_gt(list.count, 1000);
        ck_assert_msg(unmatched == 0 && flat == 0, "seed %u", seed);
        free(list.items);
    }
    finish();
}
END_TEST

START_TEST(merged_quads_cover_exactly_what_unmerged_ones_do) {
    begin_far_world();
    for (uint32_t seed = 1; seed <= SEEDS; seed++) {
        grow_far_hills(seed, true);
        scatter_far_tiers(seed);
        mesh_far_world(NULL, meshes);
        mesh_far_world(&(skink_lod_options){.unmerged = true}, others);
        skink_mesh_clear(meshes); // the near mesh has no part in this
        skink_mesh_clear(others);
        ck_assert_msg(hash_faces(meshes, true) == hash_faces(others, true), "seed %u", seed);
        ck_assert_uint_lt(count_triangles(meshes), count_triangles(others));
    }
    finish();
}
END_TEST

START_TEST(jobs_give_the_same_bytes_in_any_order) {
    begin_far_world();
    skink_lod_mesher *mesher = NULL;
    ck_assert_int_eq(skink_lod_mesher_create(NULL, distant.game.content, NULL, &mesher, NULL),
                     SKINK_OK);
    for (uint32_t seed = 1; seed <= SEEDS; seed++) {
        grow_far_hills(seed, true);
        scatter_far_tiers(seed);
        mesh_far_world(NULL, meshes);
        for (size_t i = 0; i < FAR_JOBS; i++) {
            size_t job = (i * (3 * seed + 1) + seed) % FAR_JOBS; // a shuffle, as 41 is prime
            mesh_far_job(mesher, job, others);
            ck_assert_msg(meshes_match(others, &meshes[job]), "seed %u, job %zu", seed, job);
        }
    }
    skink_lod_mesher_free(mesher);
    finish();
}
END_TEST

START_TEST(the_finest_tier_shows_what_the_near_mesh_does) {
    begin_far_world();
    grow_far_hills(1, false);
    fill_far((grid_box){{-9, 12, -9}, {5, 13, 2}}, FAR_TILES);
    for (int32_t turn = 0; turn < FACEDIR_COUNT; turn++) {
        *far_voxel((grid_point){2 * turn - 24, 13, 9}) = (skink_voxel){FAR_LOG, 0, (uint8_t)turn};
    }
    set_far_tiers(SKINK_NEAR_TIER);
    mesh_far_world(NULL, others);
    set_far_tiers(1);
    mesh_far_world(NULL, meshes);
    ck_assert_uint_ne(hash_faces(meshes, false), 0);
    ck_assert_uint_eq(hash_faces(meshes, false), hash_faces(others, false));
    finish();
}
END_TEST

static double mean_occlusion_of_tops(uint8_t tier) {
    set_far_tiers(tier);
    mesh_far_world(NULL, meshes);
    far_triangles list = list_far_triangles(meshes);
    double sum = 0;
    double area = 0;
    for (const far_triangle *at = list.items; at < list.items + list.count; at++) {
        bool faces_up = at->surface->normals[3 * at->indices[0] + 1] > 0;
        double weight = faces_up ? edge_weight(at, 0, corner(at, 2)) : 0;
        for (int i = 0; i < 3; i++) {
            sum += weight * at->surface->custom0[4 * at->indices[i] + SKINK_LIGHT_OCCLUSION];
            area += weight;
        }
    }
    free(list.items);
    return sum / area;
}

START_TEST(a_slope_is_as_occluded_far_as_near) {
    begin_far_world();
    FOR_EACH_POINT (node, far_nodes) {
        far_voxel(node)->content = 2 * node.y < node.x - 1 ? FAR_STONE : FAR_AIR;
    }
    double near = mean_occlusion_of_tops(SKINK_NEAR_TIER);
    ck_assert_double_lt(near, 230);
    for (int tier = 1; tier <= SKINK_COARSEST_TIER; tier++) {
        ck_assert_double_eq_tol(mean_occlusion_of_tops((uint8_t)tier), near, 17); // one level
    }
    finish();
}
END_TEST

START_TEST(ground_with_no_light_record_is_neutral_and_merges_whole) {
    begin_far_world();
    fill_far(far_nodes, FAR_STONE);
    set_far_tiers(3);
    for (size_t i = 0; i < FAR_BLOCKS; i++) {
        distant.blocks[i].freshness = SKINK_STORED_FRESHNESS;
    }
    mesh_far_world(NULL, meshes);
    far_triangles list = list_far_triangles(meshes);
    // Each of the 24 outer faces is one quad, split only at the nodes where two regions meet.
    ck_assert_uint_eq(list.count, 8 * ((32 + 32) + 2 * (32 + 16)));
    for (const far_triangle *at = list.items; at < list.items + list.count; at++) {
        ck_assert(at->material->is_far && !at->material->is_flat_color);
        ck_assert_mem_eq(&at->surface->custom0[4 * at->indices[0]],
                         ((uint8_t[]){0, 255, 255, SKINK_STORED_FRESHNESS}), 4);
        ck_assert_uint_eq(at->surface->custom2[4 * at->indices[0] + SKINK_LEVELS_EXACT], 0);
    }
    free(list.items);
    finish();
}
END_TEST

START_TEST(an_edit_changes_only_the_regions_around_it) {
    const int32_t block[] = {-2, 0, 1};
    skink_lod_region low;
    skink_lod_region high;
    skink_lod_regions_around(block, 1, &low, &high);
    ck_assert_mem_eq(low.position, ((int32_t[]){-2, -1, 0}), sizeof low.position);
    ck_assert_mem_eq(high.position, ((int32_t[]){-1, 0, 1}), sizeof low.position);
    ck_assert_int_eq(skink_lod_region_of(block, 3).position[0], -1);
    begin_far_world();
    grow_far_hills(2, true);
    set_far_tiers(1);
    mesh_far_world(NULL, others);
    fill_far(nodes_of_block((grid_point){block[0], block[1], block[2]}), FAR_STONE);
    set_far_tiers(1);
    mesh_far_world(NULL, meshes);
    for (size_t job = 1; job <= 8; job++) {
        bool is_around = job == 2 || job == 4;
        ck_assert(meshes_match(&meshes[job], &others[job]) != is_around);
        const skink_node_range *reach = &others[job].reach;
        const skink_node_range filled = {{-32, 0, 16}, {16, 16, 16}};
        ck_assert(!is_around || skink_node_ranges_meet(reach, &filled));
        ck_assert(reach->size[0] == 4 * SKINK_BLOCK_SIDE && abs(reach->lowest[0] % 32) == 16);
    }
    finish();
}
END_TEST

static void mesh_a_region(const skink_host *host) {
    skink_lod_mesher *mesher = NULL;
    skink_mesh mesh = {0};
    skink_mesh_space space = {{40, -7, 1000}, .counter_clockwise = true};
    const skink_lod_region region = {{0, -1, 0}, 3};
    SWEPT_INTO(&mesher, skink_lod_mesher_create, host, distant.game.content,
               &(skink_lod_options){.flat_colors = true});
    while (SWEPT_TRY(skink_lod_mesh, mesher, &distant.map, &region, &space, &mesh)) {
        ck_assert_uint_eq(mesh.surface_count, 0);
    }
    ck_assert((mesh.surface_count > 0) == sweep_goes_on());
    ck_assert(mesh.surface_count == 0 || mesh.surfaces[0].material.is_flat_color);
    assert_consistent(&mesh, &space);
    sweep_record_mesh(&mesh);
    skink_mesh_free(host, &mesh);
    skink_lod_mesher_free(mesher);
}

START_TEST(a_mesher_survives_refusals_and_names_what_is_wrong) {
    begin_far_world();
    grow_far_hills(3, true);
    set_far_tiers(3);
    sweep_allocations(mesh_a_region);
    skink_lod_mesher *mesher = NULL;
    ck_assert_int_eq(skink_lod_mesher_create(NULL, NULL, NULL, &mesher, NULL),
                     SKINK_ERROR_ARGUMENT);
    ck_assert_int_eq(skink_lod_mesher_create(NULL, distant.game.content, NULL, &mesher, NULL),
                     SKINK_OK);
    distant.blocks[0].tier = 9;
    const skink_lod_region regions[] = {{{0}, 0}, {{0}, 6}, {{INT32_MAX}, 1}, {{0}, 3}};
    const char *const messages[] = {"not 0", "not 6", "past the limit", "-2,-1,-2 lacks tier 9"};
    for (size_t i = 0; i < COUNT_OF(regions); i++) {
        skink_error error;
        ck_assert_int_ne(skink_lod_mesh(mesher, &distant.map, &regions[i], NULL, meshes, &error),
                         SKINK_OK);
        ck_assert_msg(strstr(error.message, messages[i]), "%s", error.message);
    }
    skink_lod_mesher_free(mesher);
    finish();
}
END_TEST

START_TEST(a_region_may_lie_a_million_from_the_origin) {
    begin_far_world();
    skink_lod_mesher *mesher = NULL;
    ck_assert_int_eq(skink_lod_mesher_create(NULL, distant.game.content, NULL, &mesher, NULL),
                     SKINK_OK);
    for (int i = 0; i < 12; i++) {
        int32_t past = i / 6;
        skink_lod_region region = {.tier = 3};
        region.position[i % 3] = (i % 2 ? -1 : 1) * ((1 << 20) + past);
        ck_assert_int_eq(skink_lod_mesh(mesher, &distant.map, &region, NULL, meshes, NULL),
                         past ? SKINK_ERROR_LIMIT : SKINK_OK);
        // Eight blocks, and two on each side.
        ck_assert(past || (meshes->reach.lowest[i % 3] == 128 * region.position[i % 3] - 32 &&
                           meshes->reach.size[i % 3] == 192));
    }
    skink_lod_mesher_free(mesher);
    finish();
}
END_TEST

START_TEST(flat_colours_draw_one_of_a_tiles_two_layers) {
    begin_far_world();
    fill_far(far_nodes, FAR_TILES);
    set_far_tiers(2);
    mesh_far_world(NULL, others);
    mesh_far_world(&(skink_lod_options){.flat_colors = true}, meshes);
    ck_assert_uint_gt(count_triangles(meshes), 0);
    ck_assert_uint_eq(2 * count_triangles(meshes), count_triangles(others));
    finish();
}

TEST_SUITE(every_edge_meets_its_reverse_whatever_the_tiers,
           merged_quads_cover_exactly_what_unmerged_ones_do, jobs_give_the_same_bytes_in_any_order,
           the_finest_tier_shows_what_the_near_mesh_does, a_slope_is_as_occluded_far_as_near,
           ground_with_no_light_record_is_neutral_and_merges_whole,
           an_edit_changes_only_the_regions_around_it,
           a_mesher_survives_refusals_and_names_what_is_wrong,
           a_region_may_lie_a_million_from_the_origin, flat_colours_draw_one_of_a_tiles_two_layers)
