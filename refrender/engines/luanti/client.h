// What the parts of Luanti's client share, as Skink stands in for it.
#ifndef ENGINES_LUANTI_CLIENT_H
#define ENGINES_LUANTI_CLIENT_H

#include "engines/luanti/materials.h"
#include "engines/luanti/sky.h"

#define TIMER_A_SECOND 0.01 // of animationTimer

enum {
    TEXTURE_UNITS = 4,
    BLOOM_LEVELS = 4,
};

// A shader that is drawn over a whole target.
typedef struct screen_pass {
    gl_program *program;
    gl_texture *inputs[TEXTURE_UNITS];
    unsigned filtered; // a bit for each of those that is read linearly
} screen_pass;

typedef struct shadow_maps {
    gl_program *solid;
    gl_program *translucent;
    screen_pass mixer;
    gl_texture of_nodes, of_colours, of_entities, mixed, depth;
} shadow_maps;

typedef struct post_chain {
    screen_pass extract, volume, down, up, exposure, fxaa, last;
    gl_texture colour, bright, lit_air, smoothed, exposures[2];
    gl_texture downs[BLOOM_LEVELS], ups[BLOOM_LEVELS];
} post_chain;

typedef struct luanti_client {
    gl_context gl;
    luanti_options options;
    luanti_version version;
    gl_program *of_class[MAX_FACE_CLASSES];
    gl_program *fixed;
    gl_texture depth;
    shadow_maps shadows;
    post_chain post;
    // These hold for one shot.
    const engine_shot *job;
    luanti_sky above;
    luanti_space space;
    vector eye;   // as `space.origin` is
    double range; // nodes
} luanti_client;

// passes.c

// `name` is a folder that holds opengl_vertex.glsl and opengl_fragment.glsl, or else the start of
// the two files' names, which ends with an underscore. `own` is as for luanti_header().
bool read_luanti_program(luanti_client *client, const char *name, const luanti_class *own,
                         gl_program **found, failure *why);

// Does nothing for one that has been read.
bool read_screen_pass(luanti_client *client, const char *name, unsigned filtered, screen_pass *pass,
                      failure *why);

bool run_screen_pass(luanti_client *client, const screen_pass *pass, const gl_texture *target,
                     failure *why);

bool has_shader(const luanti_client *client, const char *name);
gl_binder face_samplers(const luanti_client *client);

// Draws some faces of one class, by a call that lacks only them.
bool draw_luanti_faces(luanti_client *client, gl_draw call, const face_source *source,
                       const scene_face *faces, size_t count, failure *why);

// shadows.c and post.c. The first of each pair compiles the shaders and places the targets.

bool prepare_shadows(luanti_client *client, failure *why);
bool draw_shadows(luanti_client *client, failure *why);

bool prepare_post(luanti_client *client, failure *why);
bool run_post(luanti_client *client, const matrix *view_projection, failure *why);

#endif
