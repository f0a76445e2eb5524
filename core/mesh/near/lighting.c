#include "mesh/near/lighting.h"

#include "light/sampler.h"

#include <string.h>

_Static_assert(sizeof(vec3) == 3 * sizeof(float), "the sampler reads vectors as floats");

static size_t lattice_index(skink_face face, offset corner) {
    const size_t side = SKINK_BLOCK_CORNERS;
    return ((face * side + (size_t)corner.z) * side + (size_t)corner.y) * side + (size_t)corner.x;
}

static const skink_vertex_light *light_lattice(const draft *block, skink_sampler *sampler) {
    skink_face_masks masks = {0};
    for (size_t i = 0; i < block->faces.count; i++) {
        const cube_face *side = &block->faces.items[i];
        masks.rows[side->face][side->at[AXIS_Z]][side->at[AXIS_Y]] |= 1U << side->at[AXIS_X];
    }
    return (const skink_vertex_light *)skink_sampler_corners(sampler, &masks);
}

static void light_faces(const draft *block, skink_sampler *sampler, skink_vertex_light *lights) {
    size_t from_lowest[SKINK_FACE_COUNT][QUAD_CORNERS]; // of a node's corners
    for (unsigned face = 0; face < SKINK_FACE_COUNT; face++) {
        for (int i = 0; i < QUAD_CORNERS; i++) {
            vec3 towards = corner_direction(face, i);
            from_lowest[face][i] =
                lattice_index(face, (offset){towards.x > 0, towards.y > 0, towards.z > 0});
        }
    }
    const skink_vertex_light *lattice = light_lattice(block, sampler);
    const cube_face *end = block->faces.items + block->faces.count;
    for (const cube_face *side = block->faces.items; side < end; side++) {
        const skink_vertex_light *lowest = lattice + lattice_index(0, node_offset(side->at));
        const size_t *corners = from_lowest[side->face];
        for (int i = 0; i < QUAD_CORNERS; i++) {
            *lights++ = lowest[corners[i]];
        }
    }
}

static void light_points(skink_sampler *sampler, const vec3 *points, size_t count,
                         const vec3 *normal, skink_vertex_light *lights) {
    skink_sampler_begin(sampler, (const float *)points, count, (const float *)normal, lights);
}

static void light_shapes(const draft *block, skink_sampler *sampler, skink_vertex_light *lights) {
    for (size_t i = 0; i < block->quads.count; i++, lights += QUAD_CORNERS) {
        const quad *piece = &block->quads.items[i];
        light_points(sampler, piece->shape.corners, QUAD_CORNERS,
                     piece->is_sprite ? &axes_of(SKINK_FACE_TOP)->normal : &piece->normal, lights);
    }
    for (size_t i = 0; i < block->lava.count; i++) {
        const lava_face *piece = &block->lava.items[i];
        for (int corner = 0; corner < QUAD_CORNERS; corner++) {
            light_points(sampler, &piece->corners[corner].position, 1, &piece->normal, lights++);
        }
    }
    for (size_t i = 0; i < block->models.count; i++) {
        const model_piece *piece = &block->models.items[i];
        for (size_t vertex = 0; vertex < piece->mesh->vertex_count; vertex++) {
            vec3 point = model_point(piece, vertex);
            vec3 normal = model_normal(piece, vertex);
            light_points(sampler, &point, 1, &normal, lights++);
        }
    }
    skink_sampler_finish(sampler);
}

void skink_light_draft(draft *block, skink_sampler *sampler) {
    size_t count = QUAD_CORNERS * (block->faces.count + block->quads.count + block->lava.count);
    for (size_t i = 0; i < block->models.count; i++) {
        count += block->models.items[i].mesh->vertex_count;
    }
    if (count == 0 || !skink_draft_add_vertex_lights(block, count)) {
        return;
    }
    skink_vertex_light *lights = block->vertex_lights.items;
    if (!sampler) {
        skink_vertex_light neutral = skink_light_neutral();
        for (size_t i = 0; i < count; i++) {
            lights[i] = neutral;
        }
        return;
    }
    skink_sampler_load(sampler, block->map);
    if (block->faces.count > 0) {
        light_faces(block, sampler, lights);
    }
    light_shapes(block, sampler, lights + QUAD_CORNERS * block->faces.count);
}

static void mark(draft *block, const uint8_t at[AXIS_COUNT], size_t count, size_t *next) {
    for (size_t i = 0; i < count; i++) {
        memcpy(block->vertex_lights.items[(*next)++].custom0, at, AXIS_COUNT);
    }
}

void skink_mark_nodes(draft *block) {
    size_t next = 0;
    for (size_t i = 0; i < block->faces.count; i++) {
        mark(block, block->faces.items[i].at, QUAD_CORNERS, &next);
    }
    for (size_t i = 0; i < block->quads.count; i++) {
        mark(block, block->quads.items[i].at, QUAD_CORNERS, &next);
    }
    for (size_t i = 0; i < block->models.count; i++) {
        const model_piece *piece = &block->models.items[i];
        vec3 at = piece->centre;
        mark(block, (uint8_t[]){(uint8_t)at.x, (uint8_t)at.y, (uint8_t)at.z},
             piece->mesh->vertex_count, &next);
    }
}
