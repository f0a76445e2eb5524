// The pieces of a map: which are out of date, and which the host has yet to take.
#include "map/map.h"
#include "mesh/mesh.h"

// A new one is queued, so that it goes again if no block joins it.
map_piece *skink_piece_for(skink_map *map, const int32_t block[3], uint32_t tier,
                           skink_error *error) {
    skink_lod_region region = skink_lod_region_of(block, tier);
    map_piece *piece = skink_task_at(&map->pieces, &region);
    if (piece) {
        return piece;
    }
    piece = skink_map_add_task(map, &map->pieces, &region, sizeof *piece, error);
    if (piece) {
        piece->meshing.is_piece = true;
        map->piece_counts[tier]++;
        map->bytes += sizeof *piece;
        skink_enqueue(&map->queue, &piece->meshing);
    }
    return piece;
}

static void set_bytes(skink_map *map, map_piece *piece, uint64_t bytes) {
    map->bytes += bytes - piece->bytes;
    piece->bytes = bytes;
}

// Its share of the mesh goes at once, or the budget would evict more to make up for it.
map_piece *skink_piece_leave(skink_map *map, const map_block *block) {
    skink_lod_region region = skink_lod_region_of(position_of(block), block->tier);
    map_piece *piece = skink_task_at(&map->pieces, &region);
    set_bytes(map, piece, piece->bytes - piece->bytes / piece->members);
    piece->members--;
    return piece;
}

void skink_piece_outdate(skink_map *map, map_piece *piece) {
    if (piece->meshing.state == TASK_RUNNING) {
        piece->is_outdated = true;
    } else {
        skink_enqueue(&map->queue, &piece->meshing);
    }
}

void skink_visit_pieces(skink_map *map, const map_block *block, const block_change *change,
                        void (*visit)(skink_map *, map_piece *)) {
    for (uint32_t tier = change ? SKINK_NEAR_TIER : 1; tier <= SKINK_COARSEST_TIER; tier++) {
        if (map->piece_counts[tier] == 0) {
            continue;
        }
        skink_lod_region lowest;
        skink_lod_region highest;
        skink_lod_regions_around(position_of(block), tier, &lowest, &highest);
        FOR_EACH_REGION (region, lowest, highest) {
            map_piece *piece = skink_task_at(&map->pieces, &region);
            if (piece && (tier != SKINK_NEAR_TIER ||
                          skink_change_reaches(change, region.position, piece->print))) {
                visit(map, piece);
            }
        }
    }
}

static bool is_empty(const skink_mesh *mesh) {
    return mesh->surface_count == 0 && mesh->light_count == 0;
}

// Lists it for the host if there is news of it. Otherwise frees it, if nothing is left of it.
static void publish(skink_map *map, map_piece *piece) {
    if (piece->is_held || piece->is_listed) {
        return;
    }
    if (piece->has_mesh) {
        piece->is_listed = true;
        piece->next_listed = NULL;
        *(map->first_listed ? &map->last_listed->next_listed : &map->first_listed) = piece;
        map->last_listed = piece;
    } else if (piece->members == 0 && piece->meshing.state == TASK_DONE) {
        map->piece_counts[piece->meshing.place.tier]--;
        map->bytes -= sizeof *piece;
        skink_task_remove(&map->host, &map->pieces, &piece->meshing);
    }
}

static void end_switch(skink_map *map) {
    for (size_t i = map->pieces.count; i-- > 0;) {
        map_piece *piece = (map_piece *)map->pieces.items[i];
        if (piece->is_held) {
            piece->is_held = false;
            publish(map, piece);
        }
    }
}

void skink_piece_complete(skink_map *map, map_piece *piece, bool was_due, skink_mesh *mesh) {
    skink_dequeue(&map->queue, &piece->meshing, TASK_DONE);
    if (piece->is_outdated) {
        skink_enqueue(&map->queue, &piece->meshing);
    }
    set_bytes(map, piece, piece->members > 0 ? skink_mesh_bytes(mesh) : 0);
    piece->has_mesh = piece->is_shown || !is_empty(mesh);
    skink_mesh_free(&map->host, &piece->mesh);
    if (piece->has_mesh) {
        piece->mesh = *mesh;
        *mesh = (skink_mesh){0};
    }
    if (!was_due) {
        publish(map, piece);
        return;
    }
    skink_set_due(&map->queue, &piece->meshing, false);
    if (--map->due_count == 0) {
        end_switch(map);
    }
}

skink_mesh_space skink_piece_space(const skink_map *map, const skink_lod_region *region) {
    skink_mesh_space space = map->desc.space;
    for (int axis = 0; axis < 3 && !map->desc.shares_origin; axis++) {
        space.origin[axis] = region->position[axis] * (SKINK_BLOCK_SIDE << region->tier);
    }
    return space;
}

skink_piece skink_take_piece(const skink_map *map, const skink_lod_region *region,
                             skink_mesh *mesh) {
    const skink_mesh_space space = skink_piece_space(map, region);
    skink_piece taken = {*region, {space.origin[0], space.origin[1], space.origin[2]}, *mesh};
    *mesh = (skink_mesh){0};
    return taken;
}

bool skink_map_next_piece(skink_map *map, skink_piece *taken) {
    skink_mesh_free(&map->host, &taken->mesh);
    *taken = (skink_piece){0};
    bool has_news = false;
    while (!has_news && map->first_listed) {
        map_piece *piece = map->first_listed;
        map->first_listed = piece->next_listed;
        has_news = piece->has_mesh;
        if (has_news) {
            piece->is_shown = !is_empty(&piece->mesh);
            *taken = skink_take_piece(map, &piece->meshing.place, &piece->mesh);
        }
        piece->has_mesh = piece->is_listed = false;
        publish(map, piece);
    }
    return has_news;
}
