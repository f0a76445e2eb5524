// A surface's storage.
#ifndef SKINK_MESH_SURFACE_H
#define SKINK_MESH_SURFACE_H

#include "skink/mesh.h"

// Makes room for that many more vertices and indices. A failure leaves the surface as it was.
skink_status skink_surface_reserve(const skink_host *host, skink_surface *surface,
                                   uint32_t more_vertices, uint32_t more_indices,
                                   skink_error *error);

// The same, with room for CUSTOM1.
skink_status skink_surface_reserve_displaced(const skink_host *host, skink_surface *surface,
                                             uint32_t more_vertices, uint32_t more_indices,
                                             skink_error *error);

// Gives CUSTOM1 to a surface that has room for it. It is zero in every vertex that does not set it.
void skink_surface_displace(skink_surface *surface);

// Adds that many of another surface's vertices, for which there is room.
void skink_surface_copy_vertices(const skink_surface *from, size_t first, size_t count,
                                 skink_surface *to);

uint64_t skink_surface_bytes(const skink_surface *surface);

#endif
