// A model of any format.
#include "formats/model.h"
#include "fuzz/support.h"

#include <math.h>
#include <string.h>

static bool starts_with(const uint8_t *bytes, size_t size, const char *start) {
    return size >= strlen(start) && memcmp(bytes, start, strlen(start)) == 0;
}

// In a folder that cannot exist, so that a glTF's buffer is never found on the disk.
static const char *path_for(const uint8_t *bytes, size_t size) {
    return starts_with(bytes, size, "BB3D")   ? "/dev/null/model.b3d"
           : starts_with(bytes, size, "glTF") ? "/dev/null/model.glb"
           : starts_with(bytes, size, "xof ") ? "/dev/null/model.x"
           : starts_with(bytes, size, "{")    ? "/dev/null/model.gltf"
                                              : "/dev/null/model.obj";
}

static void check_part(const skink_model_part *part) {
    REQUIRE(part->index_count % 3 == 0);
    for (size_t i = 0; i < part->index_count; i++) {
        REQUIRE(part->indices[i] < part->vertex_count);
        const skink_model_vertex *vertex = &part->vertices[part->indices[i]];
        REQUIRE(isfinite(vertex->position[i % 3]) && isfinite(vertex->normal[i % 3]));
    }
}

bool try_input(const uint8_t *bytes, size_t size) {
    const char *path = serve_as_file(path_for(bytes, size), bytes, size);
    arena memory = {0};
    skink_model model;
    failure why = {0};
    bool ok = model_read_file(path, MODEL_FOR_NODE, &model, &memory, &why) || refused(&why, path);
    for (size_t i = 0; i < model.part_count; i++) {
        check_part(&model.parts[i]);
    }
    arena_free(&memory);
    return ok;
}
