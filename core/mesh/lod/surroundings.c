#include "mesh/lod/surroundings.h"

#include "base/error.h"
#include "base/memory.h"

#include <inttypes.h>

enum {
    FARTHEST_REGION = 1 << 20 // keeps every node's position inside 32 bits
};

static skink_status check_region(const skink_lod_region *region, skink_error *error) {
    if (region->tier < FINEST_TIER || region->tier > SKINK_COARSEST_TIER) {
        return SKINK_FAIL(error, SKINK_ERROR_ARGUMENT,
                          "a region's tier is from 1 to %d, not %" PRIu32, SKINK_COARSEST_TIER,
                          region->tier);
    }
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        if (region->position[axis] < -FARTHEST_REGION || region->position[axis] > FARTHEST_REGION) {
            return SKINK_FAIL(error, SKINK_ERROR_LIMIT,
                              "a region is past the limit of %d from the origin", FARTHEST_REGION);
        }
    }
    return SKINK_OK;
}

static skink_status find_block(const skink_lod_map *map, const surroundings *around,
                               const int at[AXIS_COUNT], drawn_block *block, skink_error *error) {
    int32_t position[AXIS_COUNT];
    bool is_inside = true;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        position[axis] = around->region.position[axis] * around->side + at[axis];
        is_inside &= at[axis] >= 0 && at[axis] < around->side;
    }
    skink_lod_block found = map->find(map->user, position);
    *block = (drawn_block){0};
    if (!found.chain) {
        return SKINK_OK;
    }
    uint32_t held = found.tier == SKINK_NEAR_TIER ? FINEST_TIER : found.tier;
    *block = (drawn_block){found.chain,
                           level_of(found.chain, held),
                           found.tier,
                           found.freshness ? found.freshness : UINT8_MAX,
                           is_inside && found.tier == around->region.tier,
                           found.lacks_voxels};
    return block->level ? SKINK_OK
                        : SKINK_FAIL(error, SKINK_ERROR_ARGUMENT,
                                     "the chain of block %" PRId32 ",%" PRId32 ",%" PRId32
                                     " lacks tier %" PRIu32,
                                     position[AXIS_X], position[AXIS_Y], position[AXIS_Z], held);
}

skink_status skink_surroundings_load(const skink_host *host, const skink_lod_map *map,
                                     const skink_lod_region *region, surroundings *around,
                                     skink_error *error) {
    if (!map->find) {
        return SKINK_FAIL(error, SKINK_ERROR_ARGUMENT, "the map has no way to find a block");
    }
    skink_status status = check_region(region, error);
    if (status != SKINK_OK) {
        return status;
    }
    around->region = *region;
    around->cell_size = 1 << (region->tier - FINEST_TIER);
    around->side = REGION_CELLS * around->cell_size / SIDE;
    around->margin = margin_blocks(region->tier);
    size_t side = (size_t)around->side + 2 * (size_t)around->margin;
    drawn_block *next = skink_reserve(host, around->blocks, &around->capacity, side * side * side,
                                      sizeof *next, error);
    if (!next) {
        return SKINK_ERROR_MEMORY;
    }
    around->blocks = next;
    FOR_EACH_PLACE (at, -around->margin, around->side + around->margin) {
        status = find_block(map, around, at, next++, error);
        if (status != SKINK_OK) {
            return status;
        }
    }
    return SKINK_OK;
}
