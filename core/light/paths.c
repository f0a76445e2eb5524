#include "light/paths.h"

#include <string.h>

void skink_paths_clear(path_cache *cache) {
    memset(cache->slots, 0, sizeof cache->slots);
    cache->table_count = 0;
    cache->path_count = 0;
}

bool skink_paths_fit(const ray_fan *fan, int32_t radius) {
    for (const fan_patch *patch = fan->patches; patch < fan->patches + fan->patch_count; patch++) {
        int32_t cells = 1;
        for (int rank = 0; rank < 3; rank++) {
            cells += most_crossings(patch, rank, radius);
        }
        if (cells > MAX_PATH_CELLS || most_crossings(patch, 0, radius) > WINDOW_MARGIN) {
            return false;
        }
    }
    return true;
}

// Returns its length.
static uint16_t table_path(ray_walk *walk, ray_path *path) {
    *path = (ray_path){0};
    uint16_t length = 0;
    for (bool tested = walk->shade > 0 || walk_on(walk); tested; tested = walk_on(walk)) {
        const int32_t *cell = walk->cell;
        path->offsets[length] = (int16_t)(cell[0] + cell[1] * WINDOW_SIDE + cell[2] * WINDOW_PLANE);
        path->shades[gray_code(length++)] = (uint8_t)walk->shade;
    }
    return length;
}

static path_table *add_table(path_cache *cache, const ray_fan *fan, trace_shape shape) {
    ray_walk walks[FAN_MAX_RAYS];
    int ray_count = skink_walks_begin(fan, shape, walks);
    ray_path *paths = cache->paths + cache->path_count;
    path_table *table = &cache->tables[cache->table_count++];
    *table = (path_table){paths, .scale = skink_shade_scale(walks, ray_count)};
    for (int ray = 0; ray < ray_count; ray++) {
        uint16_t length = table_path(&walks[ray], &paths[table->path_count++]);
        table->length = length > table->length ? length : table->length;
    }
    cache->path_count += table->path_count;
    return table;
}

// The slot that holds `shape`, or the empty one where it belongs.
static size_t slot_of(const path_cache *cache, trace_shape shape) {
    size_t slot = shape_hash(shape, PATH_SLOT_BITS);
    while (cache->slots[slot].table && cache->slots[slot].shape != shape) {
        slot = (slot + 1) % PATH_SLOTS;
    }
    return slot;
}

path_table *skink_paths_find(path_cache *cache, const ray_fan *fan, trace_shape shape) {
    size_t slot = slot_of(cache, shape);
    if (cache->slots[slot].table) {
        return cache->slots[slot].table;
    }
    if (cache->table_count == MAX_PATH_TABLES || cache->path_count > MAX_PATHS - FAN_MAX_RAYS) {
        skink_paths_clear(cache);
        slot = slot_of(cache, shape);
    }
    cache->slots[slot].shape = shape;
    cache->slots[slot].table = add_table(cache, fan, shape);
    return cache->slots[slot].table;
}
