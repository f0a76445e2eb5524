#include "scene/viewpoint.h"

#include <skink/light.h>
#include <stdlib.h>
#include <string.h>

static const vector eye_bearing = {0.6, 0, -0.8}; // the morning sun is behind it

#define FARTHEST_EYE 56.0 // nodes, over the ground
#define LEAST_RISE 0.55   // of the line of sight, in nodes up to a node along
#define MOST_RISE 1.5
#define CLEARANCE 4.0 // nodes

enum {
    MOST_COLUMNS_TRIED = 256,
    DAY_LIGHT_MASK = 0xF,
    SIGHT_STEPS = 8,
};

typedef struct ground {
    bool exists;
    bool is_sunlit;
    int32_t y;
} ground;

static bool is_visible(const node_dump *game, const char *name) {
    const skink_node *node = node_dump_find(game, name);
    return node ? node->drawtype != SKINK_DRAW_AIRLIKE
                : strcmp(name, "air") != 0 && strcmp(name, "ignore") != 0;
}

// The highest visible node of a column, which is a box one node across.
static bool find_ground(const block_source *source, const node_dump *game, grid_box column,
                        ground *found, failure *why) {
    *found = (ground){0};
    block_list blocks = {0};
    bool ok = source->list(source->owner, column, &blocks, why);
    for (size_t i = blocks.count; ok && !found->exists && i > 0; i--) {
        skink_voxel voxels[SKINK_BLOCK_VOXELS];
        ok = source->read(source->owner, blocks.items[i - 1], voxels, why);
        grid_box part = box_overlap(column, nodes_of_block(blocks.items[i - 1]));
        for (grid_point node = part.max; ok && !found->exists && node.y >= part.min.y; node.y--) {
            skink_voxel voxel = voxels[voxel_index(node)];
            found->exists = is_visible(game, source->names->names.items[voxel.content]);
            found->y = node.y;
            if (!found->exists) {
                found->is_sunlit = (voxel.param1 & DAY_LIGHT_MASK) == SKINK_SUN_LEVEL;
            }
        }
    }
    free(blocks.items);
    return ok;
}

static grid_box column_through(grid_box nodes, int32_t x, int32_t z) {
    return (grid_box){{x, nodes.min.y, z}, {x, nodes.max.y, z}};
}

static int by_value(const void *a, const void *b) {
    return (*(const int32_t *)a > *(const int32_t *)b) -
           (*(const int32_t *)a < *(const int32_t *)b);
}

// Unlike the middle of the bounds, it ignores one player's long walk.
static grid_point median_column(const block_list *blocks) {
    int32_t *xs = allocate(blocks->count, sizeof *xs);
    for (size_t i = 0; i < blocks->count; i++) {
        xs[i] = blocks->items[i].x;
    }
    qsort(xs, blocks->count, sizeof *xs, by_value);
    grid_point median = {xs[blocks->count / 2], 0, blocks->items[blocks->count / 2].z};
    free(xs);
    return median;
}

static int64_t distance_squared(const grid_point *a, const grid_point *b) {
    return (int64_t)(a->x - b->x) * (a->x - b->x) + (int64_t)(a->z - b->z) * (a->z - b->z);
}

static int nearer_first(const void *a, const void *b, void *middle) {
    int64_t difference = distance_squared(a, middle) - distance_squared(b, middle);
    return difference != 0 ? (difference > 0 ? 1 : -1) : compare_grid_points(a, b);
}

// Leaves one block of each column, the most central first.
static void keep_central_columns(block_list *blocks) {
    grid_point middle = median_column(blocks);
    for (size_t i = 0; i < blocks->count; i++) {
        blocks->items[i].y = 0;
    }
    sort_without_repeats(blocks);
    qsort_r(blocks->items, blocks->count, sizeof *blocks->items, nearer_first, &middle);
}

bool choose_target(const block_source *source, const node_dump *game, grid_box nodes,
                   vector *target, failure *why) {
    block_list columns = {0};
    bool ok = source->list(source->owner, nodes, &columns, why) &&
              (columns.count > 0 || FAIL(why, "no part of the map is stored within reach"));
    if (ok) {
        keep_central_columns(&columns);
        grid_box block = nodes_of_block(columns.items[0]);
        *target =
            (vector){block.min.x + SKINK_BLOCK_SIDE / 2.0, 0, block.min.z + SKINK_BLOCK_SIDE / 2.0};
    }
    ground best = {0};
    for (size_t i = 0; ok && i < columns.count && i < MOST_COLUMNS_TRIED && !best.is_sunlit; i++) {
        grid_point corner = nodes_of_block(columns.items[i]).min;
        int32_t x = corner.x + SKINK_BLOCK_SIDE / 2;
        int32_t z = corner.z + SKINK_BLOCK_SIDE / 2;
        ground found;
        ok = find_ground(source, game, column_through(nodes, x, z), &found, why);
        if (found.exists && (found.is_sunlit || !best.exists)) {
            best = found;
            *target = (vector){x, found.y, z};
        }
    }
    free(columns.items);
    return ok;
}

bool choose_eye(const block_source *source, const node_dump *game, vector target, double range,
                vector *eye, failure *why) {
    double distance = fmin(FARTHEST_EYE, range / 4);
    double rise = LEAST_RISE;
    // Only the half nearer the eye: to clear a tree beside the target, it would look straight down.
    for (int step = 0; step <= SIGHT_STEPS; step++) {
        double along = distance * (1 - 0.5 * step / SIGHT_STEPS);
        grid_point under = nearest_node(plus(target, scaled(eye_bearing, along)));
        ground found;
        if (!find_ground(source, game, column_through(whole_map, under.x, under.z), &found, why)) {
            return false;
        }
        rise = fmax(rise, found.exists ? (found.y + CLEARANCE - target.y) / along : 0);
    }
    rise = fmin(rise, MOST_RISE);
    *eye = plus(target, scaled(plus(eye_bearing, (vector){0, rise, 0}), distance));
    *eye = (vector){ceil(eye->x), ceil(eye->y), floor(eye->z)}; // easy to type again
    return true;
}
