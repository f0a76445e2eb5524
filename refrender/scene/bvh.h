// The bounding-volume hierarchy that shadow rays walk.
//
// Nodes lie in depth-first order, so a ray needs no stack: it goes on to the next node if it
// crosses this one's box, and otherwise to `skip`. A leaf holds a triangle, or two that make a
// quad.
#ifndef SCENE_BVH_H
#define SCENE_BVH_H

#include "scene/shader_types.h"
#include "scene/triangles.h"

typedef struct tree_node {
    vec3 low;
    uint32_t skip;
    vec3 high;
    uint32_t leaf; // the texel at which its triangles start; 0 for a branch
} tree_node;

typedef struct tree_triangle {
    vec3 first;
    uint32_t id;
    vec3 second;
    uint32_t flags;
    vec3 third;
    uint32_t shares_leaf; // with the next triangle
} tree_triangle;

// The first of a list's triangles, and then the unseen ones.
typedef struct shadow_casters {
    const triangle_list *triangles;
    const unseen_list *unseen;
    // For each listed triangle, a number that takes its layer's place in `flags`. NULL gives 0.
    const uint8_t *owners;
    uint32_t listed_count;
    uint32_t count;
} shadow_casters;

shadow_casters find_shadow_casters(const triangle_list *triangles, const unseen_list *unseen,
                                   const uint8_t *owners);

typedef struct tree_size {
    uint32_t nodes; // at least 1
    size_t bytes;
} tree_size;

tree_size measure_shadow_tree(const shadow_casters *casters);

// Writes the nodes, then their triangles.
void write_shadow_tree(const shadow_casters *casters, tree_size size, void *bytes);

#endif
