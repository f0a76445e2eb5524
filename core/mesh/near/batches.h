// Finding each material of a draft its surface in the host's mesh, with room enough.
#ifndef SKINK_MESH_NEAR_BATCHES_H
#define SKINK_MESH_NEAR_BATCHES_H

#include "mesh/near/draft.h"

// What a block adds to one material.
typedef struct batch {
    uint64_t vertices;
    uint64_t indices;
    skink_surface *surface;
} batch;

typedef struct batch_table {
    batch *of_material;
    uint32_t *used; // materials
    size_t used_count;
    bool is_far;
} batch_table;

skink_status skink_batches_create(const skink_host *host, const skink_content *content, bool is_far,
                                  batch_table *batches, skink_error *error);
void skink_batches_free(const skink_host *host, batch_table *batches);

// Adds the draft's lights to the mesh, and a surface for each new material. After it nothing can
// fail. After a failure the mesh is fit only to be cleared.
skink_status skink_batches_open(batch_table *batches, const draft *block, skink_mesh *mesh);

// No far tier waves, and the wave is the last digit of a material's number.
static inline uint32_t material_of(const batch_table *batches, paint with,
                                   const tile_layer *layer) {
    uint32_t number = layer->materials[with.sides];
    return batches->is_far ? number - number % SKINK_WAVE_COUNT : number;
}

#endif
