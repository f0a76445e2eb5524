// A binding says which of a Godot project's shaders draws what, and what their uniforms take.
#ifndef COMPILER_GODOT_BINDING_H
#define COMPILER_GODOT_BINDING_H

#include "compiler/godot/material.h"

#define BINDING_FILE "skink-binding.json"

// What a rule may draw besides the library's routes.
#define ROUTE_LEAVES "leaves"
#define ROUTE_ENTITY "entity"
#define ROUTE_CUTOUT_ENTITY "cutout_entity"
#define ROUTE_SKY "sky"

typedef struct binding_rule {
    const char *routes; // with spaces between
    const char *path;
    uniform_choices uniforms; // the binding's, and then its own
} binding_rule;

// It lasts as the shader files do.
typedef struct godot_binding {
    const shader_file *file;
    LIST(binding_rule) rules; // of Goanna's, only those whose files are there
    uniform_choices uniforms;
    uniform_choices of_each_rule; // those, and then what every rule takes
    const char *accepted;         // the omissions, with spaces between
} godot_binding;

// That of the project in which a folder or a material lies: its BINDING_FILE, or else Goanna's.
// NULL on failure.
const godot_binding *find_binding(shader_files *files, const char *path, failure *why);

// Fails if a rule's shader is unsound or can never draw, or a value is for no uniform.
bool check_binding(shader_files *files, const godot_binding *binding, failure *why);

// Each gives the first such rule, or NULL.
const binding_rule *find_rule_for_route(const godot_binding *binding, const char *route);
const binding_rule *find_rule_for_file(const godot_binding *binding, const char *path);

#endif
