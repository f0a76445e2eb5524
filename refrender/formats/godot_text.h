// Godot's text resources and settings, such as a .tres, an .import or project.godot.
#ifndef FORMATS_GODOT_TEXT_H
#define FORMATS_GODOT_TEXT_H

#include "support/failure.h"

#include <cJSON.h>

// A section is an object of its attributes and its values, with its name under this key. So is a
// constructor such as Color(1, 0, 0, 1), with a list of what it was given.
#define GODOT_TAG "(tag)"
#define GODOT_ARGUMENTS "(arguments)"

// A list of the sections. Release it with cJSON_Delete(). An error names `label` and the line.
cJSON *parse_godot_text(const char *text, const char *label, failure *why);

// The first with that tag and, unless `id` is NULL, that id. NULL if there is none.
const cJSON *find_godot_section(const cJSON *sections, const char *tag, const cJSON *id);

// The section that an ExtResource() or a SubResource() stands for, or NULL.
const cJSON *follow_godot_link(const cJSON *sections, const cJSON *value);

bool has_godot_tag(const cJSON *value, const char *tag);

#endif
