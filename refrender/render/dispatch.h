// Running a program: its uniforms and images in, and its alarm and prints out.
#ifndef RENDER_DISPATCH_H
#define RENDER_DISPATCH_H

#include "render/programs.h"
#include "scene/shader_types.h"

typedef struct program_run {
    uint32_t first_lane;
    uint32_t lane_count; // whole workgroups run, so the buffers must have room for those
    Pass pass;
    const drawn_frame *under; // what a post pass reads
    // Set for another engine's program, whose mips are filled in and whose images are bound. It
    // writes a uniform that the user has not given.
    void (*supply)(void *context, const shader_uniform *uniform, uint32_t *words);
    void *context;
} program_run;

// Waits for it, and notes what it used. Fails if a loop ran too long.
bool run_program(const shot_programs *programs, program *chosen, const program_run *run,
                 failure *why);

static inline uint32_t whole_workgroups(size_t lanes) {
    return (uint32_t)((lanes + SKINK_WORKGROUP_LANES - 1) / SKINK_WORKGROUP_LANES *
                      SKINK_WORKGROUP_LANES);
}

// Makes a buffer anew, and binds it. Returns its bytes, or NULL on failure.
void *bind_new_buffer(shot_programs *programs, uint32_t binding, buffer_kind kind, size_t size,
                      buffer *made, failure *why);

// Frees it too.
void unbind_buffer(shot_programs *programs, buffer *made);

// Finds which of the device's own operations are exact, so that later programs can use them.
bool probe_device(program_cache *cache, failure *why);

// Has the driver compile, on every core, programs that are about to run. Any may be NULL.
void prepare_programs(const program_cache *cache, program *const *chosen, size_t count);

#endif
