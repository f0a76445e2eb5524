#include "render/shading.h"

#include "render/backdrop.h"
#include "render/tonemap.h"
#include "support/parallel.h"
#include "support/stages.h"

enum {
    BAND_PIXELS = 1 << 17, // bounds the radiance buffer, at any frame size
    RADIANCE_FLOATS = 4,
    SHADOW_MASK_BYTES = 8,
    BLOCK_ROW_SHIFT = 16,
};

// Each pipeline has a list of the blocks that it runs on. The routes' lists come first.
enum {
    SKY_LIST = SHADING_ROUTE_COUNT,
    SHADOW_LIST,
    UNDERWATER_LIST,
    LIST_COUNT
};

static shader shader_of_list(uint32_t list) {
    static const shader others[LIST_COUNT] = {[SKY_LIST] = SHADER_SKY,
                                              [SHADOW_LIST] = SHADER_SHADOW,
                                              [UNDERWATER_LIST] = SHADER_UNDERWATER};
    return list < SHADING_ROUTE_COUNT ? SHADER_NODE + list : others[list];
}

typedef struct shading_job {
    const device *gpu;
    pipelines *pipelines;
    const shot *shot;
    const triangle_list *triangles;
    const skink_image *images;
    not_finite_pixels *not_finite;
    bool is_under_water;
    tonemap tonemap;
    buffer blocks; // room for `band_blocks` in each list
    buffer shadows;
    buffer radiance;
    buffer alarm;
    backdrop backdrop;
    uint32_t band_rows;
    uint32_t band_blocks;
    uint32_t first_row; // of the band in hand
    uint32_t end_row;
} shading_job;

static uint32_t smaller(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static uint32_t band_pixels(const shading_job *job) {
    return job->band_rows * job->shot->camera.width;
}

// A bit for each list that the block belongs in.
static unsigned lists_of_block(const shading_job *job, const seen_pixel *pixels, uint32_t left,
                               uint32_t top) {
    uint32_t width = job->shot->camera.width;
    unsigned lists = (unsigned)job->is_under_water << UNDERWATER_LIST;
    for (uint32_t y = top; y < smaller(top + BLOCK_SIDE, job->end_row); y++) {
        for (uint32_t x = left; x < smaller(left + BLOCK_SIDE, width); x++) {
            uint32_t id = pixels[y * width + x].triangle;
            lists |= id >= job->triangles->count
                         ? 1U << SKY_LIST
                         : 1U << SHADOW_LIST |
                               1U << (job->triangles->items[id].flags >> TRIANGLE_ROUTE_SHIFT);
        }
    }
    return lists;
}

static void list_blocks(const shading_job *job, const seen_pixel *pixels,
                        uint32_t counts[LIST_COUNT]) {
    uint32_t *blocks = job->blocks.bytes;
    for (uint32_t top = job->first_row; top < job->end_row; top += BLOCK_SIDE) {
        for (uint32_t left = 0; left < job->shot->camera.width; left += BLOCK_SIDE) {
            unsigned lists = lists_of_block(job, pixels, left, top);
            for (uint32_t list = 0; list < LIST_COUNT; list++) {
                if (lists >> list & 1) {
                    blocks[list * job->band_blocks + counts[list]++] =
                        left | top << BLOCK_ROW_SHIFT;
                }
            }
        }
    }
}

static bool dispatch(const shading_job *job, uint32_t list, const uint32_t counts[LIST_COUNT],
                     failure *why) {
    if (counts[list] == 0) {
        return true;
    }
    Pass pass = {(int)job->first_row, (int)band_pixels(job), (int)(list * job->band_blocks),
                 (int)list, (int)job->backdrop.ring_rows};
    const char *interrupted = enter_stage(built_in_shader(shader_of_list(list)).file);
    if (!use_pipeline(job->gpu, job->pipelines, shader_of_list(list), pass, why)) {
        return false;
    }
    vkCmdDispatch(job->gpu->commands, counts[list], 1, 1);
    record_barrier(job->gpu);
    // A shader's cost can be told apart only if it runs alone.
    bool ok = !stages_are_timed() || (run_commands(job->gpu, why) && begin_commands(job->gpu, why));
    enter_stage(interrupted);
    return ok;
}

static bool shade_layer(const shading_job *job, const buffer *layer, bool has_sky, failure *why) {
    uint32_t counts[LIST_COUNT] = {0};
    list_blocks(job, layer->bytes, counts);
    bind_buffer(job->gpu, &job->pipelines->bindings, BINDING_VISIBILITY, layer);
    bool ok = begin_commands(job->gpu, why) && dispatch(job, SHADOW_LIST, counts, why) &&
              (!has_sky || dispatch(job, SKY_LIST, counts, why));
    for (shading_route route = 0; ok && route < SHADING_ROUTE_COUNT; route++) {
        ok = dispatch(job, route, counts, why);
    }
    return ok && run_commands(job->gpu, why);
}

static bool submerge_band(const shading_job *job, const visibility *seen, failure *why) {
    uint32_t counts[LIST_COUNT] = {0};
    list_blocks(job, seen->solid.bytes, counts);
    return begin_commands(job->gpu, why) && dispatch(job, UNDERWATER_LIST, counts, why) &&
           run_commands(job->gpu, why);
}

static void tonemap_band(void *context, size_t frame) {
    const shading_job *job = context;
    size_t width = job->shot->camera.width;
    const float *radiance = job->radiance.bytes;
    radiance += frame * band_pixels(job) * RADIANCE_FLOATS;
    for (uint32_t y = job->first_row; y < job->end_row; y++, radiance += width * RADIANCE_FLOATS) {
        count_not_finite(radiance, (uint32_t)width, y, &job->not_finite[frame]);
        tonemap_pixels(&job->tonemap, radiance, width,
                       &job->images[frame].rgba[y * width * SKINK_PIXEL_BYTES]);
    }
}

static void take_band(shading_job *job, uint32_t first_row) {
    job->first_row = first_row;
    job->end_row = smaller(first_row + job->band_rows, job->shot->camera.height);
}

// Clear gems are the only blended cut-outs, which are listed last.
static bool scene_refracts(const shading_job *job) {
    const triangle_list *all = job->triangles;
    return job->shot->settings.gem_refraction > 0 && all->count > 0 &&
           all->items[all->count - 1].surface->style.coverage == COVERAGE_BLENDED_CUT_OUT;
}

static bool band_refracts(const shading_job *job, const visibility *seen) {
    size_t width = job->shot->camera.width;
    for (size_t layer = 0; layer < seen->blended_count; layer++) {
        const seen_pixel *pixels = seen->blended[layer].bytes;
        for (size_t i = job->first_row * width; i < job->end_row * width; i++) {
            uint32_t id = pixels[i].triangle;
            if (id < job->triangles->count &&
                job->triangles->items[id].flags >> TRIANGLE_ROUTE_SHIFT == SHADING_GEM_ITEM) {
                return true;
            }
        }
    }
    return false;
}

// Shades the solid scene as far above and below the band in hand as its gems may look.
static bool extend_backdrop(shading_job *job, const visibility *seen, failure *why) {
    uint32_t own_row = job->first_row;
    uint32_t end_row = smaller(job->end_row + job->backdrop.reach_rows, job->shot->camera.height);
    for (uint32_t row = backdrop_next_band(&job->backdrop, own_row); row < end_row;
         row += job->band_rows) {
        take_band(job, row);
        if (!shade_layer(job, &seen->solid, true, why)) {
            return false;
        }
        backdrop_store(&job->backdrop, row, job->radiance.bytes);
    }
    take_band(job, own_row);
    return true;
}

static bool shade_band(shading_job *job, const visibility *seen, failure *why) {
    enter_stage("dispatching");
    bool refracts = scene_refracts(job) && band_refracts(job, seen);
    bool ok =
        (!refracts || extend_backdrop(job, seen, why)) && shade_layer(job, &seen->solid, true, why);
    for (size_t behind = seen->blended_count; ok && behind > 0; behind--) {
        ok = shade_layer(job, &seen->blended[behind - 1], false, why);
    }
    ok = ok && (!job->is_under_water || submerge_band(job, seen, why));
    if (ok && *(const uint32_t *)job->alarm.bytes) {
        return FAIL_WITH(why, EXIT_NO_DEVICE,
                         "%s ends a shader's loops after 65,535 iterations, and this scene needs "
                         "more: lower shadowed_lamps or use a newer driver",
                         job->gpu->info.driver);
    }
    if (ok) {
        enter_stage("tone");
        parallel_for(job->shot->condition_count, tonemap_band, job);
    }
    return ok;
}

static bool create_bound(const shading_job *job, uint32_t binding, buffer_kind kind, size_t size,
                         buffer *made, failure *why) {
    if (!buffer_create(job->gpu, kind, size, made, why)) {
        return false;
    }
    bind_buffer(job->gpu, &job->pipelines->bindings, binding, made);
    return true;
}

static bool create_buffers(shading_job *job, failure *why) {
    size_t pixels = band_pixels(job);
    size_t radiance_bytes = job->shot->condition_count * pixels * RADIANCE_FLOATS * sizeof(float);
    size_t block_bytes = sizeof(uint32_t) * LIST_COUNT * job->band_blocks;
    if (!create_bound(job, BINDING_BLOCKS, BUFFER_WORDS, block_bytes, &job->blocks, why) ||
        !create_bound(job, BINDING_SHADOWS, BUFFER_SCRATCH, pixels * SHADOW_MASK_BYTES,
                      &job->shadows, why) ||
        !create_bound(job, BINDING_RADIANCE, BUFFER_RESULTS, radiance_bytes, &job->radiance, why) ||
        !create_bound(job, BINDING_ALARM, BUFFER_RESULTS, sizeof(uint32_t), &job->alarm, why)) {
        return false;
    }
    *(uint32_t *)job->alarm.bytes = 0;
    return true;
}

static bool create_backdrop(shading_job *job, failure *why) {
    VkExtent2D frame = {job->shot->camera.width, job->shot->camera.height};
    size_t conditions = scene_refracts(job) ? job->shot->condition_count : 0;
    if (!backdrop_create(job->gpu, frame, job->band_rows, conditions, &job->backdrop, why)) {
        return false;
    }
    bind_buffer(job->gpu, &job->pipelines->bindings, BINDING_BACKDROP, &job->backdrop.pixels);
    return true;
}

static uint32_t blocks_across(uint32_t pixels) {
    return (pixels + BLOCK_SIDE - 1) / BLOCK_SIDE;
}

bool shade_frames(const device *gpu, pipelines *all, const shot *frames, bool is_under_water,
                  const triangle_list *triangles, const visibility *seen, const skink_image *images,
                  not_finite_pixels *not_finite, failure *why) {
    enter_stage("dispatching");
    const camera *lens = &frames->camera;
    uint32_t block_rows = blocks_across(smaller(lens->height, BAND_PIXELS / lens->width));
    shading_job job = {gpu,
                       all,
                       frames,
                       triangles,
                       images,
                       not_finite,
                       is_under_water,
                       .band_rows = block_rows * BLOCK_SIDE,
                       .band_blocks = block_rows * blocks_across(lens->width)};
    tonemap_init(&frames->settings, &job.tonemap);

    bool ok = create_buffers(&job, why) && create_backdrop(&job, why);
    for (uint32_t row = 0; ok && row < lens->height; row += job.band_rows) {
        take_band(&job, row);
        ok = shade_band(&job, seen, why);
    }
    buffer_free(gpu, &job.blocks);
    buffer_free(gpu, &job.shadows);
    buffer_free(gpu, &job.radiance);
    buffer_free(gpu, &job.alarm);
    buffer_free(gpu, &job.backdrop.pixels);
    return ok;
}
