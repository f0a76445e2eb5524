// The bounding-volume hierarchy that shadow rays walk.
//
// Nodes lie in depth-first order, so a ray needs no stack: it goes on to the next node if it
// crosses this one's box, and otherwise past its subtree. A leaf holds a triangle, or two that make
// a quad.
#ifndef SCENE_BVH_H
#define SCENE_BVH_H

#include "scene/shader_types.h"
#include "scene/triangles.h"

// In the steps of its Tree, so that a node is one texel.
typedef struct tree_span {
    uint16_t low;
    uint16_t high;
} tree_span;

typedef struct tree_node {
    tree_span spans[3];
    uint32_t next; // the node after its subtree, or TREE_LEAF and the texel of its triangles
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
    bool spends_unseen; // their memory goes back as the tree takes them in
} shadow_casters;

shadow_casters find_shadow_casters(const triangle_list *triangles, const unseen_list *unseen,
                                   const uint8_t *owners);

typedef struct tree_plan {
    Tree shape;
    size_t bytes;
} tree_plan;

tree_plan plan_shadow_tree(const shadow_casters *casters);

// Writes the nodes, then their triangles. A ray along `to_light` meets the nearer ones first.
void write_shadow_tree(const shadow_casters *casters, const tree_plan *plan, vector to_light,
                       void *bytes);

#endif
