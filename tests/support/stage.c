#include "support/stage.h"

#include <check.h>
#include <math.h>
#include <string.h>

#define TOLERANCE 1e-3F
#define LEAST_AREA 1e-6F // of a triangle that can be said to face some way

test_stage stage;

void set_stage(skink_content_desc desc) {
    skink_mesh_free(NULL, &stage.mesh);
    skink_near_mesher_free(stage.mesher);
    free_game(&stage.game);
    desc.one_layer_list = true;
    make_game(desc, &stage.game);
    ck_assert_int_eq(skink_near_mesher_create(NULL, stage.game.content, NULL, &stage.mesher, NULL),
                     SKINK_OK);
    stage.map = (skink_neighbourhood){0};
    empty_stage();
}

void empty_stage(void) {
    for (int block = 0; block < SKINK_NEIGHBOURHOOD_BLOCKS; block++) {
        stage.map.blocks[block] = stage.voxels[block];
        for (int i = 0; i < SKINK_BLOCK_VOXELS; i++) {
            stage.voxels[block][i] = (skink_voxel){0, SKINK_SUN_LEVEL, 0};
        }
    }
}

void put(int x, int y, int z, uint16_t content, uint8_t param2) {
    const int side = SKINK_BLOCK_SIDE;
    x += side + STAGE_MIDDLE;
    y += side + STAGE_MIDDLE;
    z += side + STAGE_MIDDLE;
    stage.voxels[x / side + 3 * (y / side) + 9 * (z / side)]
                [x % side + side * (y % side) + side * side * (z % side)] =
        (skink_voxel){content, SKINK_SUN_LEVEL, param2};
}

void show_alone(uint16_t content, uint8_t param2) {
    empty_stage();
    put(0, 0, 0, content, param2);
    mesh_stage();
}

void mesh_stage(void) {
    skink_block_options options = {.space.left_handed = true};
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        options.space.origin[axis] = stage.map.position[axis] * SKINK_BLOCK_SIDE + STAGE_MIDDLE;
    }
    ck_assert_int_eq(skink_near_mesh(stage.mesher, &stage.map, &options, &stage.mesh, NULL),
                     SKINK_OK);
    assert_consistent(&stage.mesh, &options.space);
}

// Moves on to the next vertex that shows the tile. A zeroed sighting stands before the first.
static bool next_showing(const char *tile, sighting *at) {
    const skink_material_surface *part =
        at->material ? (const skink_material_surface *)at->material : stage.mesh.surfaces;
    size_t vertex = at->material ? at->vertex + 1 : 0;
    for (; part && part < stage.mesh.surfaces + stage.mesh.surface_count; part++, vertex = 0) {
        for (; vertex < part->surface.vertex_count; vertex++) {
            size_t layer = part->material.portal_layer ? part->material.portal_layer
                                                       : (size_t)part->surface.uv2s[2 * vertex];
            if (!tile || strcmp(skink_content_layer_source(stage.game.content, layer)->expression,
                                tile) == 0) {
                *at = (sighting){&part->material, &part->surface, vertex};
                return true;
            }
        }
    }
    return false;
}

size_t vertices_showing(const char *tile) {
    size_t count = 0;
    for (sighting at = {0}; next_showing(tile, &at);) {
        count++;
    }
    return count;
}

sighting first_showing(const char *tile) {
    sighting at = {0};
    ck_assert_msg(next_showing(tile, &at), "nothing shows %s", tile);
    return at;
}

bool is_near(vec3 a, vec3 b) {
    vec3 gap = vec3_minus(a, b);
    return vec3_dot(gap, gap) < TOLERANCE * TOLERANCE;
}

static bool is_vertex(const skink_surface *surface, size_t index, seen_vertex vertex) {
    return is_near(vec3_from(&surface->positions[3 * index]), vertex.position) &&
           is_near(AT(surface->uvs[2 * index], surface->uvs[2 * index + 1], 0),
                   AT(vertex.u, vertex.v, 0));
}

static sighting find_corners(const char *tile, const seen_vertex *corners, size_t count) {
    sighting at = {0};
    while (next_showing(tile, &at)) {
        size_t first = at.vertex - at.vertex % count;
        size_t matches = 0;
        while (matches < count &&
               is_vertex(at.surface, first + (at.vertex + matches) % count, corners[matches])) {
            matches++;
        }
        if (matches == count) {
            at.vertex = first;
            return at;
        }
    }
    ck_abort_msg("%s is not shown from (%g, %g, %g)", tile, corners->position.x,
                 corners->position.y, corners->position.z);
    return at;
}

sighting find_vertex(const char *tile, seen_vertex vertex) {
    return find_corners(tile, &vertex, 1);
}

sighting find_quad(const char *tile, const seen_vertex corners[4]) {
    return find_corners(tile, corners, 4);
}

sighting find_picture(const char *tile, vec3 top_left, vec3 top_right, vec3 bottom_left) {
    vec3 bottom_right = vec3_plus(top_right, vec3_minus(bottom_left, top_left));
    return FIND_QUAD(tile, {top_left, 0, 0}, {top_right, 1, 0}, {bottom_right, 1, 1},
                     {bottom_left, 0, 1});
}

void assert_bounds(const char *tile, vec3 min, vec3 max) {
    vec3 low = {INFINITY, INFINITY, INFINITY};
    vec3 high = vec3_times(low, -1);
    for (sighting at = {0}; next_showing(tile, &at);) {
        vec3 p = vec3_from(&at.surface->positions[3 * at.vertex]);
        low = (vec3){fminf(low.x, p.x), fminf(low.y, p.y), fminf(low.z, p.z)};
        high = (vec3){fmaxf(high.x, p.x), fmaxf(high.y, p.y), fmaxf(high.z, p.z)};
    }
    ck_assert_msg(is_near(low, min) && is_near(high, max), "%s spans (%g, %g, %g) to (%g, %g, %g)",
                  tile, low.x, low.y, low.z, high.x, high.y, high.z);
}

static bool is_unit(vec3 v) {
    return fabsf(vec3_dot(v, v) - 1) < TOLERANCE;
}

// A corner's frame beside the plane of its triangle, where `across` and `down` follow U and V.
static bool frame_fits(const skink_surface *surface, size_t vertex, vec3 front, vec3 across,
                       vec3 down) {
    vec3 normal = vec3_from(&surface->normals[3 * vertex]);
    vec3 tangent = vec3_from(&surface->tangents[4 * vertex]);
    vec3 up = vec3_times(vec3_cross(normal, tangent), surface->tangents[4 * vertex + 3]);
    return is_unit(normal) && is_unit(tangent) && is_unit(up) && vec3_dot(normal, front) > 0 &&
           vec3_dot(tangent, across) > 0 && vec3_dot(up, down) < 0;
}

static bool triangle_fits(const skink_surface *surface, const uint32_t *corners, float winding) {
    vec3 edges[2];
    float du[2];
    float dv[2];
    for (int i = 0; i < 2; i++) {
        edges[i] = vec3_minus(vec3_from(&surface->positions[3 * corners[i + 1]]),
                              vec3_from(&surface->positions[3 * corners[0]]));
        du[i] = surface->uvs[2 * corners[i + 1]] - surface->uvs[2 * corners[0]];
        dv[i] = surface->uvs[2 * corners[i + 1] + 1] - surface->uvs[2 * corners[0] + 1];
    }
    vec3 front = vec3_times(vec3_cross(edges[0], edges[1]), winding);
    float sign = du[0] * dv[1] - du[1] * dv[0] < 0 ? -1 : 1;
    vec3 across =
        vec3_minus(vec3_times(edges[0], dv[1] * sign), vec3_times(edges[1], dv[0] * sign));
    vec3 down = vec3_minus(vec3_times(edges[1], du[0] * sign), vec3_times(edges[0], du[1] * sign));
    if (surface->custom1) { // lava's UVs are a velocity, so its frame has only its plane to fit
        across = vec3_from(&surface->tangents[4 * corners[0]]);
        down = vec3_times(vec3_cross(front, across), -surface->tangents[4 * corners[0] + 3]);
    }
    bool fits = true;
    for (int i = 0; i < 3 && vec3_dot(front, front) > LEAST_AREA * LEAST_AREA; i++) {
        fits &= frame_fits(surface, corners[i], front, across, down);
    }
    return fits;
}

// In left-handed axes, the cross product of a clockwise triangle's edges points to its front.
void assert_consistent(const skink_mesh *mesh, const skink_mesh_space *space) {
    float winding = space->left_handed != space->counter_clockwise ? 1 : -1;
    for (size_t part = 0; part < mesh->surface_count; part++) {
        const skink_surface *surface = &mesh->surfaces[part].surface;
        ck_assert(surface->index_count > 0 && surface->index_count % 3 == 0);
        for (const uint32_t *corners = surface->indices;
             corners < surface->indices + surface->index_count; corners += 3) {
            uint32_t count = surface->vertex_count;
            if (corners[0] >= count || corners[1] >= count || corners[2] >= count ||
                !triangle_fits(surface, corners, winding)) {
                ck_abort_msg("surface %zu has a bad triangle at vertex %u", part, corners[0]);
            }
        }
    }
}
