#include "render/traced_scene.h"

#include "render/emitters.h"
#include "scene/bvh.h"
#include "scene/triangle_grid.h"

#include <stdlib.h>
#include <string.h>

// With it set, rays walk the BVH in any scene.
#define BVH_VARIABLE "SKINK_TRACE_BY_BVH"

enum {
    MOST_LIGHTS = (1 << (32 - TRAIT_LIGHT_SHIFT)) - 1,
};

static uint32_t traits_of(const shot_job *job, size_t id) {
    const scene_triangle *triangle = &job->triangles->items[id];
    uint8_t number = job->triangle_materials[id];
    const material *own = &job->materials.items[number];
    bool shows_front = !own->godot || own->godot->shows_front;
    bool shows_back = own->godot ? own->godot->shows_back : triangle->surface->style.double_sided;
    bool may_pass = triangle->flags & TRIANGLE_BLENDED || own->shading->shader.discards;
    return number | (shows_front ? TRAIT_SHOWS_FRONT : 0) | (shows_back ? TRAIT_SHOWS_BACK : 0) |
           (may_pass ? TRAIT_MAY_PASS : 0);
}

static bool upload_whole_bvh(wavefront *front, traced_scene *held, failure *why) {
    const triangle_list *triangles = front->job->triangles;
    shadow_casters all = {triangles, .listed_count = (uint32_t)triangles->count,
                          .count = (uint32_t)triangles->count};
    tree_plan plan = plan_shadow_tree(&all);
    void *tree =
        bind_new_buffer(&front->programs, BINDING_BVH, BUFFER_RECORDS, plan.bytes, &held->bvh, why);
    if (tree) {
        write_shadow_tree(&all, &plan, front->job->shot->camera.forward, tree);
    }
    front->record.tree = plan.shape;
    return tree != NULL;
}

bool upload_traversal(wavefront *front, traced_scene *held, failure *why) {
    const shot_job *job = front->job;
    size_t count = job->triangles->count;
    triangle_grid grid =
        getenv(BVH_VARIABLE) ? (triangle_grid){0} : build_triangle_grid(job->triangles, count);
    uint32_t *words = bind_new_buffer(&front->programs, BINDING_GRID, BUFFER_WORDS,
                                      (count + grid.word_count) * sizeof *words, &held->grid, why);
    for (size_t id = 0; words && id < count; id++) {
        words[id] = traits_of(job, id);
    }
    if (words && grid.words) {
        memcpy(&words[count], grid.words, grid.word_count * sizeof *words);
    }
    free(grid.words);
    front->wave.grid = grid.shape;
    set_traced_feature(front, FEATURE_GRID, grid.word_count > 0);
    return words && (grid.word_count > 0 || upload_whole_bvh(front, held, why));
}

static light_list list_lamps(const shot_job *job) {
    light_list lights = {0};
    skink_lamp *lamps = light_lamps(job->world, job->shot, SIZE_MAX, &(skink_lamp_pool){0});
    for (size_t i = 0; i < job->world->lamps.count && job->shot->settings.lamp > 0; i++) {
        add_lamp_light(&lights, &lamps[i]);
    }
    free(lamps);
    return lights;
}

static void number_lights(const shot_job *job, const light_list *lights, uint32_t *traits) {
    for (uint32_t i = 0; i < lights->count; i++) {
        uint32_t id = lights->items[i].triangle;
        if (id != NO_TRIANGLE) {
            traits[id] = traits_of(job, id) | (i + 1) << TRAIT_LIGHT_SHIFT;
        }
    }
}

bool upload_lights(wavefront *front, traced_scene *held, failure *why) {
    light_list lights = list_lamps(front->job);
    front->wave.lamps_stand_in = lights.count > 0;
    set_traced_feature(front, FEATURE_LAMPS, lights.count > 0);
    void *tree = add_emitters(front, &lights, MOST_LIGHTS, why)
                     ? bind_new_buffer(&front->programs, BINDING_LIGHTS, BUFFER_RECORDS,
                                       light_tree_bytes(lights.count), &held->lights, why)
                     : NULL;
    if (tree) {
        write_light_tree(&lights, tree);
        number_lights(front->job, &lights, held->grid.bytes);
        front->wave.light_count = (int)lights.count;
        set_traced_feature(front, FEATURE_LAMPS, lights.count > 0);
    }
    free(lights.items);
    return tree != NULL;
}

void traced_scene_free(wavefront *front, traced_scene *held) {
    unbind_buffer(&front->programs, &held->grid);
    unbind_buffer(&front->programs, &held->bvh);
    unbind_buffer(&front->programs, &held->lights);
}
