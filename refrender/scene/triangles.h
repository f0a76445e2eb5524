// A scene's triangles in drawing order. A triangle's place in this list is its id.
#ifndef SCENE_TRIANGLES_H
#define SCENE_TRIANGLES_H

#include "scene/scene.h"

typedef struct scene_triangle {
    const scene_surface *surface;
    const uint32_t *indices; // three, into the surface's arrays
    uint32_t first_vertex;   // of the surface, among all the scene's vertices
    uint32_t flags;          // its layer and its TRIANGLE_* flags
} scene_triangle;

typedef LIST(scene_triangle) triangle_list;

// Leaves out triangles that have no area. The list points into the scene.
triangle_list list_triangles(const scene *world);

static inline vector triangle_corner(const scene_triangle *triangle, int corner) {
    return vector_from_floats(&triangle->surface->mesh.positions[3 * triangle->indices[corner]]);
}

// Towards the front, and twice the area long.
static inline vector triangle_normal(const scene_triangle *triangle) {
    vector first = triangle_corner(triangle, 0);
    return cross(minus(triangle_corner(triangle, 2), first),
                 minus(triangle_corner(triangle, 1), first));
}

enum {
    RUN_TRIANGLES = 1 << 14 // that one thread takes at a time
};

// At least one.
static inline size_t triangle_runs(const triangle_list *triangles) {
    return triangles->count / RUN_TRIANGLES + 1;
}

#endif
