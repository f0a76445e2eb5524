#include "render/renderer.h"

#include "render/records.h"
#include "render/shading.h"
#include "render/shadow_tree.h"
#include "render/shot_record.h"
#include "support/stages.h"

#include <skink/maths.h>
#include <stdlib.h>
#include <string.h>

struct renderer {
    const char *device_choice;
    shader_set shaders; // empty in a twin
    device gpu;
    pipelines pipelines;
    buffer inputs[BINDING_COUNT]; // those that belong to the scene or the shot
    const scene *world;
    triangle_list triangles;
    tree_size tree;
};

// Makes the buffer of a binding anew, and returns its bytes for the caller to fill.
static void *replace_input(renderer *drawer, uint32_t binding, buffer_kind kind, size_t size,
                           failure *why) {
    buffer *input = &drawer->inputs[binding];
    return buffer_create(&drawer->gpu, kind, size, input, why) ? input->bytes : NULL;
}

static bool upload_srgb_table(renderer *drawer, failure *why) {
    float *table = replace_input(drawer, BINDING_SRGB_TABLE, BUFFER_WORDS,
                                 (UINT8_MAX + 1) * sizeof *table, why);
    for (int byte = 0; table && byte <= UINT8_MAX; byte++) {
        table[byte] = (float)skink_srgb_to_linear((double)byte / UINT8_MAX);
    }
    return table != NULL;
}

static bool start(renderer *drawer, const shader_set *shaders, failure *why) {
    return device_open(drawer->device_choice, &drawer->gpu, why) &&
           pipelines_create(&drawer->gpu, shaders, &drawer->pipelines, why) &&
           upload_srgb_table(drawer, why);
}

renderer *renderer_open(const char *device_choice, const char *shader_folder, failure *why) {
    const char *interrupted = enter_stage("starting");
    renderer *drawer = allocate(1, sizeof *drawer);
    drawer->device_choice = device_choice;
    if (!shader_set_compile(shader_folder, &drawer->shaders, why) ||
        !start(drawer, &drawer->shaders, why)) {
        renderer_close(drawer);
        drawer = NULL;
    }
    enter_stage(interrupted);
    return drawer;
}

renderer *renderer_open_twin(const renderer *first, failure *why) {
    renderer *twin = allocate(1, sizeof *twin);
    twin->device_choice = first->device_choice;
    if (!start(twin, &first->shaders, why)) {
        renderer_close(twin);
        return NULL;
    }
    return twin;
}

void renderer_close(renderer *drawer) {
    if (!drawer) {
        return;
    }
    enter_stage("closing");
    if (drawer->gpu.handle) {
        for (int binding = 0; binding < BINDING_COUNT; binding++) {
            buffer_free(&drawer->gpu, &drawer->inputs[binding]);
        }
        pipelines_free(&drawer->gpu, &drawer->pipelines);
    }
    device_close(&drawer->gpu);
    shader_set_free(&drawer->shaders);
    free(drawer->triangles.items);
    free(drawer);
}

const device_info *renderer_device(const renderer *drawer) {
    return &drawer->gpu.info;
}

const shader_set *renderer_shaders(const renderer *drawer) {
    return drawer->pipelines.shaders;
}

shader_mask renderer_take_used(renderer *drawer) {
    shader_mask used = drawer->pipelines.used;
    drawer->pipelines.used = 0;
    return used;
}

static bool upload_triangles(renderer *drawer, failure *why) {
    const triangle_list *triangles = &drawer->triangles;
    triangle_record *records =
        replace_input(drawer, BINDING_TRIANGLES, BUFFER_RECORDS,
                      (triangles->count + UNSEEN_FACINGS) * sizeof *records, why);
    for (size_t id = 0; records && id < triangles->count; id++) {
        records[id] = make_triangle_record(&triangles->items[id]);
    }
    for (uint32_t facing = 0; records && facing < UNSEEN_FACINGS; facing++) {
        records[triangles->count + facing] = make_unseen_record(facing);
    }
    return records != NULL;
}

static bool upload_vertices(renderer *drawer, failure *why) {
    void *records = replace_input(drawer, BINDING_VERTICES, BUFFER_RECORDS,
                                  vertex_records_bytes(drawer->world), why);
    if (records) {
        write_vertex_records(drawer->world, records);
    }
    return records != NULL;
}

static bool upload_shadow_tree(renderer *drawer, failure *why) {
    shadow_casters casters = find_shadow_casters(&drawer->triangles, &drawer->world->unseen);
    drawer->tree = measure_shadow_tree(&casters);
    void *tree =
        replace_input(drawer, BINDING_SHADOW_TREE, BUFFER_RECORDS, drawer->tree.bytes, why);
    if (tree) {
        write_shadow_tree(&casters, drawer->tree, tree);
    }
    return tree != NULL;
}

static bool upload_layers(renderer *drawer, failure *why) {
    const scene *world = drawer->world;
    layer_record *layers = replace_input(drawer, BINDING_LAYERS, BUFFER_RECORDS,
                                         world->layers.count * sizeof *layers, why);
    texel_record *texels = layers ? replace_input(drawer, BINDING_TEXELS, BUFFER_RECORDS,
                                                  count_texels(world) * sizeof *texels, why)
                                  : NULL;
    if (texels) {
        write_layer_records(world, layers, texels);
    }
    return texels != NULL;
}

// `spent` is NULL, or `world` itself.
static bool load(renderer *drawer, const scene *world, scene *spent, failure *why) {
    const char *interrupted = enter_stage("uploading");
    free(drawer->triangles.items);
    drawer->world = world;
    drawer->triangles = list_triangles(world);
    bool ok = upload_triangles(drawer, why) && upload_vertices(drawer, why);
    if (spent) {
        scene_forget_attributes(spent);
    }
    ok = ok && upload_shadow_tree(drawer, why) && upload_layers(drawer, why);
    enter_stage(interrupted);
    return ok;
}

bool renderer_load(renderer *drawer, const scene *world, failure *why) {
    return load(drawer, world, NULL, why);
}

bool renderer_load_once(renderer *drawer, scene *world, failure *why) {
    return load(drawer, world, world, why);
}

static bool upload_shot(renderer *drawer, const shot *frames, failure *why) {
    void *uniform = replace_input(drawer, BINDING_SHOT, BUFFER_UNIFORM, sizeof(Shot), why);
    uint8_t *light = uniform ? replace_input(drawer, BINDING_VERTEX_LIGHT, BUFFER_WORDS,
                                             vertex_light_bytes(drawer->world, frames), why)
                             : NULL;
    if (light) {
        Shot record;
        make_shot_record(drawer->world, frames, drawer->tree.nodes, &record);
        memcpy(uniform, &record, sizeof record);
        write_vertex_light(drawer->world, frames, light);
    }
    return light != NULL;
}

static bool bind_inputs(renderer *drawer, failure *why) {
    bindings *bound = &drawer->pipelines.bindings;
    bool ok = clear_bindings(&drawer->gpu, bound, why);
    for (uint32_t binding = 0; ok && binding < BINDING_COUNT; binding++) {
        if (drawer->inputs[binding].handle) {
            bind_buffer(&drawer->gpu, bound, binding, &drawer->inputs[binding]);
        }
    }
    return ok;
}

static bool look(renderer *drawer, const shot *frames, visibility *seen, failure *why) {
    return upload_shot(drawer, frames, why) && bind_inputs(drawer, why) &&
           find_visibility(&drawer->gpu, &drawer->pipelines, &drawer->triangles, &frames->camera,
                           seen, why);
}

bool renderer_draw_counting(renderer *drawer, const shot *frames, skink_image *images,
                            not_finite_pixels *not_finite, failure *why) {
    const char *interrupted = enter_stage("visibility");
    const camera *lens = &frames->camera;
    for (size_t i = 0; i < frames->condition_count; i++) {
        images[i] = (skink_image){lens->width, lens->height,
                                  allocate((size_t)lens->width * lens->height, SKINK_PIXEL_BYTES)};
    }
    visibility seen = {0};
    bool ok = look(drawer, frames, &seen, why) &&
              shade_frames(&drawer->gpu, &drawer->pipelines, frames,
                           drawer->world->immersion.is_under_water, &drawer->triangles, &seen,
                           images, not_finite, why);
    visibility_free(&drawer->gpu, &seen);
    enter_stage(interrupted);
    return ok;
}

bool renderer_draw(renderer *drawer, const shot *frames, skink_image *images, failure *why) {
    not_finite_pixels not_finite[MAX_CONDITIONS] = {0};
    bool ok = renderer_draw_counting(drawer, frames, images, not_finite, why);
    for (size_t i = 0; i < frames->condition_count; i++) {
        if (not_finite[i].count > 0) {
            say("warning: a shader gave NaN or infinity, which is drawn black or white");
        }
    }
    return ok;
}

bool renderer_identify(renderer *drawer, const shot *frames, uint32_t *ids, float *nearness,
                       failure *why) {
    visibility seen = {0};
    bool ok = look(drawer, frames, &seen, why);
    const seen_pixel *pixels = seen.solid.bytes;
    for (size_t i = 0; ok && i < (size_t)frames->camera.width * frames->camera.height; i++) {
        ids[i] = pixels[i].triangle;
        nearness[i] = pixels[i].nearness;
    }
    visibility_free(&drawer->gpu, &seen);
    return ok;
}
