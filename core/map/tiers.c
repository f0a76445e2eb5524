// Giving blocks their tiers as the view moves.
#include "map/map.h"
#include "mesh/lod/chain.h"

#define LEAST_MOVE_NODES 4.0 // under what skink_lod_tier() lets a block stray by

uint32_t skink_tier_for(const skink_map *map, const int32_t position[3], uint32_t previous) {
    return map->view.focal_pixels > 0 ? skink_lod_tier(&map->view, position, previous)
                                      : map->desc.fixed_tier;
}

// Of a block and its neighbours, the one towards the eye is the nearest.
bool skink_touches_near_tier(const skink_map *map, const map_block *block) {
    int32_t nearest[AXIS_COUNT];
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        int32_t own = position_of(block)[axis];
        double along = (map->view.eye[axis] + 0.5) / SIDE - own;
        nearest[axis] = own + (along >= 1) - (along < 0);
    }
    return skink_tier_for(map, nearest, SKINK_NEAR_TIER) == SKINK_NEAR_TIER;
}

static void add_to_switch(skink_map *map, map_piece *piece) {
    map->due_count += !piece->meshing.is_due;
    skink_set_due(&map->queue, &piece->meshing, true);
    piece->is_held = true;
    skink_piece_outdate(map, piece);
}

static skink_status move_to_tier(skink_map *map, map_block *block, uint32_t tier,
                                 skink_error *error) {
    if (!is_drawn(block)) {
        block->tier = tier;
        return SKINK_OK;
    }
    map_piece *to = skink_piece_for(map, position_of(block), tier, error);
    if (!to) {
        return SKINK_ERROR_MEMORY;
    }
    map_piece *from = skink_piece_leave(map, block);
    bool may_show = from->is_shown || from->meshing.state == TASK_RUNNING;
    void (*outdate)(skink_map *, map_piece *) = may_show ? add_to_switch : skink_piece_outdate;
    to->members++;
    block->tier = tier;
    outdate(map, from);
    outdate(map, to);
    skink_visit_pieces(map, block, NULL, outdate);
    skink_block_review(map, block);
    return SKINK_OK;
}

// Without voxels, a block can go only to a tier that its chain has.
static uint32_t next_tier(const skink_map *map, const map_block *block) {
    uint32_t tier = skink_tier_for(map, position_of(block), block->tier);
    while (!block->voxels && !level_of(block->chain, tier)) {
        tier = tier < block->tier ? tier + 1 : tier - 1;
    }
    return tier;
}

skink_status skink_follow_view(skink_map *map, skink_error *error) {
    if (!map->is_choosing_tiers && map->needs_tiers && map->due_count == 0 && !map->first_listed) {
        map->view = map->latest_view;
        map->needs_tiers = false;
        map->is_choosing_tiers = true;
    }
    for (size_t i = 0; map->is_choosing_tiers && i < map->blocks.count; i++) {
        map_block *block = (map_block *)map->blocks.items[i];
        uint32_t tier = next_tier(map, block);
        if (tier != block->tier && move_to_tier(map, block, tier, error) != SKINK_OK) {
            return SKINK_ERROR_MEMORY;
        }
    }
    map->is_choosing_tiers = false;
    return SKINK_OK;
}

void skink_map_set_view(skink_map *map, const skink_lod_view *view) {
    dvec3 move = dvec3_moved(dvec3_from(view->eye), dvec3_from(map->view.eye), -1);
    map->needs_tiers |= !(dvec3_length(move) < LEAST_MOVE_NODES) ||
                        view->focal_pixels != map->view.focal_pixels ||
                        view->lod_distance != map->view.lod_distance;
    map->latest_view = *view;
    if (map->blocks.count == 0) {
        map->view = *view;
        map->needs_tiers = false;
    }
    skink_queue_move_eye(&map->queue, view->eye);
}
