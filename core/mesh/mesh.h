// A mesh's lists. Its surfaces past their count, up to their capacity, are empty and keep their
// memory for later.
#ifndef SKINK_MESH_MESH_H
#define SKINK_MESH_MESH_H

#include "skink/near.h"

// Makes room for that many more surfaces, so that adding those moves none that is in use.
bool skink_mesh_reserve(const skink_host *host, skink_mesh *mesh, size_t more, skink_error *error);

// Adds an empty one if the material has none. NULL if memory runs out.
skink_surface *skink_mesh_surface(const skink_host *host, skink_mesh *mesh,
                                  const skink_material *material, skink_error *error);

// A failure leaves the mesh as it was.
bool skink_mesh_add_lights(const skink_host *host, skink_mesh *mesh,
                           const skink_light_source *lights, size_t count, skink_error *error);

// Puts the surfaces in the order in which they are drawn.
void skink_mesh_sort(skink_mesh *mesh);

// Of its vertices and indices.
uint64_t skink_mesh_bytes(const skink_mesh *mesh);

#endif
