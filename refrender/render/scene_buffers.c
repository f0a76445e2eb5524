#include "render/scene_buffers.h"

#include "render/records.h"
#include "render/shot_record.h"
#include "scene/bvh.h"
#include "support/parallel.h"

#include <skink/maths.h>
#include <stdlib.h>

// Makes a buffer anew, and returns its bytes for the caller to fill.
static void *replace(const shot_job *job, buffer *held, buffer_kind kind, size_t size,
                     failure *why) {
    return buffer_create(device_of(job), kind, size, held, why) ? held->bytes : NULL;
}

static void assign_materials(const shot_job *job, scene_buffers *held) {
    const scene *world = job->world;
    held->triangle_materials = allocate(held->triangles.count, 1);
    for (size_t id = 0; id < held->triangles.count; id++) {
        scene_triangle *triangle = &held->triangles.items[id];
        held->triangle_materials[id] =
            material_at(&job->materials, world, (size_t)(triangle->surface - world->surfaces.items),
                        triangle->flags & TRIANGLE_LAYER_MASK);
        apply_render_modes(&job->materials.items[held->triangle_materials[id]], triangle);
    }
}

typedef struct triangle_upload {
    const scene *world;
    const triangle_list *triangles;
    triangle_record *records;
} triangle_upload;

static void write_triangle_run(void *context, size_t run) {
    const triangle_upload *all = context;
    for (size_t id = run * RUN_TRIANGLES; id < all->triangles->count && id / RUN_TRIANGLES == run;
         id++) {
        // Finished here, since a device's memory may be slow to read.
        triangle_record record = make_triangle_record(&all->triangles->items[id]);
        clamp_to_image(all->world, &all->triangles->items[id], &record);
        all->records[id] = record;
    }
}

static bool upload_triangles(const shot_job *job, scene_buffers *held, failure *why) {
    const triangle_list *triangles = &held->triangles;
    triangle_record *records = replace(job, &held->triangle_records, BUFFER_RECORDS,
                                       (triangles->count + UNSEEN_FACINGS) * sizeof *records, why);
    parallel_for(records ? triangle_runs(triangles) : 0, write_triangle_run,
                 &(triangle_upload){job->world, triangles, records});
    for (uint32_t facing = 0; records && facing < UNSEEN_FACINGS; facing++) {
        records[triangles->count + facing] = make_unseen_record(facing);
    }
    return records != NULL;
}

static bool upload_vertices(const shot_job *job, scene_buffers *held, failure *why) {
    void *records =
        replace(job, &held->vertices, BUFFER_RECORDS, vertex_records_bytes(job->world), why);
    if (records) {
        write_vertex_records(job->world, records);
    }
    return records != NULL;
}

// Only the shadow pass of a material that discards is to meet that material's triangles.
static bool upload_bvh(const shot_job *job, bool is_spent, scene_buffers *held, failure *why) {
    uint8_t *owners = allocate(held->triangles.count, 1);
    for (size_t id = 0; id < held->triangles.count; id++) {
        uint8_t own = held->triangle_materials[id];
        owners[id] = cuts_shadows(&job->materials.items[own]) ? own + 1 : 0;
    }
    shadow_casters casters = find_shadow_casters(&held->triangles, &job->world->unseen, owners);
    casters.spends_unseen = is_spent;
    tree_plan plan = plan_shadow_tree(&casters);
    void *tree = replace(job, &held->bvh, BUFFER_RECORDS, plan.bytes, why);
    if (tree) {
        write_shadow_tree(&casters, &plan, mirror_z(job->shot->conditions->sky.to_sun), tree);
    }
    held->tree = plan.shape;
    free(owners);
    return tree != NULL;
}

bool upload_geometry(const shot_job *job, scene *spent, scene_buffers *held, failure *why) {
    free(held->triangles.items);
    free(held->triangle_materials);
    held->triangles = list_triangles(job->world);
    assign_materials(job, held);
    bool ok = upload_triangles(job, held, why) && upload_vertices(job, held, why);
    if (spent) {
        scene_forget_attributes(spent);
    }
    if (!job->has_raster) {
        buffer_free(device_of(job), &held->bvh);
        held->tree = (Tree){0};
    }
    return ok && (!job->has_raster || upload_bvh(job, spent != NULL, held, why));
}

static bool upload_srgb_table(const shot_job *job, scene_buffers *held, failure *why) {
    float *table =
        replace(job, &held->srgb_table, BUFFER_WORDS, (UINT8_MAX + 1) * sizeof *table, why);
    for (int byte = 0; table && byte <= UINT8_MAX; byte++) {
        table[byte] = (float)skink_srgb_to_linear((double)byte / UINT8_MAX);
    }
    return table != NULL;
}

bool upload_layers(const shot_job *job, scene_buffers *held, failure *why) {
    const scene *world = job->world;
    if (world->layers.count > TRIANGLE_LAYER_MASK) {
        return FAIL(why, "the scene passes the limit of %u textures", TRIANGLE_LAYER_MASK);
    }
    layer_record *layers =
        replace(job, &held->layers, BUFFER_RECORDS, world->layers.count * sizeof *layers, why);
    texel_record *texels = layers ? replace(job, &held->texels, BUFFER_RECORDS,
                                            count_texels(world) * sizeof *texels, why)
                                  : NULL;
    if (texels) {
        write_layer_records(world, layers, texels);
    }
    return texels && (held->srgb_table.bytes || upload_srgb_table(job, held, why));
}

void bind_layers(shot_job *job, const scene_buffers *held) {
    job->programs.bound[BINDING_SRGB_TABLE] = &held->srgb_table;
    job->programs.bound[BINDING_LAYERS] = &held->layers;
    job->programs.bound[BINDING_TEXELS] = &held->texels;
    job->programs.bound[BINDING_PLACEMENTS] = &held->placements;
}

bool bind_geometry(shot_job *job, scene_buffers *held, failure *why) {
    // The scene's earlier shots may all have been traced.
    if (job->has_raster && !held->bvh.handle && !upload_bvh(job, false, held, why)) {
        return false;
    }
    job->programs.bound[BINDING_TRIANGLES] = &held->triangle_records;
    job->programs.bound[BINDING_VERTICES] = &held->vertices;
    job->programs.bound[BINDING_BVH] = &held->bvh;
    job->triangles = &held->triangles;
    job->triangle_materials = held->triangle_materials;
    job->record.tree = held->tree;
    uint8_t *light =
        bind_new_buffer(&job->programs, BINDING_VERTEX_LIGHT, BUFFER_WORDS,
                        vertex_light_bytes(job->world, job->shot), &held->vertex_light, why);
    if (light) {
        write_vertex_light(job->world, job->shot, light);
    }
    return light != NULL;
}

void scene_buffers_free(const device *gpu, scene_buffers *held) {
    buffer *const all[] = {&held->srgb_table,       &held->layers,    &held->texels,
                           &held->triangle_records, &held->vertices,  &held->bvh,
                           &held->vertex_light,     &held->placements};
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        buffer_free(gpu, all[i]);
    }
    free(held->triangles.items);
    free(held->triangle_materials);
}
