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
} batch_table;

skink_status skink_batches_create(const skink_host *host, const skink_content *content,
                                  batch_table *batches, skink_error *error);
void skink_batches_free(const skink_host *host, batch_table *batches);

// Adds the draft's lights to the mesh, and a surface for each new material. After it nothing can
// fail. A failure leaves what the mesh holds as it was.
skink_status skink_batches_open(batch_table *batches, const draft *block, skink_mesh *mesh);

// Makes room for that many more surfaces, which are empty.
bool skink_mesh_reserve(const skink_host *host, skink_mesh *mesh, size_t more, skink_error *error);

// Puts the surfaces in the order in which they are drawn.
void skink_mesh_sort(const skink_content *content, skink_mesh *mesh);

#endif
