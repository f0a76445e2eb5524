// The near mesher: a mapblock and its neighbours in, lit surfaces by material out.
//
// Ownership: the map is read only during the call. A mesh is the caller's, to free with its
//   mesher's host, and may outlive the mesher and the content.
// Threads: a mesher, or a mesh that is being filled, serves one at a time. Any number may share the
//   content and the map.
// Errors: incomplete content or another count of rays than the tracer has is ARGUMENT, and too many
//   vertices for one surface LIMIT. No voxel is an error.
#ifndef SKINK_NEAR_H
#define SKINK_NEAR_H

#include "skink/content.h"
#include "skink/mesh.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct skink_material_surface {
    skink_material material;
    skink_surface surface;
} skink_material_surface;

// A node that gives light and is not buried: it shows a face, or is airlike.
typedef struct skink_light_source {
    int32_t position[3]; // absolute, in Luanti's axes, whatever the mesh's space
    uint16_t content;
    uint8_t level;
} skink_light_source;

// One block or several. Zeroed, it is empty. The arrays belong to the mesh and not to its mesher,
// so assigning the struct hands them over, to another thread too. A call that replaces a mesh uses
// its memory again, so start each from zero.
typedef struct skink_mesh {
    // One for each material in use, in an order to draw them in: by route, with overlays last.
    skink_material_surface *surfaces;
    size_t surface_count;
    skink_light_source *lights;
    size_t light_count;
    size_t surface_capacity;
    size_t light_capacity;
    // No node outside this had a part in the mesh. Make it again when one inside changes, be it
    // only in light, or stops being unknown; and a far mesh, when one's block changes its tier.
    skink_node_range reach;
} skink_mesh;

// Adds a copy of `part`, which is in the same space, so that a host can gather a region.
SKINK_API skink_status skink_mesh_add(const skink_host *host, const skink_mesh *part,
                                      skink_mesh *mesh, skink_error *error);

// Empties the mesh, and keeps its memory.
SKINK_API void skink_mesh_clear(skink_mesh *mesh);

// Leaves the mesh empty. `host` is the one that its mesher was made with.
SKINK_API void skink_mesh_free(const skink_host *host, skink_mesh *mesh);

typedef struct skink_near_options {
    uint32_t occlusion_rays; // as in skink_tracer_options
    bool unlit;              // samples no light, and writes the neutral values
    bool untraced;           // the occlusion is the corner term alone
    // For a host that lights and animates nodes as another engine does. The first three bytes of
    // CUSTOM0 are the x, y and z of the vertex's node within its block, and lava is a plain liquid.
    bool marks_nodes;
} skink_near_options;

// Working memory for one thread. Any number of meshers may share one content.
typedef struct skink_near_mesher skink_near_mesher;

// `content` must be complete, and must outlive the mesher.
SKINK_API skink_status skink_near_mesher_create(const skink_host *host,
                                                const skink_content *content,
                                                const skink_near_options *options,
                                                skink_near_mesher **mesher, skink_error *error);

// `mesher` may be NULL.
SKINK_API void skink_near_mesher_free(skink_near_mesher *mesher);

typedef struct skink_block_options {
    skink_mesh_space space;
    uint8_t freshness; // 0 selects 255, which is live
} skink_block_options;

// Meshes the centre block. As in Luanti, a cube has no face towards unknown map.
SKINK_API skink_status skink_near_mesh(skink_near_mesher *mesher, const skink_neighbourhood *map,
                                       const skink_block_options *options, skink_mesh *mesh,
                                       skink_error *error);

// The same for one node of the centre block, at an absolute position. Its triangles lie exactly on
// the block's, and their UVs span the node whatever its tiles do. Draw those that are no overlay
// with a frame of crack_anylength.png; the block's own mesh stays as it is.
SKINK_API skink_status skink_near_mesh_crack(skink_near_mesher *mesher,
                                             const skink_neighbourhood *map, const int32_t node[3],
                                             const skink_block_options *options, skink_mesh *mesh,
                                             skink_error *error);

#ifdef __cplusplus
}
#endif
#endif
