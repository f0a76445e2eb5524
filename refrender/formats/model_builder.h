// What the readers of the model formats share. Each puts vertices in a pool, and makes parts of
// triangles that name them.
#ifndef FORMATS_MODEL_BUILDER_H
#define FORMATS_MODEL_BUILDER_H

#include "formats/model.h"
#include "formats/placement.h"

enum {
    MAX_MODEL_MIB = 16,
    MAX_MODEL_VERTICES = 1 << 20,
    MAX_MODEL_TRIANGLES = 1 << 21,
    MAX_MODEL_PARTS = 1 << 14,
    MAX_MODEL_DEPTH = 256,
};

typedef struct texture_point {
    double u, v; // V runs down the image
} texture_point;

typedef struct model_point {
    vector position;
    vector normal; // zero if the file has none
    texture_point uv;
} model_point;

typedef struct pooled_vertex {
    skink_model_vertex vertex;
    uint32_t part;  // the last one that took it, counted from 1
    uint32_t place; // in that part
} pooled_vertex;

// Zeroed, it is empty.
typedef struct model_builder {
    LIST(pooled_vertex) pool;
    LIST(skink_model_part) parts; // whose arrays lie one after another in the next two
    LIST(skink_model_vertex) vertices;
    LIST(uint32_t) indices;
    texture_point uv_scale; // of the last part
    bool is_in_tenths;      // of a node, even where a node shows it
    model_use use;
    const char *path;
    arena scratch;
} model_builder;

// `place` takes it to Luanti's axes.
bool add_model_vertex(model_builder *built, const placement *place, model_point point,
                      failure *why);

bool start_model_part(model_builder *built, uint32_t tile, failure *why);

// Its corners are places in the pool, counted from `first`, and go clockwise.
bool add_model_triangle(model_builder *built, size_t first, const uint32_t corners[3],
                        failure *why);

bool check_model_depth(int depth, failure *why);

// Each reads a whole file, which a NUL follows, and may change its bytes.
bool read_obj(char *bytes, size_t size, model_builder *built, failure *why);
bool read_b3d(char *bytes, size_t size, model_builder *built, failure *why);
bool read_directx(char *bytes, size_t size, model_builder *built, failure *why);
bool read_gltf(char *bytes, size_t size, model_builder *built, failure *why);
bool read_glb(char *bytes, size_t size, model_builder *built, failure *why);

// `memory` takes over the model's arrays.
bool finish_model(model_builder *built, skink_model *model, arena *memory, failure *why);
void model_builder_free(model_builder *built);

#endif
