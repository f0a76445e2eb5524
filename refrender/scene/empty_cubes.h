// How far a ray may leap from each empty cell of a triangle_grid.
#ifndef SCENE_EMPTY_CUBES_H
#define SCENE_EMPTY_CUBES_H

#include <stdint.h>

// Fills in the cells that are 0. All that lies outside the grid counts as empty.
void mark_empty_cubes(uint32_t *cells, const int size[3]);

#endif
