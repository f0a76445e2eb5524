// Texture expressions with the results that Luanti gave for them.
#ifndef TESTS_SUPPORT_TEXTURE_VECTORS_H
#define TESTS_SUPPORT_TEXTURE_VECTORS_H

#include "luanti/media.h"

#include <cjson/cJSON.h>

#define VECTORS_FOLDER SKINK_TESTS_DIR "/data/texture_vectors"

// An array of the objects that data/texture_vectors/README.md describes.
cJSON *read_texture_vectors(void);

media_library *open_vector_media(void);

#endif
