#include "gpu/visibility.h"

#include "gpu/project.h"
#include "gpu/target.h"

#include <assert.h>
#include <stdlib.h>

static_assert(SUBPIXELS == 1 << SUBPIXEL_BITS, "corners are snapped to the rasteriser's grid");
static_assert((int)MAX_FRAME_SIDE <= VIEWPORT_SIDE, "no corner may leave the viewport");

typedef struct raster_job {
    const device *gpu;
    pipelines *pipelines;
    target target;
    buffer corners;
    uint32_t corner_counts[COVERAGE_COUNT];
} raster_job;

static const shader coverage_shaders[COVERAGE_COUNT] = {
    [COVERAGE_OPAQUE] = SHADER_OPAQUE,
    [COVERAGE_CUT_OUT] = SHADER_CUT_OUT,
    [COVERAGE_BLENDED] = SHADER_BLENDED,
    [COVERAGE_BLENDED_CUT_OUT] = SHADER_BLENDED_CUT_OUT,
};

// Exact, because the viewport's side is a power of two.
static float to_viewport(int32_t subpixels) {
    return (float)subpixels * (2.0F / (VIEWPORT_SIDE * SUBPIXELS)) - 1;
}

static bool upload_corners(raster_job *job, const triangle_list *triangles, const camera *lens,
                           failure *why) {
    screen_triangles drawn = project_triangles(triangles, lens);
    bool ok = buffer_create(job->gpu, BUFFER_CORNERS, 3 * drawn.count * sizeof(raster_corner),
                            &job->corners, why);
    raster_corner *next = job->corners.bytes;
    for (size_t i = 0; ok && i < drawn.count; i++) {
        const screen_triangle *t = &drawn.items[i];
        for (int corner = 0; corner < 3; corner++) {
            *next++ = (raster_corner){to_viewport(t->x[corner]), to_viewport(t->y[corner]), t->id};
        }
        job->corner_counts[triangles->items[t->id].surface->style.coverage] += 3;
    }
    free(drawn.items);
    return ok;
}

static bool record_draw(raster_job *job, coverage kind, Pass pass, failure *why) {
    if (job->corner_counts[kind] == 0) {
        return true;
    }
    uint32_t first_corner = 0;
    for (coverage earlier = 0; earlier < kind; earlier++) {
        first_corner += job->corner_counts[earlier];
    }
    if (!use_pipeline(job->gpu, job->pipelines, coverage_shaders[kind], pass, why)) {
        return false;
    }
    vkCmdBindVertexBuffers(job->gpu->commands, 0, 1, &job->corners.handle, &(VkDeviceSize){0});
    vkCmdDraw(job->gpu->commands, job->corner_counts[kind], 1, first_corner, 0);
    return true;
}

static size_t pixel_count(const raster_job *job) {
    return (size_t)job->target.size.width * job->target.size.height;
}

static bool rasterise(raster_job *job, coverage first, coverage last, Pass pass, buffer *seen,
                      failure *why) {
    const device *gpu = job->gpu;
    if (!buffer_create(gpu, BUFFER_VISIBILITY, pixel_count(job) * sizeof(seen_pixel), seen, why) ||
        !begin_commands(gpu, why)) {
        return false;
    }
    begin_target(gpu, job->pipelines, &job->target);
    for (coverage kind = first; kind <= last; kind++) {
        if (!record_draw(job, kind, pass, why)) {
            return false;
        }
    }
    end_target(gpu, &job->target, seen);
    return run_commands(gpu, why);
}

static bool shows_anything(const seen_pixel *pixels, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (pixels[i].triangle != NO_TRIANGLE) {
            return true;
        }
    }
    return false;
}

static bool peel_blended_layers(raster_job *job, visibility *found, failure *why) {
    const bindings *bound = &job->pipelines->bindings;
    bind_buffer(job->gpu, bound, BINDING_SOLID_VISIBILITY, &found->solid);
    const buffer *last = &found->solid;
    uint32_t corners =
        job->corner_counts[COVERAGE_BLENDED] + job->corner_counts[COVERAGE_BLENDED_CUT_OUT];
    while (corners > 0 && found->blended_count < MAX_BLENDED_LAYERS) {
        buffer *layer = &found->blended[found->blended_count];
        bind_buffer(job->gpu, bound, BINDING_VISIBILITY, last);
        Pass pass = {.peels = found->blended_count > 0};
        if (!rasterise(job, COVERAGE_BLENDED, COVERAGE_BLENDED_CUT_OUT, pass, layer, why)) {
            return false;
        }
        if (!shows_anything(layer->bytes, pixel_count(job))) {
            break;
        }
        last = layer;
        found->blended_count++;
    }
    return true;
}

bool find_visibility(const device *gpu, pipelines *all, const triangle_list *triangles,
                     const camera *lens, visibility *found, failure *why) {
    *found = (visibility){0};
    raster_job job = {gpu, all};
    bool ok = target_create(gpu, all, (VkExtent2D){lens->width, lens->height}, &job.target, why) &&
              upload_corners(&job, triangles, lens, why) &&
              rasterise(&job, COVERAGE_OPAQUE, COVERAGE_CUT_OUT, (Pass){0}, &found->solid, why) &&
              peel_blended_layers(&job, found, why);
    buffer_free(gpu, &job.corners);
    target_free(gpu, &job.target);
    return ok;
}

void visibility_free(const device *gpu, visibility *found) {
    buffer_free(gpu, &found->solid);
    for (size_t i = 0; i < MAX_BLENDED_LAYERS; i++) {
        buffer_free(gpu, &found->blended[i]);
    }
    *found = (visibility){0};
}
