// The tree in which the path tracer picks a lamp or a glowing triangle.
//
// Its nodes lie in depth-first order, in as many slots as there are lights, and the lights follow
// in the same order. Each node has the bounds of its two sides and the number of lights on its
// left, so a light's number says the way to it.
#ifndef SCENE_LIGHT_TREE_H
#define SCENE_LIGHT_TREE_H

#include "scene/lamps.h"
#include "scene/triangles.h"

typedef struct local_light {
    uint32_t triangle; // NO_TRIANGLE for a lamp
    vector points[3];  // a triangle's corners, or a lamp's position three times
    vector light;      // a lamp's, or a triangle's mean emission
    double reach;      // a lamp's
    size_t order;      // settles ties
} local_light;

typedef LIST(local_light) light_list;

void add_lamp_light(light_list *lights, const skink_lamp *source);
void add_triangle_light(light_list *lights, const triangle_list *triangles, uint32_t id,
                        vector emission);

size_t light_tree_bytes(size_t light_count);

// It leaves the lights in the order of their numbers.
void write_light_tree(light_list *lights, void *bytes);

#endif
