// What a model's bytes need before assimp reads them. Luanti decides which of a node's tiles a face
// shows by things that assimp does not report, so each tile is rewritten as a material.
#ifndef ASSETS_MODEL_PREPARE_H
#define ASSETS_MODEL_PREPARE_H

#include "assets/assimp.h"

// The name of a material that shows a given tile. A mesh with any other shows the tile of its own
// number.
#define TILE_MATERIAL "skink:tile:%u"

// An OBJ's tiles follow its groups; its materials and objects alone start none.
bool prepare_obj(model_bytes *file, failure *why);

// Only checks the sizes of the chunks, which assimp would allocate unchecked.
bool prepare_b3d(model_bytes *file, failure *why);

// A glTF's tiles follow its `textures`, which Luanti's models keep without their images.
bool prepare_gltf(model_bytes *file, failure *why);
bool prepare_glb(model_bytes *file, failure *why);

#endif
