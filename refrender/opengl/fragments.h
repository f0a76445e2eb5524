// From a draw call's triangles to its attachments.
//
// A call that writes depth and blends nothing is deferred: its triangles first settle which is
// nearest at each pixel, and only that one is shaded. The result is the same.
#ifndef OPENGL_FRAGMENTS_H
#define OPENGL_FRAGMENTS_H

#include "opengl/draw.h"
#include "render/lanes.h"

// Each function is a * x + b * y + c of a point in the window.
typedef struct gl_triangle {
    double weights[3][3]; // of its corners, each over w
    double depth[3];
    uint32_t corners[3]; // where each starts among the kept words: its position, then its varyings
    uint32_t layer;
    bool is_front;
} gl_triangle;

typedef struct fragment_queue {
    gl_context *gl;
    const gl_draw *call;
    bool is_deferred;
    program *tester;   // of a deferred call whose fragments may be dropped
    float *depths;     // may be NULL
    uint32_t *nearest; // of a deferred call: for each pixel, 1 more than its triangle's place, or 0
    uint32_t first_row, end_row; // of those that are not 0
    LIST(gl_triangle) triangles;
    LIST(uint32_t) words;
    lane *lanes; // that wait to be run
    uint32_t lane_count;
} fragment_queue;

// It must be freed even if this fails.
bool start_fragments(gl_context *gl, const gl_draw *call, fragment_queue *queue, failure *why);
void fragment_queue_free(fragment_queue *queue);

static inline float depth_at(const gl_triangle *triangle, uint32_t x, uint32_t y) {
    double depth =
        triangle->depth[0] * (x + 0.5) + triangle->depth[1] * (y + 0.5) + triangle->depth[2];
    return depth > 0 ? (float)depth : 0;
}

static inline bool passes_depth(const fragment_queue *queue, uint32_t x, uint32_t y, float depth) {
    return depth <= (queue->depths ? queue->depths[(size_t)y * queue->call->depth->width + x] : 1);
}

// `shown` has a bit for each pixel of the quad that the last triangle covers and may show at.
bool add_quad(fragment_queue *queue, uint32_t left, uint32_t bottom, unsigned shown, failure *why);

// Draws all that waits, and forgets the triangles.
bool flush_fragments(fragment_queue *queue, failure *why);

// Makes the buffers of a stage hold at least that many texels for each lane of a batch.
enum {
    BATCH_LANES = 1 << 15
};
bool reserve_stage(gl_context *gl, stage_kind kind, size_t input_texels, size_t output_texels,
                   failure *why);

#endif
