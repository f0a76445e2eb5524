// As much of OpenGL as Luanti and Iris use. Shaders run on the device, through the exact pass, and
// the processor does all between them, so every driver gives the same bits.
#ifndef OPENGL_CONTEXT_H
#define OPENGL_CONTEXT_H

#include "compiler/opengl/stage.h"
#include "opengl/textures.h"
#include "opengl/uniforms.h"
#include "render/programs.h"

// What a sampler reads. With no texture, its state says which of the face's own images.
typedef struct gl_binding {
    gl_texture *texture;
    uint32_t state; // SKINK_SAMPLER_* bits
} gl_binding;

// False for a name that the engine does not know. For one program and name, the state and the
// texture's format never change.
typedef struct gl_binder {
    bool (*bind)(const void *context, const char *name, gl_binding *found);
    const void *context;
} gl_binder;

typedef struct gl_program {
    gl_stage stages[STAGE_KINDS];
    linkage link;
    gl_binder samplers; // the engine sets it before it compiles the program
    const shader_file *translated[STAGE_KINDS];
    program *compiled[STAGE_KINDS];
    program *coverage[2]; // without an alpha test and with one, each made when it is first needed
    bool needs_quads;
} gl_program;

// An image that --uniform gives a sampler.
typedef struct users_texture {
    gl_texture texture;
    skink_image image;
    hex_digest digest;
} users_texture;

// Zeroed but for its files' root, it is ready.
typedef struct gl_context {
    shader_files files;
    bool may_lack_varyings;
    LIST(gl_program *) programs;
    gl_uniforms uniforms;
    name_table users_samplers;
    LIST(users_texture *) users_textures; // for each of those
    gl_texture nothing;                   // for a sampler that is not supplied
    // The rest hold for one shot.
    shot_programs shot;
    texture_heap heap;
    buffer inputs[STAGE_KINDS];
    buffer outputs[STAGE_KINDS];
    size_t room_texels[STAGE_KINDS][2]; // that those two have for each lane
    gl_texture screen;
    uint8_t *is_not_finite; // for each of its pixels
} gl_context;

void gl_context_free(gl_context *gl, const device *gpu);

// `header` is text that comes before each stage's file, after OpenGL's own declarations.
typedef struct program_request {
    const shader_file *files[STAGE_KINDS];
    const char *headers[STAGE_KINDS];
    gl_program **found;
} program_request;

// For what OpenGL draws without a shader. Its header may define LIT, and FOGGED.
program_request fixed_function(gl_context *gl, const char *header, gl_program **found);

// Preprocesses and links them on every core. The programs belong to the context.
bool read_programs(gl_context *gl, const program_request *requests, size_t count, failure *why);

// An earlier program with the same code and the same binder, or else this one.
gl_program *first_alike(const gl_context *gl, gl_program *own);

// One frame that an engine is to draw.
typedef struct engine_shot {
    const shot_programs *programs;
    const scene *world;
    const shot *view;
    const condition *lit;
    drawn_frame *frame;
} engine_shot;

// A client's first frame comes after all its loading, so what adapts over time has mostly settled.
#define FIRST_FRAME_SECONDS 60.0
#define FRAME_SECONDS (1.0 / 60)
#define FRAMES_OPTION "frames"

enum {
    MOST_FRAMES = 1000
};

// A shot begins, compiles its programs, places its render targets, and commits. The images are as
// for start_heap().
void begin_shot(gl_context *gl, const engine_shot *job, const skink_image *images, size_t count);

// On every core, for those that are neither NULL nor compiled. Places what they all sample.
bool compile_gl_programs(gl_context *gl, gl_program *const *chosen, size_t count, failure *why);

bool commit_shot(gl_context *gl, failure *why);

// Gives back the shot's memory, and warns of what was not supplied.
void end_shot(gl_context *gl);

// Fills in the frame's image from the screen, and any radiance plane.
void read_screen(const gl_context *gl, drawn_frame *frame);

// As read_value(), but one that the user gives a uniform of that name wins.
const gl_value *read_chosen_value(gl_context *gl, const char *name);

// NULL on failure.
program *coverage_program(gl_context *gl, gl_program *chosen, bool tests_alpha, failure *why);

// Runs one of a program's shaders over that stage's inputs.
bool run_stage_program(gl_context *gl, const gl_program *owner, stage_kind kind, program *chosen,
                       uint32_t lanes, failure *why);

#endif
