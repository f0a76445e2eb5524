// Traces a wave of paths to their ends. Each material is a program of its own, so a ray waits in a
// queue for the one that it has met: Laine and others, "Megakernels Considered Harmful" (2013).
//
// A path's result depends on its pixel and its sample's number alone, and not on the wave or on its
// place in a queue.
#ifndef RENDER_WAVEFRONT_H
#define RENDER_WAVEFRONT_H

#include "render/shot_job.h"

// As shaders/lib/ray.glsl reads it.
typedef struct ray_record {
    vec3 origin;
    float range;
    vec3 direction;
    uint32_t triangle;
    vec3 weight;
    uint32_t state;
    float start;
    float reach;
    float sky_share;
    uint32_t target;
} ray_record;

typedef struct wavefront {
    const shot_job *job;
    shot_programs programs; // the job's, with the tracer's buffers and features
    Shot record;            // with one condition
    Wave wave;
    bool sees_behind[MAX_MATERIALS];
    bool may_pass[MAX_MATERIALS];
    // For paths and for links: each material's and then the sky's, once it has run.
    program *tracing[2][MAX_MATERIALS + 1];
    buffer rays;
    buffer queues;
} wavefront;

// It must be closed even if this fails, and must not be moved.
bool wavefront_open(const shot_job *job, wavefront *front, failure *why);
void wavefront_close(wavefront *front);

void set_traced_feature(wavefront *front, uint32_t feature, bool is_wanted);

// Traces two to the power of `wave.sample_shift` samples of that many pixels, and adds them to
// their tile of the film.
bool trace_wave(wavefront *front, size_t pixel_count, const buffer *film, failure *why);

// Where a path of the final gather starts.
typedef struct gather_record {
    vec3 position;
    uint32_t number; // in the sequence of directions
    vec3 normal;
    uint32_t triangle;
} gather_record;

// The same with one path from each of those. `wave.first_pixel` is the place of the first among
// all.
bool gather_wave(wavefront *front, const gather_record *starts, size_t count, const buffer *film,
                 failure *why);

// Runs the materials on links that have reached their triangles, at most `wave.room` of them.
bool find_emissions(wavefront *front, const ray_record *links, size_t count, vec3 *emissions,
                    failure *why);

#endif
