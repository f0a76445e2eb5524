#include "formats/model_builder.h"
#include "support/files.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef bool model_reader(char *bytes, size_t size, model_builder *built, failure *why);

static model_reader *reader_for(const char *path) {
    static const struct {
        const char *extension;
        model_reader *read;
    } formats[] = {{".obj", read_obj},
                   {".b3d", read_b3d},
                   {".x", read_directx},
                   {".gltf", read_gltf},
                   {".glb", read_glb}};
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < COUNT_OF(formats); i++) {
        if (strcasecmp(extension, formats[i].extension) == 0) {
            return formats[i].read;
        }
    }
    return NULL;
}

bool model_read_file(const char *path, model_use use, skink_model *model, arena *memory,
                     failure *why) {
    *model = (skink_model){0};
    model_reader *read = reader_for(path);
    if (!read) {
        return FAIL(why, "%s: not an OBJ, B3D, X or glTF model", path);
    }
    size_t size = 0;
    char *bytes = read_file(path, &size, why);
    if (!bytes) {
        return false;
    }
    model_builder built = {.use = use, .path = path};
    bool ok = (size <= (size_t)MAX_MODEL_MIB << 20 ||
               FAIL(why, "past the limit of %d MiB for a model", MAX_MODEL_MIB)) &&
              read(bytes, size, &built, why) && finish_model(&built, model, memory, why);
    model_builder_free(&built);
    free(bytes);
    return ok || FAIL_WITHIN(why, "%s", path);
}
