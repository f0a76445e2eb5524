// A scene as binary glTF, for another renderer to draw. docs/export.md describes the file.
#ifndef TOOLS_EXPORT_GLTF_SCENE_H
#define TOOLS_EXPORT_GLTF_SCENE_H

#include "scene/scene.h"

// With the shot's camera and settings, under its first condition.
bool write_gltf_scene(const scene *world, const shot *frame, const char *path, failure *why);

#endif
