// Godot's files, and the projects that they lie in. Release each path with free().
#ifndef FORMATS_GODOT_PROJECT_H
#define FORMATS_GODOT_PROJECT_H

#include <stdbool.h>

#define GODOT_PROJECT_FILE "project.godot"
#define RESOURCE_SCHEME "res://"

// These go by the extension. The first is true of an include too, and the second of a material.
bool is_godot_code(const char *path);
bool is_godot_material(const char *path);

// The nearest folder, at or above this one, that has a project.godot. NULL if there is none.
char *find_godot_root(const char *folder);

// What a path in the file `from` leads to. NULL for a res:// path outside a project.
char *resolve_godot_path(const char *from, const char *path);

#endif
