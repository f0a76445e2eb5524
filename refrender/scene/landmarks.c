#include "scene/landmarks.h"

#include "support/near_miss.h"

#include <skink/light.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_COLUMNS_TRIED = 256,
    DAY_LIGHT_MASK = 0xF,
    BRIGHT_LEVEL = 12,
    DISTRICT_REACH = 512, // nodes, of the part of a map whose middle is taken
    RECENTRINGS = 2,
    FIRST_SEARCH_REACH = 32, // these two, in nodes
    CHOOSY_REACH = 64,
    SPIRE_REACH = 16,  // nodes from its top, at which the ground is
    SPIRE_HEIGHT = 20, // more than so many nodes lower on every side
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

static ground_kind kind_of_ground(const map_probe *map, skink_voxel voxel) {
    return opening_of(map, voxel) <= OPENING_UNKNOWN ? GROUND_NONE
           : probed_kind(map, voxel)                 ? GROUND_IN_SHADE
                                                     : GROUND_PLACEHOLDER;
}

// Keeps the first node of a level box that is better than `found`, and tells if the sun is there.
static bool search_level(const map_probe *map, const skink_voxel *voxels, grid_box level,
                         ground *found) {
    bool has_sun = false;
    int32_t last_content = -1;
    FOR_EACH_POINT (node, level) {
        skink_voxel voxel = voxels[voxel_index(node)];
        has_sun |= (voxel.param1 & DAY_LIGHT_MASK) == SKINK_SUN_LEVEL;
        if (voxel.content != last_content) {
            ground_kind kind = kind_of_ground(map, voxel);
            *found = kind > found->kind ? (ground){kind, node} : *found;
            last_content = voxel.content;
        }
    }
    return has_sun;
}

// The highest visible node in a column that lies within one column of blocks.
static ground search_column(map_probe *map, grid_box column) {
    ground found = {GROUND_NONE};
    block_list blocks = probe_blocks(map, column);
    bool is_sunlit = false;
    for (size_t i = blocks.count; found.kind == GROUND_NONE && i > 0; i--) {
        const skink_voxel *voxels = probe_block(map, blocks.items[i - 1]);
        grid_box part = box_overlap(column, nodes_of_block(blocks.items[i - 1]));
        for (int32_t y = part.max.y; found.kind == GROUND_NONE && y >= part.min.y; y--) {
            grid_box level = {{part.min.x, y, part.min.z}, {part.max.x, y, part.max.z}};
            bool has_sun = search_level(map, voxels, level, &found);
            if (found.kind == GROUND_IN_SHADE && (is_sunlit || has_sun)) {
                found.kind = GROUND_IN_SUN;
            }
            is_sunlit = has_sun;
        }
    }
    free(blocks.items);
    return found;
}

bool find_ground(map_probe *map, grid_point top, grid_point *node) {
    ground found = search_column(map, (grid_box){{top.x, GRID_MIN_NODE, top.z}, top});
    *node = found.node;
    return found.kind != GROUND_NONE;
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
    int64_t steps[] = {a->x - b->x, a->y - b->y, a->z - b->z};
    return steps[0] * steps[0] + steps[1] * steps[1] + steps[2] * steps[2];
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

static block_list blocks_round(map_probe *map, grid_point centre, int32_t reach) {
    return probe_blocks(map,
                        column_through(box_grown((grid_box){centre, centre}, reach), whole_map));
}

static block_list nearest_district(map_probe *map) {
    block_list blocks = {0};
    for (int32_t reach = DISTRICT_REACH; blocks.count == 0 && reach <= -GRID_MIN_NODE; reach *= 2) {
        free(blocks.items);
        blocks = blocks_round(map, (grid_point){0}, reach);
    }
    for (int i = 0; i < RECENTRINGS && blocks.count > 0; i++) {
        block_list nearer =
            blocks_round(map, nodes_of_block(median_column(&blocks)).min, DISTRICT_REACH);
        free(nearer.count > 0 ? blocks.items : nearer.items);
        blocks = nearer.count > 0 ? nearer : blocks;
    }
    return blocks;
}

// The top of a mast or a tower is no ground to look at.
static grid_point foot_of_spire(map_probe *map, grid_point top) {
    static const grid_point sides[] = {{1, 0, 0}, {0, 0, -1}, {-1, 0, 0}, {0, 0, 1}};
    grid_point foot = {.y = INT32_MIN};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        grid_point beside = {top.x + SPIRE_REACH * sides[i].x, top.y,
                             top.z + SPIRE_REACH * sides[i].z};
        foot = find_ground(map, beside, &beside) && beside.y > foot.y ? beside : foot;
    }
    return foot.y != INT32_MIN && foot.y < top.y - SPIRE_HEIGHT ? foot : top;
}

bool find_middle(map_probe *map, grid_box nodes, grid_point *middle) {
    block_list columns = box_volume(nodes) == box_volume(whole_map) ? nearest_district(map)
                                                                    : probe_blocks(map, nodes);
    bool is_stored = columns.count > 0;
    ground best = {GROUND_NONE};
    if (is_stored) {
        best.node = nodes_of_block(columns.items[columns.count / 2]).min;
        keep_central_columns(&columns);
    }
    size_t tried = columns.count < MOST_COLUMNS_TRIED ? columns.count : MOST_COLUMNS_TRIED;
    for (size_t i = 0; i < tried && best.kind < GROUND_IN_SUN; i++) {
        ground found = search_column(map, column_through(nodes_of_block(columns.items[i]), nodes));
        best = found.kind > best.kind ? found : best;
    }
    *middle = best.kind == GROUND_IN_SUN ? foot_of_spire(map, best.node) : best.node;
    free(columns.items);
    return is_stored;
}

// Each is easier to see than the one before.
typedef enum exposure {
    EXPOSED_NOWHERE, // there is no such node
    EXPOSED_NOT,
    EXPOSED_BARELY,
    EXPOSED_TO_AIR,
    EXPOSED_TO_DAY,
} exposure;

typedef struct node_search {
    map_probe *map;
    const char *name;
    grid_point from;
    LIST(bool) is_sought; // by content
    grid_point best;
    exposure best_exposure;
} node_search;

// The map's names grow as it is read.
static bool learn_names(node_search *search) {
    const skink_node *kind = node_dump_find(search->map->game, search->name);
    const name_table *names = search->map->source->names;
    bool has_any = false;
    for (size_t i = 0; i < names->names.count; i++) {
        if (i == search->is_sought.count) {
            const char *name = names->names.items[i];
            LIST_APPEND(&search->is_sought, kind ? node_dump_find(search->map->game, name) == kind
                                                 : strcmp(name, search->name) == 0);
        }
        has_any |= search->is_sought.items[i];
    }
    return has_any;
}

static exposure exposure_of(map_probe *map, grid_point node) {
    static const grid_point steps[] = {{0, 1, 0},  {1, 0, 0}, {0, 0, -1},
                                       {-1, 0, 0}, {0, 0, 1}, {0, -1, 0}};
    exposure best = EXPOSED_NOT;
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        grid_point step = steps[i];
        skink_voxel next =
            probe_voxel(map, (grid_point){node.x + step.x, node.y + step.y, node.z + step.z});
        skink_voxel beyond = probe_voxel(
            map, (grid_point){node.x + 2 * step.x, node.y + 2 * step.y, node.z + 2 * step.z});
        opening beside = opening_of(map, next);
        exposure own = beside == OPENING_NONE || beside == OPENING_UNKNOWN ? EXPOSED_NOT
                       : beside != OPENING_AIR || opening_of(map, beyond) > OPENING_UNKNOWN
                           ? EXPOSED_BARELY
                       : (next.param1 & DAY_LIGHT_MASK) < BRIGHT_LEVEL ? EXPOSED_TO_AIR
                                                                       : EXPOSED_TO_DAY;
        best = own > best ? own : best;
    }
    return best;
}

static void search_block(node_search *search, grid_point block) {
    // Its neighbours take other places in the probe's cache, so this lasts.
    const skink_voxel *voxel = probe_block(search->map, block);
    grid_box nodes = nodes_of_block(block);
    if (!learn_names(search)) {
        return;
    }
    FOR_EACH_POINT (node, nodes) {
        exposure own = search->is_sought.items[voxel++->content] ? exposure_of(search->map, node)
                                                                 : EXPOSED_NOWHERE;
        if (own > search->best_exposure ||
            (own == search->best_exposure && own != EXPOSED_NOWHERE &&
             distance_squared(&node, &search->from) <
                 distance_squared(&search->best, &search->from))) {
            search->best_exposure = own;
            search->best = node;
        }
    }
}

// Among `nodes`, but for the blocks in `done`.
static void search_shell(node_search *search, grid_box nodes, grid_box done) {
    grid_point home = block_of_node(search->from);
    block_list blocks = probe_blocks(search->map, nodes);
    if (blocks.count > 0) {
        qsort_r(blocks.items, blocks.count, sizeof *blocks.items, nearer_first, &home);
    }
    for (size_t i = 0; search->best_exposure < EXPOSED_TO_DAY && i < blocks.count; i++) {
        if (!box_holds(done, blocks.items[i])) {
            search_block(search, blocks.items[i]);
        }
    }
    free(blocks.items);
}

static bool fail_to_find(const node_search *search, failure *why) {
    grid_point at = search->best;
    if (search->best_exposure == EXPOSED_NOT) {
        return FAIL(why, "each '%s' within %d nodes is buried; one is at %d,%d,%d", search->name,
                    NODE_SEARCH_REACH, at.x, at.y, at.z);
    }
    const node_dump *game = search->map->game;
    near_miss meant = {0};
    for (size_t i = 0; !node_dump_find(game, search->name) && i < game->nodes.count; i++) {
        consider_name(&meant, search->name, game->nodes.items[i].name);
    }
    return FAIL(why, "there is no '%s' within %d nodes of %d,%d,%d%s", search->name,
                NODE_SEARCH_REACH, at.x, at.y, at.z,
                *meant.hint ? meant.hint : "; --eye says where to search");
}

bool find_node(map_probe *map, const char *name, grid_point from, grid_point *found, failure *why) {
    node_search search = {map, name, from, .best = from};
    grid_box done = {{1, 1, 1}};
    // One that is hard to see will do once the search has gone some way.
    for (int32_t reach = FIRST_SEARCH_REACH;
         reach <= NODE_SEARCH_REACH &&
         search.best_exposure < (reach <= CHOOSY_REACH ? EXPOSED_TO_DAY : EXPOSED_BARELY);
         reach *= 2) {
        grid_box nodes = box_grown((grid_box){from, from}, reach);
        search_shell(&search, nodes, done);
        done = blocks_of_nodes(nodes);
    }
    free(search.is_sought.items);
    *found = search.best;
    return !map->has_failed && (search.best_exposure > EXPOSED_NOT || fail_to_find(&search, why));
}
