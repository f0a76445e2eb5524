#include "render/vertex_stage.h"

#include "render/dressing.h"

#include <assert.h>
#include <string.h>
#include <sys/param.h>

#define FURTHEST_NODES 0x1p20F

enum {
    BATCH_VERTICES = 1 << 14,
    TEXEL_BYTES = 16,
    COLOUR_BYTES = 4,
};

static const pass_kind vertex_pass = {"vertex.comp"};

// As vertex.comp reads and writes one. What it writes goes on with the varyings.
typedef struct staged_vertex {
    float position[3];
    uint8_t color[COLOUR_BYTES];
    float normal[3];
    uint8_t custom0[COLOUR_BYTES];
    float tangent[4];
    float uv[2];
    float uv2[2];
    float custom1[3];
    uint8_t custom2[COLOUR_BYTES];
    uint32_t index;
    uint32_t layer;
    uint32_t unused[2];
} staged_vertex;

static_assert(sizeof(staged_vertex) == (size_t)STAGED_VERTEX_TEXELS * TEXEL_BYTES,
              "see interface.h");

typedef struct vertex_place {
    skink_surface *mesh;
    size_t own; // in its mesh
    size_t in_scene;
} vertex_place;

typedef struct vertex_batch {
    shot_job *job;
    moved_scene *moved;
    program *stage;
    buffer inputs;
    buffer outputs;
    vertex_place *places;
    uint32_t count;
} vertex_batch;

bool any_has_vertex_stage(const material_table *materials) {
    bool has = false;
    for (size_t i = 0; i < materials->count; i++) {
        has |= has_vertex_stage(&materials->items[i]);
    }
    return has;
}

static staged_vertex read_vertex(const skink_surface *mesh, const uint8_t *contacts, size_t i) {
    staged_vertex v = {0};
    memcpy(v.position, &mesh->positions[3 * i], sizeof v.position);
    memcpy(v.color, &mesh->colors[COLOUR_BYTES * i], sizeof v.color);
    memcpy(v.normal, &mesh->normals[3 * i], sizeof v.normal);
    memcpy(v.custom0, &mesh->custom0[COLOUR_BYTES * i], sizeof v.custom0);
    memcpy(v.tangent, &mesh->tangents[4 * i], sizeof v.tangent);
    memcpy(v.uv, &mesh->uvs[2 * i], sizeof v.uv);
    memcpy(v.uv2, &mesh->uv2s[2 * i], sizeof v.uv2);
    memcpy(v.custom2, &mesh->custom2[COLOUR_BYTES * i], sizeof v.custom2);
    if (mesh->custom1) {
        memcpy(v.custom1, &mesh->custom1[3 * i], sizeof v.custom1);
    }
    v.layer = (uint32_t)v.uv2[0];
    v.uv2[0] = contacts ? (float)contacts[i] : v.uv2[0];
    return v;
}

// The passes read no more than these, but through varyings.
static void write_vertex(const staged_vertex *v, skink_surface *mesh, size_t i) {
    memcpy(&mesh->positions[3 * i], v->position, sizeof v->position);
    memcpy(&mesh->colors[COLOUR_BYTES * i], v->color, sizeof v->color);
    memcpy(&mesh->normals[3 * i], v->normal, sizeof v->normal);
    memcpy(&mesh->custom0[COLOUR_BYTES * i], v->custom0, sizeof v->custom0);
    memcpy(&mesh->tangents[4 * i], v->tangent, sizeof v->tangent);
    memcpy(&mesh->uvs[2 * i], v->uv, sizeof v->uv);
}

static bool is_in_bounds(const staged_vertex *v) {
    const float sizes[] = {v->position[0], v->position[1], v->position[2], v->uv[0], v->uv[1]};
    bool is = true;
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        is &= fabsf(sizes[i]) < FURTHEST_NODES;
    }
    return is;
}

static bool run_batch(vertex_batch *batch, failure *why) {
    size_t varying_bytes = (size_t)batch->job->pass.varying_texels * TEXEL_BYTES;
    const char *output = batch->outputs.bytes;
    program_run run = {0, batch->count, batch->job->pass};
    run.pass.lane_count = (int)batch->count;
    bool ok = run_program(&batch->job->programs, batch->stage, &run, why);
    for (uint32_t i = 0; ok && i < batch->count;
         i++, output += sizeof(staged_vertex) + varying_bytes) {
        const vertex_place *place = &batch->places[i];
        staged_vertex moved = *(const staged_vertex *)output;
        // Godot's shaders hide a triangle by sending a vertex nowhere.
        bool is_lost = !is_in_bounds(&moved);
        moved.position[0] = is_lost ? NAN : moved.position[0];
        write_vertex(&moved, place->mesh, place->own);
        memcpy((char *)batch->moved->varyings.bytes + place->in_scene * varying_bytes,
               output + sizeof(staged_vertex), varying_bytes);
        ok = !is_lost || batch->stage->source.godot ||
             FAIL(why, "%s: error: vertex() gave a position or a UV that is NaN, or past %.0f",
                  batch->stage->name, FURTHEST_NODES);
    }
    batch->count = 0;
    return ok;
}

static bool run_material(vertex_batch *batch, size_t own, failure *why) {
    shot_job *job = batch->job;
    const scene *given = job->world;
    staged_vertex *inputs = batch->inputs.bytes;
    batch->stage = find_program(&job->programs, &vertex_pass, job->materials.items[own].file, why);
    bool ok = batch->stage != NULL;
    const godot_material *godot = job->materials.items[own].godot;
    const uint8_t *light =
        godot && godot->reads & READS_VERTEX_LIGHT ? job->shot->conditions->vertex_light : NULL;
    for (size_t s = 0, in_scene = 0; ok && s < given->surfaces.count; s++) {
        const scene_surface *surface = &given->surfaces.items[s];
        for (size_t i = 0; ok && i < surface->mesh.vertex_count; i++, in_scene++) {
            if (material_at(&job->materials, given, s, (size_t)surface->mesh.uv2s[2 * i]) == own) {
                inputs[batch->count] = read_vertex(&surface->mesh, surface->contacts, i);
                inputs[batch->count].index = (uint32_t)in_scene;
                if (light) {
                    memcpy(inputs[batch->count].custom0, &light[in_scene * LIGHT_BYTES],
                           LIGHT_BYTES);
                }
                batch->places[batch->count++] =
                    (vertex_place){&batch->moved->world.surfaces.items[s].mesh, i, in_scene};
                ok = batch->count < BATCH_VERTICES || run_batch(batch, why);
            }
        }
    }
    return ok && run_batch(batch, why);
}

static void *copy_of(arena *memory, const void *items, size_t count, size_t size) {
    void *copy = arena_allocate(memory, count, size);
    return count > 0 ? memcpy(copy, items, count * size) : copy;
}

static bool may_move(const material_table *materials, size_t surface) {
    const uint8_t *own = &materials->of_surfaces.items[LAYER_KIND_COUNT * surface];
    bool may = false;
    for (size_t i = 0; materials->count > 0 && i < LAYER_KIND_COUNT; i++) {
        may |= has_vertex_stage(&materials->items[own[i]]);
    }
    return may;
}

static void copy_scene(const shot_job *job, moved_scene *moved) {
    arena *memory = &moved->memory;
    moved->world = *job->world;
    scene_surface *surfaces = moved->world.surfaces.items =
        copy_of(memory, job->world->surfaces.items, job->world->surfaces.count, sizeof *surfaces);
    for (size_t i = 0; i < job->world->surfaces.count; i++) {
        skink_surface *mesh = &surfaces[i].mesh;
        size_t count = mesh->vertex_count;
        if (may_move(&job->materials, i)) {
            mesh->positions = copy_of(memory, mesh->positions, count, sizeof(float[3]));
            mesh->colors = copy_of(memory, mesh->colors, count, COLOUR_BYTES);
            mesh->normals = copy_of(memory, mesh->normals, count, sizeof(float[3]));
            mesh->custom0 = copy_of(memory, mesh->custom0, count, COLOUR_BYTES);
            mesh->tangents = copy_of(memory, mesh->tangents, count, sizeof(float[4]));
            mesh->uvs = copy_of(memory, mesh->uvs, count, sizeof(float[2]));
        }
    }
}

static bool create_buffers(vertex_batch *batch, failure *why) {
    shot_job *job = batch->job;
    for (size_t i = 0; i < job->materials.count; i++) {
        int own = (int)job->materials.items[i].shading->shader.varying_texels;
        job->pass.varying_texels = MAX(job->pass.varying_texels, own);
    }
    size_t varying_bytes = (size_t)job->pass.varying_texels * TEXEL_BYTES;
    size_t all_bytes = scene_vertex_count(job->world) * varying_bytes;
    shot_programs *programs = &job->programs;
    bool ok = bind_new_buffer(programs, BINDING_STAGED_VERTICES, BUFFER_RECORDS,
                              BATCH_VERTICES * sizeof(staged_vertex), &batch->inputs, why) &&
              bind_new_buffer(programs, SKINK_BINDING_RESULTS, BUFFER_RESULTS,
                              BATCH_VERTICES * (sizeof(staged_vertex) + varying_bytes),
                              &batch->outputs, why) &&
              bind_new_buffer(programs, BINDING_VARYINGS, BUFFER_RECORDS, all_bytes,
                              &batch->moved->varyings, why);
    if (ok) {
        memset(batch->moved->varyings.bytes, 0, all_bytes);
    }
    return ok;
}

bool run_vertex_stage(shot_job *job, moved_scene *moved, failure *why) {
    *moved = (moved_scene){0};
    vertex_batch batch = {
        job, moved, .places = arena_allocate(&moved->memory, BATCH_VERTICES, sizeof *batch.places)};
    copy_scene(job, moved);
    bool ok = create_buffers(&batch, why);
    for (size_t i = 0; ok && i < job->materials.count; i++) {
        ok = !has_vertex_stage(&job->materials.items[i]) || run_material(&batch, i, why);
    }
    unbind_buffer(&job->programs, &batch.inputs);
    unbind_buffer(&job->programs, &batch.outputs);
    job->world = &moved->world;
    return ok;
}

void moved_scene_free(shot_job *job, moved_scene *moved) {
    unbind_buffer(&job->programs, &moved->varyings);
    arena_free(&moved->memory);
}
