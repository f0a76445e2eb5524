#include "scene/entities.h"

#include <stdlib.h>
#include <string.h>

// One entity on its way into the scene.
typedef struct entity_job {
    entity_context from;
    const fixture_entity *entity;
    outfit *worn;
    skink_entity_mesh mesh;
    arena memory;
} entity_job;

static const fixture_material *material_of(const entity_job *job, uint32_t slot) {
    size_t own = material_in_slot(job->entity, slot);
    return &job->worn->materials[job->worn->swaps ? job->worn->swaps[own] : own];
}

static void face_the_view(const camera_pose *pose, skink_entity_desc *desc) {
    camera lens = place_camera(pose, (int32_t[3]){0}, 1, 1);
    vector right = mirror_z(lens.right);
    vector up = mirror_z(scaled(lens.down, -1));
    memcpy(desc->view_right, (double[]){right.x, right.y, right.z}, sizeof desc->view_right);
    memcpy(desc->view_up, (double[]){up.x, up.y, up.z}, sizeof desc->view_up);
}

static bool load_model(entity_job *job, skink_model *model, failure *why) {
    const char *name = job->entity->model;
    media_library *library = job->from.textures->library;
    const media_file *file = media_find_model(library, name);
    return file ? media_read_model(library, file, MODEL_FOR_ENTITY, model, &job->memory, why)
                : FAIL(why, "the media has no model called '%s'", name);
}

static bool create_mesh(entity_job *job, skink_entity_desc desc, failure *why) {
    const fixture_material *material = material_of(job, 0);
    skink_composer *composer = job->from.textures->composer;
    const skink_texture *outline = NULL;
    if (desc.visual == SKINK_VISUAL_ITEM && material->texture) {
        outline = compose_texture(composer, material->texture, SKINK_COMPOSE_NO_COMPANIONS, why);
        if (!outline) {
            return false;
        }
    }
    skink_image flat = {1, 1, (uint8_t[]){0, 0, 0, material->color[3]}};
    desc.item_image = outline ? outline->albedo : &flat;
    skink_error error;
    bool ok = skink_entity_mesh_create(NULL, &desc, &job->mesh, &error) == SKINK_OK;
    skink_composer_release(composer, outline);
    return ok || FAIL(why, "%s", error.message);
}

static bool shape_entity(entity_job *job, failure *why) {
    const fixture_entity *entity = job->entity;
    skink_entity_desc desc = entity->desc;
    for (uint32_t slot = 0; slot < entity->materials.count; slot++) {
        desc.blended |= material_of(job, slot)->alpha == ALPHA_BLEND;
    }
    face_the_view(job->from.camera, &desc);

    skink_neighbourhood around = blocks_around_point(job->from.map, desc.position);
    skink_vertex_light light = skink_entity_light(&entity->light, &around, &job->from.map->traits);
    desc.light = &light;
    skink_plate plate;
    if (job->from.settings->wall_plates > 0 &&
        skink_plate_find(&desc, &around, &job->from.map->traits, &plate)) {
        desc.plate = &plate;
    }
    skink_model model;
    desc.model = &model;
    return (!entity->model || load_model(job, &model, why)) && create_mesh(job, desc, why);
}

// A vertex stays on its pixel, and wins the depth test against the wall.
static void bias_towards(vector eye, skink_vertex *vertex) {
    double *at = vertex->position;
    vector moved = between((vector){at[0], at[1], at[2]}, eye, SKINK_PLATE_BIAS);
    memcpy(at, (double[]){moved.x, moved.y, moved.z}, sizeof vertex->position);
}

static bool finish_vertices(entity_job *job, const skink_entity_face *face, failure *why) {
    skink_vertex *vertices = &job->mesh.vertices[face->triangles.vertices - job->mesh.vertices];
    size_t count = face->triangles.vertex_count;
    if (face->on_wall && !light_as_nodes(job->from.map, vertices, count, why)) {
        return false;
    }
    for (skink_vertex *vertex = vertices; vertex < vertices + count; vertex++) {
        memcpy(vertex->color, job->entity->tint, sizeof vertex->color);
        for (int channel = 0; channel < LIGHT_CHANNELS; channel++) {
            int stated = job->entity->stated_light[channel];
            vertex->custom0[channel] = stated < 0 ? vertex->custom0[channel] : (uint8_t)stated;
        }
        if (face->on_wall) {
            bias_towards(job->from.camera->eye, vertex);
        }
    }
    return true;
}

static bool find_skin(entity_job *job, const skink_entity_face *face, size_t *layer, failure *why) {
    for (size_t i = 0; i < job->worn->skins.count; i++) {
        const worn_skin *skin = &job->worn->skins.items[i];
        if (skin->slot == face->slot && skin->finish == face->finish) {
            *layer = skin->layer;
            return true;
        }
    }
    *layer = job->from.world->layers.count;
    if (!add_skin(&job->from, material_of(job, face->slot), &job->mesh, face, why)) {
        return false;
    }
    LIST_APPEND(&job->worn->skins, (worn_skin){face->slot, face->finish, *layer});
    if (job->entity->march == MARCH_NOWHERE) {
        job->from.world->layers.items[*layer].depth = 0;
    }
    return true;
}

static coverage coverage_of(const fixture_material *material, const skink_entity_face *face,
                            const skink_layer *layer) {
    if (material->alpha == ALPHA_BLEND) {
        return COVERAGE_BLENDED;
    }
    // An item's edges are trimmed to its outline already.
    bool is_cut =
        layer->has_alpha && material->alpha != ALPHA_OPAQUE && face->finish != SKINK_FINISH_SMOOTH;
    return is_cut ? COVERAGE_CUT_OUT : COVERAGE_OPAQUE;
}

static bool lies_on_wall(const skink_entity_mesh *mesh) {
    return mesh->face_count == 2 && (mesh->faces[0].on_wall || mesh->faces[1].on_wall);
}

static surface_style style_of(const entity_job *job, const skink_entity_face *face, size_t layer) {
    const fixture_material *material = material_of(job, face->slot);
    bool has_own_back = job->entity->desc.visual == SKINK_VISUAL_UPRIGHT_SPRITE;
    return (surface_style){coverage_of(material, face, &job->from.world->layers.items[layer]),
                           .double_sided = material->double_sided && !has_own_back,
                           .holds_lamp = material->holds_lamp,
                           .material = material->shader ? material->shader
                                       : face->on_wall  ? MATERIAL_PLATE
                                                        : MATERIAL_ENTITY,
                           .is_entity = true,
                           .casts_no_shadow = lies_on_wall(&job->mesh)};
}

static bool add_face(entity_job *job, const skink_entity_face *face, failure *why) {
    size_t layer = 0;
    if (!finish_vertices(job, face, why) || !find_skin(job, face, &layer, why)) {
        return false;
    }
    scene_surface surface = {.style = style_of(job, face, layer), .uv_bounds = face->bounds};
    if (scene_layer_traits(job->from.world, layer).gem_code != SKINK_GEM_NONE) {
        surface.style = style_of_gem_entity(surface.style, job->from.settings);
    }
    if (job->entity->march == MARCH_IN_ATLAS) {
        surface.uv_bounds = (skink_uv_rect){0, 0, 1, 1};
    }
    skink_mesh_space space = {0};
    memcpy(space.origin, job->from.world->origin, sizeof space.origin);
    skink_triangles triangles = face->triangles;
    triangles.layer = (uint32_t)layer;
    skink_error error;
    if (skink_surface_add(NULL, &space, &triangles, &surface.mesh, &error) != SKINK_OK) {
        return FAIL(why, "%s", error.message);
    }
    LIST_APPEND(&job->from.world->surfaces, surface);
    return true;
}

bool add_entity(const entity_context *context, const fixture_entity *entity, outfit *worn,
                size_t first_vertex, failure *why) {
    entity_job job = {*context, entity, worn};
    scene *world = context->world;
    size_t known = world->surfaces.count;
    bool ok = shape_entity(&job, why);
    for (size_t face = 0; ok && face < job.mesh.face_count; face++) {
        ok = add_face(&job, &job.mesh.faces[face], why);
    }
    while (!ok && world->surfaces.count > known) {
        skink_surface_free(NULL, &world->surfaces.items[--world->surfaces.count].mesh);
    }
    const double *at = entity->desc.position;
    LIST_APPEND(&world->objects, (scene_object){first_vertex, ok ? job.mesh.vertex_count : 0,
                                                unturned_pose((vector){at[0], at[1], at[2]})});
    skink_entity_mesh_free(NULL, &job.mesh);
    arena_free(&job.memory);
    return ok;
}
