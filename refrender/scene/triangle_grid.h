// The grid that traced rays walk in a scene of nodes, where it is several times quicker than a BVH.
//
// Its words are the cells, by x, then z, then y, and then their lists of faces. A face is a
// triangle, or two that make a parallelogram. One that lies between two cells belongs to the cell
// behind it, so the air round a surface is empty.
//
// An empty cell has GRID_SKIP_BITS for each octant of directions: the side of the largest empty
// cube that starts there. Past GRID_PLAIN_SKIPS, each step doubles it. Any other cell has 0 in the
// lowest of those, and the address of its list above that.
//
// A list is in groups: the faces on each side of the cell (low x, high x, low y...), and then the
// rest. A ray need try only the two sides that it crosses. The list's first word has
// GRID_OFFSET_BITS for each group: how far on it starts, or 0 if it is empty.
#ifndef SCENE_TRIANGLE_GRID_H
#define SCENE_TRIANGLE_GRID_H

#include "scene/shader_types.h"
#include "scene/triangles.h"

typedef struct triangle_grid {
    Grid shape;
    uint32_t *words; // NULL where a BVH would be quicker. Release them with free().
    size_t word_count;
} triangle_grid;

// `first_word` is where in their buffer the words will start.
triangle_grid build_triangle_grid(const triangle_list *triangles, size_t first_word);

#endif
