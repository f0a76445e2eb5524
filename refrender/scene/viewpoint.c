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

// Each is a better thing to look at than the one before.
typedef enum ground_kind {
    GROUND_NONE,
    GROUND_PLACEHOLDER,
    GROUND_IN_SHADE,
    GROUND_IN_SUN,
} ground_kind;

typedef struct ground {
    ground_kind kind;
    grid_point node;
} ground;

static ground_kind kind_of_ground(const node_dump *game, const char *name) {
    const skink_node *node = node_dump_find(game, name);
    if (node) {
        return node->drawtype == SKINK_DRAW_AIRLIKE ? GROUND_NONE : GROUND_IN_SHADE;
    }
    return strcmp(name, "air") == 0 || strcmp(name, "ignore") == 0 ? GROUND_NONE
                                                                   : GROUND_PLACEHOLDER;
}

// Keeps the first node of a level box that is better than `found`, and tells if the sun is there.
static bool search_level(const name_table *names, const node_dump *game, const skink_voxel *voxels,
                         grid_box level, ground *found) {
    bool has_sun = false;
    int32_t last_content = -1;
    FOR_EACH_POINT (node, level) {
        skink_voxel voxel = voxels[voxel_index(node)];
        has_sun |= (voxel.param1 & DAY_LIGHT_MASK) == SKINK_SUN_LEVEL;
        if (voxel.content != last_content) {
            ground_kind kind = kind_of_ground(game, names->names.items[voxel.content]);
            *found = kind > found->kind ? (ground){kind, node} : *found;
            last_content = voxel.content;
        }
    }
    return has_sun;
}

// The highest visible node in a column that lies within one column of blocks.
static bool find_ground(const block_source *source, const node_dump *game, grid_box column,
                        ground *found, failure *why) {
    *found = (ground){GROUND_NONE};
    block_list blocks = {0};
    bool ok = source->list(source->owner, column, &blocks, why);
    bool is_sunlit = false;
    for (size_t i = blocks.count; ok && found->kind == GROUND_NONE && i > 0; i--) {
        skink_voxel voxels[SKINK_BLOCK_VOXELS];
        ok = source->read(source->owner, blocks.items[i - 1], voxels, why);
        grid_box part = box_overlap(column, nodes_of_block(blocks.items[i - 1]));
        for (int32_t y = part.max.y; ok && found->kind == GROUND_NONE && y >= part.min.y; y--) {
            grid_box level = {{part.min.x, y, part.min.z}, {part.max.x, y, part.max.z}};
            bool has_sun = search_level(source->names, game, voxels, level, found);
            if (found->kind == GROUND_IN_SHADE && (is_sunlit || has_sun)) {
                found->kind = GROUND_IN_SUN;
            }
            is_sunlit = has_sun;
        }
    }
    free(blocks.items);
    return ok;
}

// From the top of `within` to its bottom.
static grid_box column_through(grid_box nodes, grid_box within) {
    nodes.min.y = within.min.y;
    nodes.max.y = within.max.y;
    return nodes;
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
    ground best = {GROUND_NONE};
    if (ok) {
        best.node = nodes_of_block(columns.items[columns.count / 2]).min;
        keep_central_columns(&columns);
    }
    size_t tried = columns.count < MOST_COLUMNS_TRIED ? columns.count : MOST_COLUMNS_TRIED;
    for (size_t i = 0; ok && i < tried && best.kind < GROUND_IN_SUN; i++) {
        grid_box column = column_through(nodes_of_block(columns.items[i]), nodes);
        ground found;
        ok = find_ground(source, game, column, &found, why);
        best = found.kind > best.kind ? found : best;
    }
    *target = (vector){best.node.x, best.node.y, best.node.z};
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
        if (!find_ground(source, game, column_through((grid_box){under, under}, whole_map), &found,
                         why)) {
            return false;
        }
        if (found.kind != GROUND_NONE) {
            rise = fmax(rise, (found.node.y + CLEARANCE - target.y) / along);
        }
    }
    rise = fmin(rise, MOST_RISE);
    *eye = plus(target, scaled(plus(eye_bearing, (vector){0, rise, 0}), distance));
    *eye = (vector){ceil(eye->x), ceil(eye->y), floor(eye->z)}; // easy to type again
    return true;
}
