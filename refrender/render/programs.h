// Programs: each is a pass, compiled with a material or a post pass in it when it is first needed.
#ifndef RENDER_PROGRAMS_H
#define RENDER_PROGRAMS_H

#include "compiler/exact.h"
#include "compiler/godot/material.h"
#include "compiler/shader_text.h"
#include "gpu/compute.h"
#include "render/images.h"
#include "render/shader_use.h"

#include <stdio.h>

typedef struct pass_kind {
    const char *file;
    bool has_quads; // where it has none, every derivative is 0
    bool prints;
    uint32_t features; // those that its code depends on; it is compiled with any others
} pass_kind;

typedef struct program {
    const char *name; // its body's, or else its pass's
    shader_text source;
    exact_shader shader;
    VkPipeline pipeline; // these two are made when it first runs
    buffer images;
    mip_table *mips; // these two, one a sampler
    hex_digest *image_digests;
    size_t screen_number; // of the screen that its images hold
} program;

// One device, and all that has been compiled for it.
typedef struct program_cache {
    device gpu;
    dispatcher compute;
    native_arithmetic native;
    const shader_choices *flags;
    name_table folders;         // of fixtures; "" stands for none
    LIST(shader_files *) files; // for each of those
    name_table keys;
    LIST(program *) programs; // for each of those
    buffer uniforms;
    buffer status;
    buffer nothing; // for a binding that a pass does not have
    shader_use use;
    size_t screen_count; // captured so far
} program_cache;

// See render/screen.h. Zeroed, there is none.
typedef struct screen_images {
    uint32_t width;
    uint32_t height;
    size_t number; // from 1
    texel *of[STOCK_COUNT];
} screen_images;

// What the programs of one shot are compiled and run with.
typedef struct shot_programs {
    program_cache *cache;
    const shader_choices *own;     // the fixture's
    const uniform_choices *varied; // the frame's
    const void *shot_record;       // for the uniform `shot`
    uint32_t lacks;                // the FEATURE_* bits that the shot does without
    const buffer *bound[SKINK_BINDING_COUNT];
    arena *prints; // takes a line for each print; NULL leaves them out
    screen_images screen;
} shot_programs;

// It must be closed even if this fails. The flags must outlive it.
bool program_cache_open(const char *device_choice, const shader_choices *flags,
                        program_cache *cache, failure *why);

// The same for another thread, on a twin of the first's device.
bool program_cache_open_twin(const program_cache *first, const shader_choices *flags,
                             program_cache *cache, failure *why);

void program_cache_close(program_cache *cache);

// `body` is as for open_shader_file(), or NULL. The text, zeroed before, must be freed even if this
// fails.
bool splice_program(shader_files *files, const pass_kind *pass, const char *body,
                    shader_text *source, failure *why);

// For a program that is in no cache. It is allocated with its source spliced, and the options need
// say nothing of the device or the source. Any thread may call this.
bool compile_program(const program_cache *cache, exact_options options, program *made,
                     failure *why);

// `made` may be NULL.
void program_free(const device *gpu, program *made);

// Does the work of find_program() for several different bodies, on every core.
bool translate_programs(const shot_programs *programs, const pass_kind *pass,
                        const char *const *bodies, size_t count, failure *why);

// NULL on failure.
program *find_program(const shot_programs *programs, const pass_kind *pass, const char *body,
                      failure *why);

shader_files *files_of(const shot_programs *programs);

// The frame's wins, then the command line's, and then the fixture's. NULL if none sets it.
const uniform_choice *find_users_choice(const shot_programs *programs, const char *name);

// The same, and then a Godot material's own. NULL too if one of Skink's values feeds it.
const uniform_choice *find_uniform_choice(const shot_programs *programs, const program *chosen,
                                          const char *name);

// All of the user's, the weakest first. Release its items with free().
uniform_choices list_uniform_choices(const shot_programs *programs);

// As part of a key: the images that the user gives samplers.
void write_image_choices(const shot_programs *programs, FILE *out);

// Notes that a uniform was read. `value` is the digest of what it was set to, or NULL.
void note_uniform(const shot_programs *programs, const program *chosen, const char *name,
                  const hex_digest *value);

// Those of a Godot shader that Skink's values or objects' own feed.
void note_fed_uniforms(const shot_programs *programs, const program *chosen);

// Puts a file and a line in front of a failure, and gives false.
bool fail_at(const program *chosen, source_line line, failure *why);

#endif
