// A scene's surfaces as one glTF mesh, with a primitive for each layer and style.
#ifndef EXPORT_GLTF_MESH_H
#define EXPORT_GLTF_MESH_H

#include "export/glb.h"
#include "scene/scene.h"

// Gives `node` the mesh, unless there is no triangle.
void add_gltf_mesh(glb *file, cJSON *node, const scene *world, const shot *frame);

#endif
