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
    godot_syntax syntax;
    godot_material *made;
    failure *why;
} material_draft;

// resources.c

// Reads the request's .tres, if that is what it names. Gives the shader's file, or NULL on failure.
const shader_file *open_material_shader(material_draft *draft);

// Each gives the uniform its value, and sets `is_found`, if that file has one.
bool take_stored_value(material_draft *draft, const symbol *declared, godot_uniform *uniform,
                       bool *is_found);
bool take_global_value(material_draft *draft, const symbol *declared, godot_uniform *uniform,
                       bool *is_found);

// translation.c. Its #line directives give places among the syntax's files. Release it with free().

char *write_as_glsl(material_draft *draft);

#endif
