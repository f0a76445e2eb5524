#include "mesh/lod/surfaces.h"

#include "content/content.h"
#include "mesh/mesh.h"
#include "mesh/surface.h"
#include "skink/maths.h"

#include <math.h>

// All that a patch's vertices share.
typedef struct patch_style {
    skink_material material;
    float uv2[2];
    rgba tint;
    skink_vertex_light light;
    uint8_t freshness;
    vec3 along_u;
    vec3 along_v;
    uint32_t span; // nodes to a tile
} patch_style;

static rgba tinted_average(const skink_layer *layer, rgba tint) {
    for (int i = 0; i < 3; i++) {
        double linear = layer->averages.color[i] * skink_srgb_to_linear(tint.bytes[i] / 255.0);
        tint.bytes[i] = (uint8_t)floor(skink_linear_to_srgb(linear) * UINT8_MAX + 0.5);
    }
    return tint;
}

static void set_tile_layer(const surface_job *job, const node_kind *kind, const kind_tile *tile,
                           const tile_layer *layer, skink_voxel node, patch_style *style) {
    style->material = skink_numbered_material(job->content, layer->materials[tile->sides]);
    style->material.wave = SKINK_WAVE_NONE;
    style->material.is_far = true;
    style->material.is_flat_color = job->flat_colors || layer->texture == PLACEHOLDER_LAYER;
    style->uv2[0] = layer->uv_layer;
    style->uv2[1] = (float)kind->block_id;
    memcpy(&style->tint, tint_of(kind, layer, node.param2), sizeof style->tint);
    for (size_t i = 0; i < sizeof style->tint.bytes; i++) {
        style->tint.bytes[i] -= (style->tint.bytes[i] * node.param1 + UINT8_MAX / 2) / UINT8_MAX;
    }
    if (style->material.is_flat_color) {
        style->tint = tinted_average(&job->content->layers[layer->texture], style->tint);
    }
}

static int64_t in_map(const surface_job *job, int axis, int in_region) {
    const surroundings *around = job->around;
    return (int64_t)around->region.position[axis] * around->side * SIDE + in_region;
}

// How many nodes into its tile a point lies, going in `direction`.
static float place_in_tile(const surface_job *job, const int point[AXIS_COUNT], vec3 direction,
                           uint32_t span) {
    int axis = direction.x != 0 ? AXIS_X : direction.y != 0 ? AXIS_Y : AXIS_Z;
    int64_t along = in_map(job, axis, point[axis]);
    int64_t place = (direction.x + direction.y + direction.z > 0 ? along : -along) % span;
    return (float)(place < 0 ? place + span : place);
}

static vec3 position_of(const surface_job *job, const int point[AXIS_COUNT]) {
    float at[AXIS_COUNT];
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        at[axis] = (float)(in_map(job, axis, point[axis]) - job->space->origin[axis]) - 0.5F;
    }
    return vec3_from(at);
}

static void write_outline(const surface_job *job, skink_face face, const outline *traced,
                          const patch_style *style, skink_surface *surface) {
    const vertex_writer writer = writer_for(job->space);
    skink_triangulate(traced, &writer, surface);
    write_frames(&writer, surface, surface->vertex_count, traced->count,
                 (tangent_frame){axes_of(face)->normal, style->along_u, -1});
    write_values(
        surface, surface->vertex_count, traced->count,
        (vertex_values){
            {style->uv2[0], style->uv2[1]}, style->tint.bytes, &style->light, 0, style->freshness});
    const int *first = traced->points[0];
    float first_u = place_in_tile(job, first, style->along_u, style->span);
    float first_v = place_in_tile(job, first, style->along_v, style->span);
    for (uint32_t i = 0; i < traced->count; i++) {
        const int *point = traced->points[i];
        vec3 moved = {(float)(point[AXIS_X] - first[AXIS_X]),
                      (float)(point[AXIS_Y] - first[AXIS_Y]),
                      (float)(point[AXIS_Z] - first[AXIS_Z])};
        size_t at = surface->vertex_count++;
        write_position(&writer, surface, at, position_of(job, point));
        surface->uvs[2 * at] = (first_u + vec3_dot(moved, style->along_u)) / (float)style->span;
        surface->uvs[2 * at + 1] = (first_v + vec3_dot(moved, style->along_v)) / (float)style->span;
    }
}

static skink_status write_layer(const surface_job *job, skink_face face, const outline *traced,
                                const patch_style *style, skink_error *error) {
    uint32_t index_count = 3 * (traced->count - 2);
    skink_surface *surface = skink_mesh_surface(job->host, job->mesh, &style->material, error);
    skink_status status =
        surface ? skink_surface_reserve(job->host, surface, traced->count, index_count, error)
                : SKINK_ERROR_MEMORY;
    if (status == SKINK_OK) {
        write_outline(job, face, traced, style, surface);
    }
    return status;
}

skink_status skink_write_patch(const surface_job *job, const patch *piece, const outline *traced,
                               skink_error *error) {
    skink_voxel node = piece->look.node;
    const node_kind *kind = kind_of(job->content, node.content);
    kind = kind->is_prepared ? kind : unknown_kind(job->content);
    turned_tile side = facedir_of(job->content, kind, node.param2)->sides[piece->face];
    const kind_tile *tile = &kind->tiles[side.slot];
    unsigned turns = tile->world_span > 0 ? 0 : side.quarter_turns;
    const uint8_t *light = piece->look.light;
    patch_style style = {
        .light = skink_light_from_brightness(light[SKINK_LIGHT_BLOCK], light[SKINK_LIGHT_SKY],
                                             light[SKINK_LIGHT_OCCLUSION]),
        .along_u = u_direction(piece->face, turns),
        .along_v = u_direction(piece->face, (turns + QUARTER_TURNS - 1) % QUARTER_TURNS),
        .span = tile->world_span > 0 ? tile->world_span : 1,
        .freshness = light[SKINK_LIGHT_FRESHNESS],
    };
    // The flat colour of an overlay would hide its base.
    unsigned layers = job->flat_colors && tile->layer_count > 1 ? 1 : tile->layer_count;
    skink_status status = SKINK_OK;
    for (unsigned i = 0; status == SKINK_OK && i < layers; i++) {
        set_tile_layer(job, kind, tile, &tile->layers[i], node, &style);
        status = write_layer(job, piece->face, traced, &style, error);
    }
    return status;
}
