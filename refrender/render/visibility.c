#include "render/visibility.h"

#include "gpu/target.h"
#include "render/project.h"

#include <assert.h>
#include <stdlib.h>
#include <sys/param.h>

static_assert(SUBPIXELS == 1 << SUBPIXEL_BITS, "corners are snapped to the rasteriser's grid");
static_assert((int)MAX_FRAME_SIDE <= VIEWPORT_SIDE, "no corner may leave the viewport");

// Lavapipe keeps some 300 bytes for each triangle until its pass ends, so a pass draws only so
// many. A large frame takes more at once, since each pass costs by the pixel too.
enum {
    LEAST_PASS_TRIANGLES = 1 << 17,
    PIXELS_A_PASS_TRIANGLE = 8,
};

typedef struct raster_job {
    const device *gpu;
    pipelines *pipelines;
    target target;
    buffer corners;
    uint32_t first_corners[COVERAGE_COUNT + 1]; // of each coverage, and then the end
} raster_job;

// From `first` up to, but without, `end`.
typedef struct corner_span {
    uint32_t first;
    uint32_t end;
} corner_span;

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
        job->first_corners[triangles->items[t->id].surface->style.coverage + 1] += 3;
    }
    for (coverage kind = 0; kind < COVERAGE_COUNT; kind++) {
        job->first_corners[kind + 1] += job->first_corners[kind];
    }
    free(drawn.items);
    return ok;
}

static bool record_draw(raster_job *job, coverage kind, corner_span span, Pass pass, failure *why) {
    uint32_t first = MAX(span.first, job->first_corners[kind]);
    uint32_t end = MIN(span.end, job->first_corners[kind + 1]);
    if (first >= end) {
        return true;
    }
    if (!use_pipeline(job->gpu, job->pipelines, coverage_shaders[kind], pass, why)) {
        return false;
    }
    vkCmdBindVertexBuffers(job->gpu->commands, 0, 1, &job->corners.handle, &(VkDeviceSize){0});
    vkCmdDraw(job->gpu->commands, end - first, 1, first, 0);
    return true;
}

static size_t pixel_count(const raster_job *job) {
    return (size_t)job->target.size.width * job->target.size.height;
}

static bool run_pass(raster_job *job, corner_span span, Pass pass, buffer *seen, failure *why) {
    const device *gpu = job->gpu;
    size_t bytes = pixel_count(job) * sizeof(seen_pixel);
    if ((!seen->handle && !buffer_create(gpu, BUFFER_VISIBILITY, bytes, seen, why)) ||
        !begin_commands(gpu, why)) {
        return false;
    }
    begin_target(gpu, job->pipelines, &job->target);
    for (coverage kind = 0; kind < COVERAGE_COUNT; kind++) {
        if (!record_draw(job, kind, span, pass, why)) {
            return false;
        }
    }
    end_target(gpu, &job->target, seen);
    return run_commands(gpu, why);
}

// As the depth test does: of two at one depth, the later wins.
static void keep_nearer(seen_pixel *pixels, const seen_pixel *later, size_t count) {
    for (size_t i = 0; i < count; i++) {
        pixels[i] = later[i].nearness >= pixels[i].nearness ? later[i] : pixels[i];
    }
}

static bool rasterise(raster_job *job, corner_span all, Pass pass, buffer *seen, failure *why) {
    uint32_t step =
        3 * (uint32_t)MAX(LEAST_PASS_TRIANGLES, pixel_count(job) / PIXELS_A_PASS_TRIANGLE);
    corner_span span = {all.first, MIN(all.first + step, all.end)};
    bool ok = run_pass(job, span, pass, seen, why);
    buffer later = {0};
    while (ok && span.end < all.end) {
        span = (corner_span){span.end, MIN(span.end + step, all.end)};
        ok = run_pass(job, span, pass, &later, why);
        if (ok) {
            keep_nearer(seen->bytes, later.bytes, pixel_count(job));
        }
    }
    buffer_free(job->gpu, &later);
    return ok;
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
    corner_span blended = {job->first_corners[COVERAGE_BLENDED],
                           job->first_corners[COVERAGE_COUNT]};
    while (blended.first < blended.end && found->blended_count < MAX_BLENDED_LAYERS) {
        buffer *layer = &found->blended[found->blended_count];
        bind_buffer(job->gpu, bound, BINDING_VISIBILITY, last);
        Pass pass = {.peels = found->blended_count > 0};
        if (!rasterise(job, blended, pass, layer, why)) {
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
              rasterise(&job, (corner_span){0, job.first_corners[COVERAGE_BLENDED]}, (Pass){0},
                        &found->solid, why) &&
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
