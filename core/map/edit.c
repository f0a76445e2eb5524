// Setting a node, and mending the light round it by the rules of light/propagate.c. The light that
// came by way of the node is put out, and then what borders on the dark spreads back in. It is all
// done in copies of the blocks, which replace them once nothing can fail.
#include "base/error.h"
#include "base/memory.h"
#include "base/vec3.h"
#include "light/levels.h"
#include "map/map.h"

#include <inttypes.h>

enum {
    DAY_SHIFT = 0,
    SIDE = SKINK_BLOCK_SIDE,
};

typedef struct node_place {
    int32_t at[AXIS_COUNT];
    unsigned level; // that it had, if it has gone dark
} node_place;

typedef struct place_list {
    node_place *items;
    size_t count;
    size_t capacity;
} place_list;

typedef struct edit {
    skink_map *map;
    skink_error *error;
    bool lacks_memory; // so that nothing more is written
    map_block *last_read;
    map_block *first_edited;
    int shift; // of the bank in hand
    place_list darkened;
    place_list shining;
} edit;

// A node as it now is, in the bank in hand. Where the map is unknown, it is dark and passes
// nothing.
typedef struct seen_node {
    map_block *block; // NULL where the map is unknown
    size_t index;
    skink_voxel voxel;
    skink_light_traits traits;
    unsigned level;
} seen_node;

static bool holds(const map_block *block, const node_place *place) {
    uint32_t beyond = 0;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        beyond |= (uint32_t)place->at[axis] - (uint32_t)(position_of(block)[axis] * SIDE);
    }
    return beyond < SIDE;
}

static skink_light_traits traits_of(const skink_map *map, uint16_t content) {
    const skink_light_table traits = light_table_of(map);
    return skink_traits_of(&traits, content);
}

static seen_node look_at(edit *work, const node_place *place) {
    map_block *block = work->last_read;
    block = block && holds(block, place) ? block : block_of_node(work->map, place->at);
    if (!block || !block->voxels) {
        return (seen_node){0};
    }
    work->last_read = block;
    seen_node node = {block};
    for (int axis = AXIS_Z; axis >= AXIS_X; axis--) {
        node.index = node.index * SIDE + place_in_block(place->at[axis]);
    }
    node.voxel = (block->edited ? block->edited : block->voxels)->voxels[node.index];
    node.traits = traits_of(work->map, node.voxel.content);
    unsigned stored = node.traits.lit ? node.voxel.param1 >> work->shift & LEVEL_MASK : 0;
    node.level = stored > node.traits.light_source ? stored : node.traits.light_source;
    return node;
}

static void set_voxel(edit *work, const seen_node *node, skink_voxel voxel) {
    map_block *block = node->block;
    if (!block->edited && !work->lacks_memory) {
        block->edited = skink_copy_voxels(&work->map->host, block->voxels->voxels, work->error);
        work->lacks_memory = !block->edited;
        block->next_edited = work->first_edited;
        work->first_edited = block->edited ? block : work->first_edited;
    }
    if (block->edited) {
        block->edited->voxels[node->index] = voxel;
    }
}

static void append(edit *work, place_list *list, node_place place) {
    node_place *items = work->lacks_memory
                            ? NULL
                            : skink_reserve(&work->map->host, list->items, &list->capacity,
                                            list->count + 1, sizeof *items, work->error);
    work->lacks_memory = !items;
    if (items) {
        list->items = items;
        items[list->count++] = place;
    }
}

// The node is lit. It will pass the level on.
static void set_level(edit *work, const seen_node *node, node_place place, unsigned level) {
    skink_voxel voxel = node->voxel;
    voxel.param1 = (uint8_t)((voxel.param1 & ~(LEVEL_MASK << work->shift)) | level << work->shift);
    set_voxel(work, node, voxel);
    if (level > 1) {
        append(work, &work->shining, place);
    }
}

static void darken(edit *work, const seen_node *node, node_place place) {
    place.level = node->level;
    append(work, &work->darkened, place);
    set_level(work, node, place, node->traits.light_source);
}

static node_place beside(node_place place, int side) {
    place.at[side / 2] += side % 2 ? -1 : 1;
    return place;
}

// Where the map ends above the node, the sun is taken to be as it was.
static bool is_under_sun(edit *work, node_place place, bool was_sunlit) {
    seen_node above;
    do {
        place.at[AXIS_Y]++;
        above = look_at(work, &place);
    } while (above.traits.sunlight_propagates && !above.traits.lit);
    return above.block && !above.traits.absent
               ? above.traits.sunlight_propagates && above.level == SKINK_SUN_LEVEL
               : was_sunlit;
}

// From the node down, as far as sunlight can fall.
static void set_sunlight(edit *work, node_place place, bool was_sunlit) {
    seen_node node = look_at(work, &place);
    bool is_sunlit = node.traits.sunlight_propagates && is_under_sun(work, place, was_sunlit);
    do {
        if (node.traits.lit && is_sunlit && node.level < SKINK_SUN_LEVEL) {
            set_level(work, &node, place, SKINK_SUN_LEVEL);
        } else if (!is_sunlit && node.level == SKINK_SUN_LEVEL) {
            darken(work, &node, place);
        }
        place.at[AXIS_Y]--;
        node = look_at(work, &place);
    } while (node.traits.sunlight_propagates);
}

static void spread_darkness(edit *work) {
    for (size_t i = 0; !work->lacks_memory && i < work->darkened.count; i++) {
        for (int side = 0; side < SKINK_FACE_COUNT; side++) {
            node_place place = beside(work->darkened.items[i], side);
            seen_node node = look_at(work, &place);
            if (node.level > node.traits.light_source && node.level < place.level) {
                darken(work, &node, place);
            } else if (node.level > 1) {
                append(work, &work->shining, place);
            }
        }
    }
}

static void spread_light(edit *work) {
    for (size_t i = 0; !work->lacks_memory && i < work->shining.count; i++) {
        unsigned level = look_at(work, &work->shining.items[i]).level;
        for (int side = 0; side < SKINK_FACE_COUNT; side++) {
            node_place place = beside(work->shining.items[i], side);
            seen_node node = look_at(work, &place);
            if (node.traits.lit && node.level + 1 < level) {
                set_level(work, &node, place, level - 1);
            }
        }
    }
}

// The node has its new voxel, and `place` the level that it had.
static void relight(edit *work, int shift, node_place place) {
    work->shift = shift;
    work->darkened.count = work->shining.count = 0;
    append(work, &work->darkened, place);
    append(work, &work->shining, place);
    if (shift == DAY_SHIFT) {
        set_sunlight(work, place, place.level == SKINK_SUN_LEVEL);
    }
    spread_darkness(work);
    spread_light(work);
}

static bool lights_alike(skink_light_traits a, skink_light_traits b) {
    return a.lit == b.lit && a.sunlight_propagates == b.sunlight_propagates &&
           a.light_source == b.light_source;
}

static void replace(edit *work, const seen_node *old, node_place place, skink_voxel voxel) {
    const skink_light_traits traits = traits_of(work->map, voxel.content);
    const bool keeps_light = lights_alike(old->traits, traits);
    if (traits.lit) {
        voxel.param1 = keeps_light ? old->voxel.param1 : traits.light_source * BYTES_PER_LEVEL;
    }
    work->shift = NIGHT_SHIFT;
    const unsigned night_level = look_at(work, &place).level;
    set_voxel(work, old, voxel);
    if (!keeps_light) {
        place.level = old->level;
        relight(work, DAY_SHIFT, place);
        place.level = night_level;
        relight(work, NIGHT_SHIFT, place);
    }
}

skink_status skink_map_set_node(skink_map *map, const int32_t node[3], skink_voxel voxel,
                                skink_error *error) {
    edit work = {map, error};
    const node_place place = {{node[AXIS_X], node[AXIS_Y], node[AXIS_Z]}};
    const seen_node old = look_at(&work, &place);
    if (!old.block) {
        return SKINK_FAIL(error, SKINK_ERROR_MISSING,
                          "the map has no node at %" PRId32 ",%" PRId32 ",%" PRId32, node[AXIS_X],
                          node[AXIS_Y], node[AXIS_Z]);
    }
    replace(&work, &old, place, voxel);
    for (map_block *block = work.first_edited; block; block = block->next_edited) {
        if (work.lacks_memory) {
            skink_drop_voxels(&map->host, block->edited);
        } else {
            skink_block_change(map, block, block->edited);
        }
        block->edited = NULL;
    }
    skink_release(&map->host, work.darkened.items);
    skink_release(&map->host, work.shining.items);
    return work.lacks_memory ? SKINK_ERROR_MEMORY : SKINK_OK;
}
