#include "opengl/fragments.h"

#include "opengl/blending.h"
#include "support/parallel.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    SLICE_LANES = 2048, // that one thread takes at a time
    POSITION_W = 3,
    ALPHA = 3,
    ROW_SHIFT = 16,
};

bool reserve_stage(gl_context *gl, stage_kind kind, size_t input_texels, size_t output_texels,
                   failure *why) {
    const device *gpu = &gl->shot.cache->gpu;
    size_t *room = gl->room_texels[kind];
    bool ok = (room[0] >= input_texels ||
               buffer_create(gpu, BUFFER_IMAGES, input_texels * BATCH_LANES * sizeof(texel),
                             &gl->inputs[kind], why)) &&
              (room[1] >= output_texels ||
               buffer_create(gpu, BUFFER_RESULTS, output_texels * BATCH_LANES * sizeof(texel),
                             &gl->outputs[kind], why));
    room[0] = MAX(room[0], input_texels);
    room[1] = MAX(room[1], output_texels);
    return ok;
}

static bool has_colours(const gl_draw *call, bool only_blended) {
    bool has = false;
    for (size_t i = 0; i < MAX_DRAW_BUFFERS; i++) {
        has |= takes_colour(call, i) && (!only_blended || call->colours[i].blend.is_on);
    }
    return has;
}

bool start_fragments(gl_context *gl, const gl_draw *call, fragment_queue *queue, failure *why) {
    gl_program *chosen = call->program;
    *queue = (fragment_queue){gl,
                              call,
                              call->depth && !chosen->link.writes_depth && !has_colours(call, true),
                              .depths = call->depth ? depths_of(&gl->heap, call->depth) : NULL,
                              .first_row = call->height,
                              .lanes = allocate(BATCH_LANES, sizeof(lane))};
    if (queue->is_deferred && has_colours(call, false)) {
        queue->nearest = allocate((size_t)call->width * call->height, sizeof *queue->nearest);
    }
    bool needs_test = queue->is_deferred &&
                      (call->tests_alpha || chosen->compiled[FRAGMENT_STAGE]->shader.discards);
    queue->tester = needs_test ? coverage_program(gl, chosen, call->tests_alpha, why) : NULL;
    return (!needs_test || queue->tester) &&
           reserve_stage(gl, FRAGMENT_STAGE, 1 + chosen->link.varying_texels,
                         output_texels(FRAGMENT_STAGE, &chosen->link), why);
}

void fragment_queue_free(fragment_queue *queue) {
    free(queue->nearest);
    free(queue->triangles.items);
    free(queue->words.items);
    free(queue->lanes);
}

static uint32_t row_of(lane at) {
    return at.y & ~LANE_IS_HELPER;
}

static void blend_words(const float *const corners[3], const double weights[3], uint32_t first,
                        uint32_t end, float *restrict words) {
    const float second = (float)weights[1], third = (float)weights[2];
    for (uint32_t i = first; i < end; i++) {
        words[i] = corners[0][i] + (corners[1][i] - corners[0][i]) * second +
                   (corners[2][i] - corners[0][i]) * third;
    }
}

// Gives 1 / w. Snapping can cover a pixel that lies just outside its triangle.
static double find_weights(const gl_triangle *triangle, lane at, double weights[3]) {
    double sum = 0;
    for (int i = 0; i < 3; i++) {
        const double *own = triangle->weights[i];
        weights[i] = own[0] * (at.x + 0.5) + own[1] * (row_of(at) + 0.5) + own[2];
        weights[i] = weights[i] > 0 || is_helper(at) ? weights[i] : 0;
        sum += weights[i];
    }
    double share = 1 / sum;
    for (int i = 0; i < 3; i++) {
        weights[i] *= share;
    }
    return sum;
}

// Flat varyings are the last corner's.
static void interpolate_lane(const fragment_queue *queue, lane at, uint32_t *words) {
    const linkage *link = &queue->call->program->link;
    const gl_triangle *triangle = &queue->triangles.items[at.triangle];
    double weights[3];
    double per_w = find_weights(triangle, at, weights);
    const float coordinates[] = {depth_at(triangle, at.x, row_of(at)), (float)per_w};
    words[0] = at.x | row_of(at) << ROW_SHIFT | (is_helper(at) ? SKINK_GL_HELPER : 0) |
               (triangle->is_front ? SKINK_GL_FRONT : 0);
    memcpy(&words[1], coordinates, sizeof coordinates);
    words[TEXEL_WORDS - 1] = triangle->layer;
    const float *corners[3];
    for (int i = 0; i < 3; i++) {
        corners[i] = (const float *)&queue->words.items[triangle->corners[i] + TEXEL_WORDS];
    }
    float *varyings = (float *)&words[TEXEL_WORDS];
    blend_words(corners, weights, 0, link->ends[SMOOTH], varyings);
    if (link->ends[FLAT] > link->ends[SMOOTH]) {
        for (int i = 0; i < 3; i++) {
            weights[i] *= corners[i][POSITION_W - TEXEL_WORDS] * per_w;
        }
        uint32_t flat = link->ends[NO_PERSPECTIVE];
        blend_words(corners, weights, link->ends[SMOOTH], flat, varyings);
        memcpy(&varyings[flat], &corners[2][flat], (link->ends[FLAT] - flat) * sizeof *varyings);
    }
}

static void interpolate_slice(void *context, size_t slice) {
    const fragment_queue *queue = context;
    size_t stride = (1 + (size_t)queue->call->program->link.varying_texels) * TEXEL_WORDS;
    uint32_t *words = queue->gl->inputs[FRAGMENT_STAGE].bytes;
    size_t end = MIN((slice + 1) * SLICE_LANES, whole_workgroups(queue->lane_count));
    for (size_t i = slice * SLICE_LANES; i < end; i++) {
        interpolate_lane(queue, queue->lanes[i], &words[i * stride]);
    }
}

static size_t slice_count(const fragment_queue *queue) {
    return (queue->lane_count + SLICE_LANES - 1) / SLICE_LANES;
}

static bool run_lanes(fragment_queue *queue, program *chosen, failure *why) {
    pad_lanes(queue->lanes, queue->lane_count);
    parallel_for(slice_count(queue), interpolate_slice, queue);
    return run_stage_program(queue->gl, queue->call->program, FRAGMENT_STAGE, chosen,
                             queue->lane_count, why);
}

static bool is_discarded(const texel *verdict) {
    uint32_t word = 0;
    memcpy(&word, verdict, sizeof word);
    return word == SKINK_GL_DISCARDED;
}

static bool passes_alpha(const gl_draw *call, float alpha) {
    return !call->tests_alpha || alpha > call->least_alpha;
}

static void claim_pixel(fragment_queue *queue, uint32_t x, uint32_t y, uint32_t triangle) {
    float depth = depth_at(&queue->triangles.items[triangle], x, y);
    if (passes_depth(queue, x, y, depth)) {
        queue->depths[(size_t)y * queue->call->depth->width + x] = depth;
        if (queue->nearest) {
            queue->nearest[(size_t)y * queue->call->width + x] = triangle + 1;
            queue->first_row = MIN(queue->first_row, y);
            queue->end_row = MAX(queue->end_row, y + 1);
        }
    }
}

static bool test_lanes(fragment_queue *queue, failure *why) {
    bool ok = run_lanes(queue, queue->tester, why);
    const texel *verdicts = queue->gl->outputs[FRAGMENT_STAGE].bytes;
    for (uint32_t i = 0; ok && i < queue->lane_count; i++) {
        lane at = queue->lanes[i];
        if (!is_discarded(&verdicts[i]) && passes_alpha(queue->call, verdicts[i].rgba[0])) {
            claim_pixel(queue, at.x, at.y, at.triangle);
        }
    }
    queue->lane_count = 0;
    return ok;
}

// The tests that a deferred fragment has passed already.
static bool passes_tests(const fragment_queue *queue, lane at, const texel *outputs) {
    const linkage *link = &queue->call->program->link;
    float depth = outputs->rgba[0] > 0 ? MIN(outputs->rgba[0], 1) : 0;
    if (!passes_alpha(queue->call, link->outputs & 1 ? outputs[1].rgba[ALPHA] : 1) ||
        !passes_depth(queue, at.x, at.y, depth)) {
        return false;
    }
    if (queue->depths) {
        queue->depths[(size_t)at.y * queue->call->depth->width + at.x] = depth;
    }
    return true;
}

// A thread takes every row of its own number, so a pixel's fragments keep their order.
static void write_rows(void *context, size_t thread) {
    const fragment_queue *queue = context;
    const texel *outputs = queue->gl->outputs[FRAGMENT_STAGE].bytes;
    size_t stride = output_texels(FRAGMENT_STAGE, &queue->call->program->link);
    size_t threads = MIN(slice_count(queue), core_count());
    for (uint32_t i = 0; i < queue->lane_count; i++, outputs += stride) {
        lane at = queue->lanes[i];
        if ((uint32_t)at.y / 2 % (uint32_t)threads == thread && !is_discarded(outputs) &&
            (queue->is_deferred || passes_tests(queue, at, outputs))) {
            write_colours(queue->gl, queue->call, at.x, at.y, outputs + 1);
        }
    }
}

static bool shade_lanes(fragment_queue *queue, failure *why) {
    bool ok = run_lanes(queue, queue->call->program->compiled[FRAGMENT_STAGE], why);
    if (ok) {
        parallel_for(MIN(slice_count(queue), core_count()), write_rows, queue);
    }
    queue->lane_count = 0;
    return ok;
}

// Says whether the batch is then full.
static bool list_quad(fragment_queue *queue, uint32_t left, uint32_t bottom, unsigned shown,
                      uint32_t triangle) {
    for (uint32_t i = 0; i < QUAD_LANES; i++) {
        if (shown >> i & 1 || queue->call->program->needs_quads) {
            queue->lanes[queue->lane_count++] =
                make_lane(left + i % 2, bottom + i / 2, triangle, !(shown >> i & 1));
        }
    }
    return queue->lane_count > BATCH_LANES - QUAD_LANES;
}

bool add_quad(fragment_queue *queue, uint32_t left, uint32_t bottom, unsigned shown, failure *why) {
    uint32_t triangle = (uint32_t)queue->triangles.count - 1;
    if (!queue->is_deferred || queue->tester) {
        return !list_quad(queue, left, bottom, shown, triangle) ||
               (queue->tester ? test_lanes : shade_lanes)(queue, why);
    }
    for (uint32_t i = 0; i < QUAD_LANES; i++) {
        if (shown >> i & 1) {
            claim_pixel(queue, left + i % 2, bottom + i / 2, triangle);
        }
    }
    return true;
}

static bool shade_quad(fragment_queue *queue, uint32_t left, uint32_t bottom, failure *why) {
    const gl_draw *call = queue->call;
    uint32_t owners[QUAD_LANES] = {0};
    for (uint32_t i = 0; i < QUAD_LANES; i++) {
        uint32_t x = left + i % 2, y = bottom + i / 2;
        uint32_t *held = x < call->width && y < call->height
                             ? &queue->nearest[(size_t)y * call->width + x]
                             : NULL;
        if (held && *held) {
            owners[i] = *held;
            *held = 0;
        }
    }
    bool ok = true;
    for (uint32_t first = 0; ok && first < QUAD_LANES; first++) {
        uint32_t owner = owners[first];
        unsigned shown = 0;
        for (uint32_t i = first; owner && i < QUAD_LANES; i++) {
            shown |= (owners[i] == owner) << i;
            owners[i] = owners[i] == owner ? 0 : owners[i];
        }
        ok = !shown || !list_quad(queue, left, bottom, shown, owner - 1) || shade_lanes(queue, why);
    }
    return ok;
}

bool flush_fragments(fragment_queue *queue, failure *why) {
    bool ok = !queue->tester || test_lanes(queue, why);
    for (uint32_t bottom = queue->first_row & ~1U; ok && bottom < queue->end_row; bottom += 2) {
        for (uint32_t left = 0; ok && left < queue->call->width; left += 2) {
            ok = shade_quad(queue, left, bottom, why);
        }
    }
    ok = ok && shade_lanes(queue, why);
    queue->first_row = queue->call->height;
    queue->end_row = 0;
    queue->triangles.count = queue->words.count = 0;
    return ok;
}
