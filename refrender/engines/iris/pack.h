// A shader pack as it has been read, and what the parts that draw with it share.
#ifndef ENGINES_IRIS_PACK_H
#define ENGINES_IRIS_PACK_H

#include "engines/iris/options.h"
#include "engines/iris/properties.h"
#include "formats/json_field.h"
#include "opengl/faces.h"

enum {
    COLOUR_BUFFERS = 32,
    SHADOW_BUFFERS = 8,
    DEPTH_BUFFERS = 3,
    SHADOW_DEPTH_BUFFERS = 2,
    LIGHTMAP_SIDE = 16,
};

// In the order in which they run, but that the water comes after the deferred passes.
typedef enum pack_stage {
    BEGIN_STAGE,
    SHADOW_STAGE,
    SHADOWCOMP_STAGE,
    PREPARE_STAGE,
    GBUFFERS_STAGE,
    DEFERRED_STAGE,
    COMPOSITE_STAGE,
    FINAL_STAGE,
    PACK_STAGES
} pack_stage;

// What a geometry program draws. Those up to FACE_ROLES are the classes of the scene's faces.
typedef enum geometry_role {
    SOLID_ROLE,
    CUTOUT_ROLE,
    OVERLAY_ROLE,
    ENTITY_ROLE,
    WATER_ROLE,
    BLENDED_ENTITY_ROLE,
    FACE_ROLES,
    PLAIN_SKY_ROLE = FACE_ROLES,
    TEXTURED_SKY_ROLE,
    GEOMETRY_ROLES
} geometry_role;

// A pass reads one side and writes the other, and then they are flipped.
typedef struct pack_buffer {
    gl_texture sides[2];
    bool is_flipped;
    bool is_kept; // from one frame to the next
    bool has_clear_colour;
    texel clear_colour;
    double size[2]; // 0 for the frame's
    bool is_relative[2];
} pack_buffer;

typedef struct pack_program {
    struct shader_pack *pack;
    const char *name; // empty where the pack has none, and OpenGL's own is used
    pack_stage stage;
    gl_program *code;
    uint8_t buffers[MAX_DRAW_BUFFERS];
    size_t buffer_count;
    // These have a bit for each buffer.
    uint32_t mipped; // whose mips it reads
    uint32_t flips;  // after it
    uint32_t
        rewritten; // by earlier passes of its stage, so that no custom texture stands in for it
    gl_blend blends[MAX_DRAW_BUFFERS];
    uint32_t stated_blends; // a bit for each of those
    bool states_alpha;
    float least_alpha;
    double scale; // of its viewport
} pack_program;

typedef struct custom_texture {
    const property *stated; // NULL for the noise that Skink makes
    int stage;              // below 0 for every one
    const char *name;
    users_texture own;
    const char *path; // from the root
    uint32_t state;
} custom_texture;

typedef struct shader_pack {
    gl_context gl;
    pack_options options;
    const char *macros;
    const char *folder; // of its programs, from the root: "", or one with a slash after it
    properties settings;
    properties blocks;
    LIST(pack_program *) programs; // the passes among them are in their order
    pack_program *geometry[GEOMETRY_ROLES];
    pack_program *casters[FACE_ROLES];
    pack_buffer colours[COLOUR_BUFFERS];
    pack_buffer shadow_colours[SHADOW_BUFFERS];
    uint32_t early_flips[PACK_STAGES]; // a bit for each of `colours` that flips before that stage
    gl_texture depths[DEPTH_BUFFERS];
    gl_texture shadow_depths[SHADOW_DEPTH_BUFFERS];
    gl_texture lightmap;
    LIST(custom_texture *) textures;
    size_t frames;
    arena memory;
} shader_pack;

static inline bool is_of_shadows(pack_stage own) {
    return own == SHADOW_STAGE || own == SHADOWCOMP_STAGE;
}

static inline bool is_of_geometry(pack_stage own) {
    return own == SHADOW_STAGE || own == GBUFFERS_STAGE;
}

static inline pack_buffer *buffers_of(const pack_program *own) {
    return is_of_shadows(own->stage) ? own->pack->shadow_colours : own->pack->colours;
}

extern const char *const stage_names[PACK_STAGES];

// pack.c

// A word of shaders.properties, or the value of the option that it names.
const char *expanded(const shader_pack *pack, const char *word);

bool is_switched_on(const shader_pack *pack, const char *key, bool otherwise);

// programs.c

// Finds the options by reading every file that a program leads to.
bool read_all_files(shader_pack *pack, failure *why);
bool read_pack_programs(shader_pack *pack, failure *why);

// directives.c

// The last that any program gives, or NULL.
const char *pack_constant(const shader_pack *pack, const char *name);
double pack_number(const shader_pack *pack, const char *name, double otherwise);

// Which colortex or shadowcolor a name means, by any of its names. Below 0 for neither.
int buffer_named(const char *name, bool of_shadows);

bool read_directives(shader_pack *pack, failure *why);

// textures.c

bool read_custom_textures(shader_pack *pack, failure *why);
bool bind_pack_sampler(const void *program, const char *name, gl_binding *found);

// custom_uniforms.c

// Works out those that the compiled programs read.
bool set_custom_uniforms(shader_pack *pack, failure *why);

// Whether an expression of the pack's switches holds.
bool holds_for_options(const shader_pack *pack, const property *stated, bool *holds, failure *why);

#endif
