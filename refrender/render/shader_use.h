// The shader files and uniforms that had a part in some frames.
#ifndef RENDER_SHADER_USE_H
#define RENDER_SHADER_USE_H

#include "support/digest.h"
#include "support/name_table.h"
#include "support/shader_choices.h"

#define FROM_BUILT_IN "built-in"
#define FROM_USER "edited"
#define FROM_UNIFORM "uniform"
#define FROM_IMAGE "image" // that a fixture gave a sampler

// A file, or a uniform that the command line set.
typedef struct used_source {
    const char *name;
    const char *from;
    const char *label; // a file's path, or what a message calls it
    hex_digest digest;
} used_source;

// Zeroed, it is empty.
typedef struct shader_use {
    name_table labels;
    LIST(used_source) sources;    // in the order of the labels
    name_table uniforms;          // all that were read, whether or not they were set
    name_table instance_uniforms; // that took an object's own value
    name_table omissions;         // that were needed, and accepted
    arena text;
} shader_use;

void note_source(shader_use *use, used_source source);
void add_shader_use(shader_use *sum, const shader_use *use);
void shader_use_free(shader_use *use);

// Fails on a uniform that no shader read.
bool check_uniforms_used(const uniform_choices *choices, bool are_flags, const shader_use *use,
                         failure *why);

// Each fails on a name that no Godot shader had a use for.
bool check_omissions_used(const shader_choices *choices, const shader_use *use, failure *why);
bool check_instance_uniforms_used(const name_table *names, const shader_use *use, failure *why);

// Fails on the material, or on a shader in the folder, if it had no part. Fixtures share a folder,
// so there only a slip for a built-in file's name counts. `path` may be NULL.
bool check_shaders_used(const char *path, bool is_shared, const shader_use *use, failure *why);

#endif
