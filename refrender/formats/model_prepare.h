// What a model's bytes need before assimp reads them. Luanti decides which of a node's tiles a face
// shows by things that assimp does not report, so each tile is rewritten as a material.
#ifndef FORMATS_MODEL_PREPARE_H
#define FORMATS_MODEL_PREPARE_H

#include "formats/assimp.h"

// The name of a material that shows a given tile. A mesh with any other shows the tile of its own
// number.
#define TILE_MATERIAL "skink:tile:%u"

// The name of a glTF node whose mesh has a skin. No other node has a name.
#define SKINNED_NODE "skink:skinned"

enum {
    MAX_MODEL_MIB = 16,
    MAX_MODEL_VERTICES = 1 << 20,
    MAX_MODEL_TRIANGLES = 1 << 21,
    MAX_MODEL_PARTS = 1 << 14, // assimp's time grows with their square
    MAX_MODEL_DEPTH = 256,     // and its stack with this
};

#define TOO_DEEP "past the limit of %d levels of nodes for a model"

bool check_model_parts(size_t count, failure *why);
bool check_model_size(double vertices, double triangles, failure *why);

void replace_model_bytes(model_bytes *file, model_bytes with);

// Each of these refuses a file that would have assimp pass the limits.

// An OBJ's tiles follow its groups; its materials and objects alone start none.
bool prepare_obj(model_bytes *file, failure *why);

// Changes nothing.
bool prepare_b3d(model_bytes *file, failure *why);

// A glTF's tiles follow its `textures`, which Luanti's models keep without their images.
bool prepare_gltf(model_bytes *file, failure *why);
bool prepare_glb(model_bytes *file, failure *why);

#endif
