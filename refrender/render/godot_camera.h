// A camera as Godot's Forward+ renderer has it: it looks along -z, clip space has y down, and depth
// runs from 1 at the near plane to 0 at the far one.
#ifndef RENDER_GODOT_CAMERA_H
#define RENDER_GODOT_CAMERA_H

#include "scene/camera.h"
#include "scene/shader_types.h"

// `origin` is that of the meshes, in the world.
void write_godot_matrices(const camera *lens, vector origin, Shot *record);

// What the depth buffer holds for something so many nodes ahead.
float godot_depth(const camera *lens, double nodes);

#endif
