#include "engines/renderer.h"

#include "engines/engine.h"
#include "render/condition_groups.h"
#include "render/features.h"
#include "render/metering.h"
#include "render/placements.h"
#include "render/post.h"
#include "render/prefetch.h"
#include "render/scene_buffers.h"
#include "render/screen.h"
#include "render/shading.h"
#include "render/shot_record.h"
#include "render/supersample.h"
#include "render/tracer.h"
#include "render/vertex_stage.h"
#include "support/stages.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

// With it set, the device's own operations are never relied on. The frames are the same.
#define EMULATION_VARIABLE "SKINK_EMULATE_ARITHMETIC"

struct frame_renderer {
    shader_choices flags;
    program_cache cache;
    scene_buffers held;
    const scene *world;
    scene *spent; // NULL, or the same scene
    const shader_choices *own;
    bool is_uploaded;
    prefetch ahead;
    open_engine engine;
};

static shader_choices copy_choices(const shader_choices *given) {
    shader_choices copy = {given ? given->path : NULL};
    for (size_t i = 0; given && i < given->post_passes.count; i++) {
        LIST_APPEND(&copy.post_passes, given->post_passes.items[i]);
    }
    for (size_t i = 0; given && i < given->uniforms.count; i++) {
        LIST_APPEND(&copy.uniforms, given->uniforms.items[i]);
    }
    for (size_t i = 0; given && i < given->accepted.count; i++) {
        LIST_APPEND(&copy.accepted, given->accepted.items[i]);
    }
    for (size_t i = 0; given && i < given->options.count; i++) {
        LIST_APPEND(&copy.options, given->options.items[i]);
    }
    return copy;
}

frame_renderer *renderer_open(const char *device_choice, const shader_choices *flags,
                              failure *why) {
    const char *interrupted = enter_stage("starting");
    frame_renderer *renderer = allocate(1, sizeof *renderer);
    renderer->flags = copy_choices(flags);
    start_prefetch(&renderer->ahead, &renderer->flags);
    if (!program_cache_open(device_choice, &renderer->flags, &renderer->cache, why) ||
        !(getenv(EMULATION_VARIABLE) || probe_device(&renderer->cache, why))) {
        renderer_close(renderer);
        renderer = NULL;
    }
    enter_stage(interrupted);
    return renderer;
}

frame_renderer *renderer_open_twin(const frame_renderer *first, failure *why) {
    frame_renderer *renderer = allocate(1, sizeof *renderer);
    renderer->flags = copy_choices(&first->flags);
    if (!program_cache_open_twin(&first->cache, &renderer->flags, &renderer->cache, why)) {
        renderer_close(renderer);
        renderer = NULL;
    }
    return renderer;
}

void renderer_close(frame_renderer *renderer) {
    if (renderer) {
        enter_stage("closing");
        finish_prefetch(&renderer->ahead);
        close_engine(&renderer->engine, &renderer->cache.gpu);
        scene_buffers_free(&renderer->cache.gpu, &renderer->held);
        program_cache_close(&renderer->cache);
        shader_choices_free(&renderer->flags);
        free(renderer);
    }
}

const device_info *renderer_device(const frame_renderer *renderer) {
    return &renderer->cache.gpu.info;
}

shader_use renderer_take_used(frame_renderer *renderer) {
    shader_use used = renderer->cache.use;
    renderer->cache.use = (shader_use){0};
    return used;
}

engine_kind renderer_engine(const frame_renderer *renderer, const shader_choices *own) {
    return engine_of(engine_path(&renderer->flags, own));
}

void renderer_load(frame_renderer *renderer, const scene *world, const shader_choices *own) {
    renderer->world = world;
    renderer->spent = NULL;
    renderer->own = own;
    renderer->is_uploaded = false;
}

void renderer_load_once(frame_renderer *renderer, scene *world) {
    malloc_trim(0); // no scene will follow, to use the arrays that the surfaces outgrew
    renderer_load(renderer, world, NULL);
    renderer->spent = renderer_engine(renderer, NULL) == NO_ENGINE ? world : NULL;
}

// What vertex() leaves depends on the shot, so such a scene's geometry goes up for each. Any
// other's goes up before its layers, so that its attributes are gone by then.
static bool upload_scene(frame_renderer *renderer, shot_job *job, moved_scene *moved,
                         failure *why) {
    enter_stage("uploading");
    scene_buffers *held = &renderer->held;
    bool moves = any_has_vertex_stage(&job->materials);
    bind_layers(job, held);
    renderer->is_uploaded =
        renderer->is_uploaded ||
        ((!any_is_godots(&job->materials) ||
          upload_placements(device_of(job), job->world, &held->placements, why)) &&
         (moves || upload_geometry(job, renderer->spent, held, why)) &&
         upload_layers(job, held, why));
    return renderer->is_uploaded &&
           (!moves ||
            (run_vertex_stage(job, moved, why) && upload_geometry(job, NULL, held, why))) &&
           bind_geometry(job, held, why);
}

// A traced frame takes its other planes from the raster pass, as a Godot shader does its screen.
static bool needs_raster(const shot_job *job, const draw_request *request,
                         const drawn_frame *frames) {
    return job->shot->settings.trace == 0 || has_surface_planes(frames) || request->has_clear_sky ||
           reads_of(&job->materials).screen_images ||
           (request->seen && any_changes_shape(&job->materials));
}

static bool draw_images(shot_job *job, const draw_request *request, visibility *seen,
                        drawn_frame *frames, failure *why) {
    bool is_traced = job->shot->settings.trace > 0;
    shading_goal goal = is_traced || request->is_metered ? SHADE_RADIANCE : SHADE_IMAGE;
    enter_stage("visibility");
    bool ok = (!job->has_raster ||
               (find_visibility(job, seen, why) && shade_frames(job, seen, goal, frames, why))) &&
              (!is_traced || trace_frames(job, frames, why));
    double exposure = ok && request->is_metered
                          ? meter_exposure(frames, &job->shot->conditions->sky)
                          : job->shot->settings.exposure;
    job->record.settings.exposure = (float)exposure;
    for (size_t i = 0; i < job->shot->condition_count; i++) {
        frames[i].exposure = exposure;
    }
    return ok && (goal == SHADE_IMAGE || tone_frames(job, frames, why));
}

static void clear_sky(const visibility *seen, skink_image *image) {
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        if (seen->solid[i].triangle == NO_TRIANGLE &&
            (seen->blended_count == 0 || seen->blended[0][i].triangle == NO_TRIANGLE)) {
            memset(&image->rgba[i * SKINK_PIXEL_BYTES], 0, SKINK_PIXEL_BYTES);
        }
    }
}

static bool draw_group(frame_renderer *renderer, shot_job *job, const draw_request *request,
                       drawn_frame *frames, failure *why) {
    moved_scene moved = {0};
    visibility seen = {0};
    job->world = renderer->world;
    make_shot_record(job->world, job->shot, &job->record);
    job->has_raster = needs_raster(job, request, frames);
    bool ok =
        upload_scene(renderer, job, &moved, why) && draw_images(job, request, &seen, frames, why);
    if (ok && request->has_clear_sky) {
        clear_sky(&seen, &frames->image);
    }
    if (ok && request->pixel) {
        report_hits(job, &seen, request->pixel);
    }
    if (ok && request->seen && any_changes_shape(&job->materials)) {
        *request->seen = seen;
        seen = (visibility){0};
    }
    visibility_free(&seen);
    screen_free(&job->programs.screen);
    moved_scene_free(job, &moved);
    return ok;
}

// Whatever is wanted besides the frames is of the first group.
static bool draw_scene(frame_renderer *renderer, shot_job *job, const draw_request *request,
                       drawn_frame *frames, failure *why) {
    condition_group groups[MAX_CONDITIONS];
    const shot *whole = job->shot;
    bool ok = list_materials(&job->programs, job->world, &job->materials, why);
    size_t count = ok ? group_conditions(whole, job->world, &job->materials, groups) : 0;
    for (size_t i = 0; ok && i < count; i++) {
        drawn_frame own[MAX_CONDITIONS];
        job->shot = &groups[i].part;
        for (size_t j = 0; j < job->shot->condition_count; j++) {
            own[j] = frames[groups[i].places[j]];
        }
        ok = draw_group(renderer, job, i == 0 ? request : &(draw_request){0}, own, why);
        for (size_t j = 0; j < job->shot->condition_count; j++) {
            frames[groups[i].places[j]] = own[j];
        }
    }
    job->shot = whole;
    material_table_free(&job->materials);
    return ok;
}

// Of a supersampled pixel, it is the middle sample that is watched.
static Pass watching(const pixel_report *pixel, uint32_t samples) {
    return pixel ? (Pass){.watched = {(int)(pixel->x * samples + samples / 2),
                                      (int)(pixel->y * samples + samples / 2)}}
                 : (Pass){.watched = {-1, -1}};
}

// The wait goes to the passes that the frame will need anyway.
static void await_prefetch(frame_renderer *renderer, const shot_programs *programs) {
    if (renderer->ahead.is_running) {
        prepare_common_passes(programs);
        const char *interrupted = enter_stage("translating");
        finish_prefetch(&renderer->ahead);
        enter_stage(interrupted);
    }
}

static bool check_options(const frame_renderer *renderer, engine_kind engine, failure *why) {
    const uniform_choices *options =
        renderer->own ? &renderer->own->options : &renderer->flags.options;
    return engine != NO_ENGINE || options->count == 0 || renderer->flags.path ||
           FAIL(why, "the option '%s' would go unused without Luanti's shaders or an Iris pack",
                options->items[0].name);
}

// Another engine gives only the image, its radiance and its depth.
static bool needs_own_shaders(engine_kind engine, const draw_request *request, plane_set planes) {
    return !draws_geometry(engine) || request->pixel || request->has_clear_sky ||
           planes & ~(1U << PLANE_radiance | 1U << PLANE_depth);
}

static bool draw_by_engine(frame_renderer *renderer, const shot_job *job, bool keeps_alpha,
                           size_t index, drawn_frame *frame, failure *why) {
    skink_image own = {0};
    if (keeps_alpha) {
        skink_image_copy(NULL, &frame->image, &own, NULL);
    }
    engine_shot whole = {&job->programs, renderer->world, job->shot, &job->shot->conditions[index],
                         frame};
    bool ok = draw_with_engine(&renderer->engine, &whole, why);
    for (size_t i = SKINK_PIXEL_BYTES - 1; i < (size_t)own.width * own.height * SKINK_PIXEL_BYTES;
         i += SKINK_PIXEL_BYTES) {
        frame->image.rgba[i] = own.rgba[i];
    }
    skink_image_free(NULL, &own);
    return ok;
}

bool renderer_draw_frames(frame_renderer *renderer, const shot *view, const draw_request *request,
                          drawn_frame *frames, failure *why) {
    const char *interrupted = enter_stage("dispatching");
    uint32_t samples = MAX(request->supersample, 1);
    shot_job job = {view,
                    {&renderer->cache, renderer->own, request->uniforms, &job.record,
                     .prints = request->pixel ? &request->pixel->prints : NULL},
                    .world = renderer->world,
                    .pass = watching(request->pixel, samples)};
    job.programs.lacks = ~(request->features | features_of_shot(renderer->world, view));
    await_prefetch(renderer, &job.programs);
    post_passes passes;
    plane_set planes = request->planes |
                       (view->settings.trace > 0 || request->is_metered ? 1U << PLANE_radiance : 0);
    engine_kind engine = renderer_engine(renderer, renderer->own);
    planes |= engine == IRIS_COMPOSITOR ? 1U << PLANE_depth : 0;
    bool ok = find_post_passes(&job.programs, &passes, &planes, why) &&
              check_options(renderer, engine, why);
    // Its shaders give colours and no materials, so a traced frame is Skink's own.
    engine = draws_geometry(engine) && view->settings.trace > 0 ? NO_ENGINE : engine;
    for (size_t i = 0; i < view->condition_count; i++) {
        frames[i] = make_frame(view->camera.width, view->camera.height, planes);
    }
    ok = ok && (!needs_own_shaders(engine, request, planes) ||
                draw_scene(renderer, &job, request, frames, why));
    for (size_t i = 0; ok && i < view->condition_count; i++) {
        ok = engine == NO_ENGINE ||
             draw_by_engine(renderer, &job, request->has_clear_sky, i, &frames[i], why);
        average_samples(&frames[i], samples);
        ok = ok &&
             run_post_passes(&job.programs, &passes, watching(request->pixel, 1), &frames[i], why);
        keep_planes(&frames[i], request->planes);
    }
    free(passes.items);
    enter_stage(interrupted);
    return ok;
}

void warn_if_not_finite(const drawn_frame *drawn) {
    if (drawn->not_finite.count > 0) {
        say("warning: a shader gave NaN or infinity, which is drawn black or white");
    }
}

bool renderer_draw(frame_renderer *renderer, const shot *view, skink_image *images, failure *why) {
    drawn_frame frames[MAX_CONDITIONS] = {0};
    bool ok = renderer_draw_frames(renderer, view, &(draw_request){0}, frames, why);
    for (size_t i = 0; i < view->condition_count; i++) {
        warn_if_not_finite(&frames[i]);
        images[i] = frames[i].image;
    }
    return ok;
}
