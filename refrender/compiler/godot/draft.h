// A Godot material on its way from its files to GLSL.
#ifndef COMPILER_GODOT_DRAFT_H
#define COMPILER_GODOT_DRAFT_H

#include "compiler/godot/material.h"

#include <cJSON.h>

// A file in Godot's text format.
typedef struct resource {
    const shader_file *file;
    cJSON *sections;
} resource;

typedef struct material_draft {
    shader_files *files;
    const godot_request *request;
    resource stored; // the .tres, if there is one
    resource project;
    resource overrides; // of the project's settings
    godot_syntax syntax;
    godot_material *made;
    failure *why;
} material_draft;

// resources.c

// Reads the request's .tres, if that is what it names. Gives the shader's file, or NULL on failure.
const shader_file *open_material_shader(material_draft *draft);

// Fails on a parameter that is nearly the name of a uniform that has none. Godot keeps stale ones.
bool check_stored_names(material_draft *draft);

// For a uniform that the user sets. If the .tres has a texture there that Skink cannot read, that
// omission may be accepted, and the fixture then fails once the texture can be read.
void note_hidden_texture(material_draft *draft, const symbol *declared);

// Each gives the uniform its value, and sets `is_found`, if that file has one.
bool take_stored_value(material_draft *draft, const symbol *declared, godot_uniform *uniform,
                       bool *is_found);
bool take_global_value(material_draft *draft, const symbol *declared, godot_uniform *uniform,
                       bool *is_found);

// variants.c. It adds to the list. `decodes` is whether a colour is taken from sRGB.

typedef LIST(double) number_list;

void flatten_value(const cJSON *value, const symbol *declared, bool decodes, number_list *numbers);

// translation.c. Its #line directives give places among the syntax's files. Release it with free().

char *write_as_glsl(material_draft *draft);

#endif
