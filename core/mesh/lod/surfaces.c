#include "mesh/lod/surfaces.h"

#include "mesh/near/batches.h"
#include "mesh/surface.h"
#include "skink/maths.h"

#include <math.h>

// All that a patch's vertices share.
typedef struct patch_style {
    skink_material material;
    float uv2[2];
    rgba tint;
    skink_vertex_light light;
    vec3 along_u;
    vec3 along_v;
    uint32_t span; // nodes to a tile
} patch_style;

static bool is_same_material(const skink_material *one, const skink_material *other) {
    return one->array == other->array && one->route == other->route &&
           one->double_sided == other->double_sided && one->owns_light == other->owns_light &&
           one->is_overlay == other->is_overlay && one->is_flat_colour == other->is_flat_colour &&
           one->portal_layer == other->portal_layer;
}

// NULL if there is no memory for a new one.
static skink_surface *surface_for(const surface_job *job, const skink_material *material,
                                  skink_error *error) {
    skink_mesh *mesh = job->mesh;
    for (size_t i = 0; i < mesh->surface_count; i++) {
        if (is_same_material(&mesh->surfaces[i].material, material)) {
            return &mesh->surfaces[i].surface;
        }
    }
    if (!skink_mesh_reserve(job->host, mesh, 1, error)) {
        return NULL;
    }
    mesh->surfaces[mesh->surface_count].material = *material;
    return &mesh->surfaces[mesh->surface_count++].surface;
}

static rgba tinted_average(const skink_layer *layer, rgba tint) {
    for (int i = 0; i < 3; i++) {
        double linear = layer->averages.colour[i] * skink_srgb_to_linear(tint.bytes[i] / 255.0);
        tint.bytes[i] = (uint8_t)floor(skink_linear_to_srgb(linear) * UINT8_MAX + 0.5);
    }
    return tint;
}

static void set_coat(const surface_job *job, const node_kind *kind, const kind_tile *tile,
                     const tile_coat *coat, skink_voxel node, patch_style *style) {
    style->material = skink_numbered_material(job->content, coat->materials[tile->sides]);
    style->material.wave = SKINK_WAVE_NONE;
    style->material.is_far = true;
    style->material.is_flat_colour = job->flat_colours || coat->layer == PLACEHOLDER_LAYER;
    style->uv2[0] = coat->uv_layer;
    style->uv2[1] = (float)kind->block_id;
    memcpy(&style->tint, tint_of(kind, coat, node.param2), sizeof style->tint);
    for (size_t i = 0; i < sizeof style->tint.bytes; i++) {
        style->tint.bytes[i] -= (style->tint.bytes[i] * node.param1 + UINT8_MAX / 2) / UINT8_MAX;
    }
    if (style->material.is_flat_colour) {
        style->tint = tinted_average(&job->content->layers[coat->layer], style->tint);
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

// Adding zero leaves no negative zero, so that equal values have equal bytes.
static void store(const surface_job *job, vec3 v, float *values) {
    values[0] = v.x + 0.0F;
    values[1] = v.y + 0.0F;
    values[2] = (job->space->left_handed ? v.z : -v.z) + 0.0F;
}

static vec3 position_of(const surface_job *job, const int point[AXIS_COUNT]) {
    float at[AXIS_COUNT];
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        at[axis] = (float)(in_map(job, axis, point[axis]) - job->space->origin[axis]) - 0.5F;
    }
    return vec3_from(at);
}

static void write_vertices(const surface_job *job, skink_face face, const outline *traced,
                           const patch_style *style, skink_surface *surface) {
    const int *first = traced->points[0];
    float first_u = place_in_tile(job, first, style->along_u, style->span);
    float first_v = place_in_tile(job, first, style->along_v, style->span);
    for (uint32_t i = 0; i < traced->count; i++) {
        const int *point = traced->points[i];
        vec3 moved = {(float)(point[AXIS_X] - first[AXIS_X]),
                      (float)(point[AXIS_Y] - first[AXIS_Y]),
                      (float)(point[AXIS_Z] - first[AXIS_Z])};
        size_t at = surface->vertex_count++;
        store(job, position_of(job, point), &surface->positions[3 * at]);
        store(job, axes_of(face)->normal, &surface->normals[3 * at]);
        store(job, style->along_u, &surface->tangents[4 * at]);
        surface->tangents[4 * at + 3] = job->space->left_handed ? -1 : 1;
        surface->uvs[2 * at] = (first_u + vec3_dot(moved, style->along_u)) / (float)style->span;
        surface->uvs[2 * at + 1] = (first_v + vec3_dot(moved, style->along_v)) / (float)style->span;
        memcpy(&surface->uv2s[2 * at], style->uv2, sizeof style->uv2);
        memcpy(&surface->colors[4 * at], style->tint.bytes, sizeof style->tint.bytes);
        memcpy(&surface->custom0[4 * at], style->light.custom0, sizeof style->light.custom0);
        memcpy(&surface->custom2[4 * at], style->light.custom2, sizeof style->light.custom2);
    }
}

static skink_status write_coat(const surface_job *job, skink_face face, const outline *traced,
                               const patch_style *style, skink_error *error) {
    uint32_t index_count = 3 * (traced->count - 2);
    skink_surface *surface = surface_for(job, &style->material, error);
    skink_status status =
        surface ? skink_surface_reserve(job->host, surface, traced->count, index_count, error)
                : SKINK_ERROR_MEMORY;
    if (status == SKINK_OK) {
        skink_triangulate(traced, surface->vertex_count, job->space->counter_clockwise,
                          &surface->indices[surface->index_count]);
        surface->index_count += index_count;
        write_vertices(job, face, traced, style, surface);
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
    };
    style.light.custom0[SKINK_LIGHT_FRESHNESS] = light[SKINK_LIGHT_FRESHNESS];
    // The flat colour of an overlay would hide its base.
    unsigned coats = job->flat_colours && tile->coat_count > 1 ? 1 : tile->coat_count;
    skink_status status = SKINK_OK;
    for (unsigned i = 0; status == SKINK_OK && i < coats; i++) {
        set_coat(job, kind, tile, &tile->coats[i], node, &style);
        status = write_coat(job, piece->face, traced, &style, error);
    }
    return status;
}
