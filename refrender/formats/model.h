// OBJ, B3D, X and glTF models in their rest pose, as Luanti's loaders place them.
#ifndef FORMATS_MODEL_H
#define FORMATS_MODEL_H

#include "support/memory.h"

#include <skink/content.h>

// Ten of a file's units make a node, except where a node shows a model that is no glTF and
// has neither a skin nor keys.
typedef enum model_use {
    MODEL_FOR_NODE,
    MODEL_FOR_ENTITY,
} model_use;

// `memory` owns the model's arrays, even after a failure, which names the file. The parts are in
// the file's order, and several may show one tile.
bool model_read_file(const char *path, model_use use, skink_model *model, arena *memory,
                     failure *why);

#endif
