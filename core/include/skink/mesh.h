// Surfaces: triangles in the one vertex layout that every mesher writes and every shader reads.
//
// Ownership: triangles are read only during the call. A surface is the caller's, to free with the
//   host that filled it, unless it is part of a mesh.
// Threads: one at a time may add to a surface, which can move its arrays. Otherwise any number may
//   read it.
// Errors: bad indices or a vertex that is not finite are INPUT, and too many for one surface LIMIT.
#ifndef SKINK_MESH_H
#define SKINK_MESH_H

#include "skink/base.h"

#ifdef __cplusplus
extern "C" {
#endif

// The bytes of CUSTOM0.
enum {
    SKINK_LIGHT_BLOCK,
    SKINK_LIGHT_SKY,
    SKINK_LIGHT_OCCLUSION, // 255 is open
    SKINK_LIGHT_FRESHNESS, // 255 is live
};

// The bits of UV2.x on a Nether portal: the edges of a face's node that meet its frame. U is the
// mesh's X, or its Z on a face that looks along X. V is its Y, or its Z on a level face.
enum {
    SKINK_CONTACT_POSITIVE_U = 1,
    SKINK_CONTACT_NEGATIVE_U = 2,
    SKINK_CONTACT_POSITIVE_V = 4,
    SKINK_CONTACT_NEGATIVE_V = 8,
};

// One array an attribute, each with the given number of values a vertex, ready to hand to a
// graphics API. Zeroed, it is empty. The arrays belong to the surface.
typedef struct skink_surface {
    float *positions;  // 3, in nodes
    float *normals;    // 3
    float *tangents;   // 4: towards +U; w * cross(normal, tangent) points to the image's top
    float *uvs;        // 2: V runs down the image. On near lava, velocity in nodes a second
    float *uv2s;       // 2: layer, or see SKINK_CONTACT_*; block ID
    uint8_t *colors;   // 4: tint in sRGB, never light. On near lava, alpha is the crust's coverage
    uint8_t *custom0;  // 4: see SKINK_LIGHT_*
    float *custom1;    // 3: displacement direction. NULL except on near lava
    uint8_t *custom2;  // 4: corner occlusion, block and sky level, 255 where exact
    uint32_t *indices; // three a triangle
    uint32_t vertex_count;
    uint32_t index_count;
    uint32_t vertex_capacity;
    uint32_t index_capacity;
} skink_surface;

// The space that a surface is written in. The default is Godot's: right-handed, which is Luanti's
// with z mirrored, and clockwise from the front.
typedef struct skink_mesh_space {
    int32_t origin[3];      // in Luanti's axes; positions are relative to it, so zero is absolute
    bool left_handed;       // keeps Luanti's axes
    bool counter_clockwise; // seen from the front
} skink_mesh_space;

// A vertex in Luanti's axes.
typedef struct skink_vertex {
    double position[3];
    float normal[3]; // all zero takes the mean of the triangles that share the vertex
    float uv[2];
    uint8_t color[4];
    uint8_t custom0[4];
    uint8_t custom2[4];
} skink_vertex;

// Triangles that show one layer, wound clockwise from the front as Luanti winds them.
typedef struct skink_triangles {
    const skink_vertex *vertices;
    const uint32_t *indices;
    uint32_t vertex_count;
    uint32_t index_count;
    uint32_t layer;
    uint32_t block_id;
} skink_triangles;

// Adds the triangles, with tangents taken from their UVs.
SKINK_API skink_status skink_surface_add(const skink_host *host, const skink_mesh_space *space,
                                         const skink_triangles *triangles, skink_surface *surface,
                                         skink_error *error);

// Makes a surface, with no room to spare, of the triangles whose entry in `keeps` is set.
SKINK_API skink_status skink_surface_select(const skink_host *host, const skink_surface *surface,
                                            const bool *keeps, skink_surface *part,
                                            skink_error *error);

SKINK_API void skink_surface_free(const skink_host *host, skink_surface *surface);

#ifdef __cplusplus
}
#endif
#endif
