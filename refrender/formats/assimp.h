// assimp, which reads the model formats. It is loaded on first use, because linking it would
// triple the time that every command takes to start.
#ifndef FORMATS_ASSIMP_H
#define FORMATS_ASSIMP_H

#include "support/failure.h"

#include <assimp/scene.h>

typedef struct model_bytes {
    char *data; // release it with free()
    size_t size;
} model_bytes;

// Reads `bytes` in the format that `extension` names, with none of assimp's later steps: its
// validation refuses Minetest Game's own character.b3d. So the caller checks each index. Besides
// `bytes`, assimp can open only plain files that lie directly in `folder`.
const struct aiScene *assimp_import(const model_bytes *bytes, const char *extension,
                                    const char *folder, failure *why);

void assimp_release(const struct aiScene *scene);

// Empty if it has none.
struct aiString assimp_material_name(const struct aiMaterial *material);

#endif
