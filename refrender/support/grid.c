#include "support/grid.h"

#include <stdlib.h>
#include <sys/param.h>

const grid_box whole_map = {{GRID_MIN_NODE, GRID_MIN_NODE, GRID_MIN_NODE},
                            {GRID_MAX_NODE, GRID_MAX_NODE, GRID_MAX_NODE}};

static grid_point lower(grid_point a, grid_point b) {
    return (grid_point){MIN(a.x, b.x), MIN(a.y, b.y), MIN(a.z, b.z)};
}

static grid_point upper(grid_point a, grid_point b) {
    return (grid_point){MAX(a.x, b.x), MAX(a.y, b.y), MAX(a.z, b.z)};
}

static grid_point shifted(grid_point point, int32_t by) {
    return (grid_point){point.x + by, point.y + by, point.z + by};
}

grid_box box_between(grid_point a, grid_point b) {
    return (grid_box){lower(a, b), upper(a, b)};
}

grid_box box_union(grid_box a, grid_box b) {
    return (grid_box){lower(a.min, b.min), upper(a.max, b.max)};
}

grid_box box_overlap(grid_box a, grid_box b) {
    return (grid_box){upper(a.min, b.min), lower(a.max, b.max)};
}

grid_box box_grown(grid_box box, int32_t margin) {
    return (grid_box){shifted(box.min, -margin), shifted(box.max, margin)};
}

bool box_holds(grid_box box, grid_point point) {
    return point.x >= box.min.x && point.y >= box.min.y && point.z >= box.min.z &&
           point.x <= box.max.x && point.y <= box.max.y && point.z <= box.max.z;
}

static uint64_t span(int32_t min, int32_t max) {
    return max < min ? 0 : (uint64_t)((int64_t)max - min) + 1;
}

uint64_t box_volume(grid_box box) {
    return span(box.min.x, box.max.x) * span(box.min.y, box.max.y) * span(box.min.z, box.max.z);
}

static int32_t within_block(int32_t node) {
    return (int32_t)((uint32_t)node % SKINK_BLOCK_SIDE);
}

static int32_t block_coordinate(int32_t node) {
    return (node - within_block(node)) / SKINK_BLOCK_SIDE;
}

static double distance_outside(double at, int32_t min, int32_t max) {
    return fmax(0, fmax(min - 0.5 - at, at - max - 0.5));
}

double distance_to_box(vector point, grid_box nodes) {
    return length((vector){distance_outside(point.x, nodes.min.x, nodes.max.x),
                           distance_outside(point.y, nodes.min.y, nodes.max.y),
                           distance_outside(point.z, nodes.min.z, nodes.max.z)});
}

grid_point nearest_node(vector point) {
    return (grid_point){(int32_t)floor(point.x + 0.5), (int32_t)floor(point.y + 0.5),
                        (int32_t)floor(point.z + 0.5)};
}

grid_point block_of_node(grid_point node) {
    return (grid_point){block_coordinate(node.x), block_coordinate(node.y),
                        block_coordinate(node.z)};
}

grid_box blocks_of_nodes(grid_box nodes) {
    return (grid_box){block_of_node(nodes.min), block_of_node(nodes.max)};
}

grid_box nodes_of_block(grid_point block) {
    grid_point first = {block.x * SKINK_BLOCK_SIDE, block.y * SKINK_BLOCK_SIDE,
                        block.z * SKINK_BLOCK_SIDE};
    return (grid_box){first, shifted(first, SKINK_BLOCK_SIDE - 1)};
}

size_t voxel_index(grid_point node) {
    size_t row = (size_t)within_block(node.z) * SKINK_BLOCK_SIDE + (size_t)within_block(node.y);
    return row * SKINK_BLOCK_SIDE + (size_t)within_block(node.x);
}

static int compare(int32_t a, int32_t b) {
    return (a > b) - (a < b);
}

int compare_grid_points(const void *a, const void *b) {
    const grid_point *p = a;
    const grid_point *q = b;
    return p->z != q->z   ? compare(p->z, q->z)
           : p->y != q->y ? compare(p->y, q->y)
                          : compare(p->x, q->x);
}

void sort_without_repeats(block_list *blocks) {
    if (blocks->count == 0) {
        return;
    }
    qsort(blocks->items, blocks->count, sizeof *blocks->items, compare_grid_points);
    size_t kept = 1;
    for (size_t i = 1; i < blocks->count; i++) {
        if (compare_grid_points(&blocks->items[i], &blocks->items[kept - 1]) != 0) {
            blocks->items[kept++] = blocks->items[i];
        }
    }
    blocks->count = kept;
}

grid_box nodes_of_blocks(const block_list *blocks) {
    grid_box nodes = nodes_of_block(blocks->items[0]);
    for (size_t i = 1; i < blocks->count; i++) {
        nodes = box_union(nodes, nodes_of_block(blocks->items[i]));
    }
    return nodes;
}
