// Whole-number positions and boxes on Luanti's axes, in nodes or in mapblocks.
#ifndef SUPPORT_GRID_H
#define SUPPORT_GRID_H

#include "support/memory.h"
#include "support/vector.h"

#include <skink/voxel.h>
#include <string.h>

enum {
    GRID_MIN_NODE = -32768, // a node's coordinates are 16-bit
    GRID_MAX_NODE = 32767,
    BLOCK_DIAGONAL = 28, // nodes, rounded up
    UNITS_PER_NODE = 10, // in which the engine gives positions and models
};

typedef struct grid_point {
    int32_t x, y, z;
} grid_point;

// Both corners are inside.
typedef struct grid_box {
    grid_point min, max;
} grid_box;

// Every node that a map can hold.
extern const grid_box whole_map;

// The smallest box that holds both.
grid_box box_between(grid_point a, grid_point b);
grid_box box_union(grid_box a, grid_box b);

// Empty, with a volume of zero, where they do not meet.
grid_box box_overlap(grid_box a, grid_box b);

grid_box box_grown(grid_box box, int32_t margin);
bool box_holds(grid_box box, grid_point point);
uint64_t box_volume(grid_box box);

// To the nearest point of the nodes' cubes: 0 inside them.
double distance_to_box(vector point, grid_box nodes);

grid_point nearest_node(vector point);
grid_point block_of_node(grid_point node);
grid_box blocks_of_nodes(grid_box nodes);
grid_box nodes_of_block(grid_point block);

// Where a node lies among its block's voxels.
size_t voxel_index(grid_point node);

static inline uint32_t word_of_voxel(skink_voxel voxel) {
    uint32_t word = 0;
    memcpy(&word, &voxel, sizeof word);
    return word;
}

// By words, since GCC does not vectorise the assignment of a struct.
static inline void fill_voxels(skink_voxel *voxels, size_t count, skink_voxel all) {
    uint32_t word = word_of_voxel(all);
    for (size_t i = 0; i < count; i++) {
        memcpy(&voxels[i], &word, sizeof word);
    }
}

// For qsort() and bsearch(): by z, then y, then x.
int compare_grid_points(const void *a, const void *b);

typedef LIST(grid_point) block_list;

// Into the order of compare_grid_points().
void sort_without_repeats(block_list *blocks);

// The smallest box of nodes that holds the blocks, of which there is at least one.
grid_box nodes_of_blocks(const block_list *blocks);

// Runs the statement that follows for each point of the box, in the order of a block's voxels.
#define FOR_EACH_POINT(point, box)                                                                 \
    for (grid_point point = (box).min; (point).z <= (box).max.z; (point).z++)                      \
        for ((point).y = (box).min.y; (point).y <= (box).max.y; (point).y++)                       \
            for ((point).x = (box).min.x; (point).x <= (box).max.x; (point).x++)

#endif
