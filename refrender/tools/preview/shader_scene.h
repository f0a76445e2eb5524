// The fixture that shows one Godot shader, for a preview and for a project's first fixtures.
#ifndef TOOLS_PREVIEW_SHADER_SCENE_H
#define TOOLS_PREVIEW_SHADER_SCENE_H

#include "support/failure.h"

#include <cJSON.h>

// `path` is from the fixture's folder. Release the result with cJSON_Delete().
cJSON *make_shader_scene(const char *path, bool is_sky, failure *why);

// Leaves its backdrop alone.
void remove_shader_from_scene(cJSON *document);

// Makes it a picture to look at, rather than a golden to keep.
void enlarge_shader_scene(cJSON *document);

#endif
