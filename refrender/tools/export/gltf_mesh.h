// A scene's surfaces as one glTF mesh, with a primitive for each layer and style.
#ifndef TOOLS_EXPORT_GLTF_MESH_H
#define TOOLS_EXPORT_GLTF_MESH_H

#include "formats/glb.h"
#include "scene/scene.h"

// Gives `node` the mesh, unless there is no triangle.
void add_gltf_mesh(glb *file, cJSON *node, const scene *world, const shot *frame);

#endif
