// A Godot material: a .gdshader, or a ShaderMaterial with its shader, written out as one of
// Skink's.
#ifndef COMPILER_GODOT_MATERIAL_H
#define COMPILER_GODOT_MATERIAL_H

#include "compiler/godot/feeds.h"
#include "support/shader_choices.h"

typedef struct godot_uniform {
    const char *name;
    uniform_hints hints;
    bool has_alpha; // it is of vec4
    feed feed;
    int instance_slot;     // below 0 unless some object has a value of its own
    const double *numbers; // from a .tres or the project, as the shader is to read them; or NULL
    size_t number_count;
    uint32_t identity_side; // of a matrix that is the identity unless it has a value; else 0
} godot_uniform;

typedef enum depth_test {
    DEPTH_TEST_NEARER,
    DEPTH_TEST_NONE,
    DEPTH_TEST_FURTHER,
} depth_test;

// What a material reads of a frame's condition, beyond what it is lit by.
enum {
    READS_SKY = 1,
    READS_VERTEX_LIGHT = 2,
};

// It lasts as the shader files do.
typedef struct godot_material {
    const char *declared; // the names that can take a value, read or not, with spaces between
    bool is_sky;
    bool has_vertex_stage;
    bool is_blended;
    bool casts_shadow;
    bool shows_front;
    bool shows_back;
    bool takes_light_from_behind;
    bool writes_depth;
    depth_test depth_test;
    unsigned reads;
    unsigned screen_images;       // a bit for each stock_image
    LIST(godot_uniform) uniforms; // those that it reads
    uniform_choices presets;      // the binding's values, and the images of a .tres or the project
    need_list needs;
} godot_material;

typedef struct godot_request {
    const char *path;
    const shader_file *binding; // its file
    uniform_choices given;      // by the user. In both lists, the later of two wins
    uniform_choices bound;
    const name_table *instanced; // the uniforms that objects set, by slot
    const struct cJSON *part;    // the id of a ShaderMaterial that is embedded there, or NULL
} godot_request;

// A file that open_shader_file() finds by its label, and whose `godot` is set. NULL on failure.
const shader_file *open_godot_material(shader_files *files, const godot_request *request,
                                       failure *why);

// `name` may be that of an element, as in "tiles[2]". NULL if the shader reads no such uniform.
const godot_uniform *find_godot_uniform(const godot_material *material, const char *name);

#endif
