#include "light/paths.h"

#include <string.h>

enum {
    MAX_RAY_STEPS = 3 * WINDOW_MARGIN + 1
};

_Static_assert(sizeof(trace_shape) == sizeof(uint64_t), "a shape is its own key");

void skink_paths_clear(path_cache *cache) {
    memset(cache->slots, 0, sizeof cache->slots);
    cache->table_count = 0;
    cache->step_count = 0;
}

static path_step step_of(const ray_walk *walk) {
    int32_t offset = walk->cell[0] + walk->cell[1] * WINDOW_SIDE + walk->cell[2] * WINDOW_PLANE;
    return (path_step){(int16_t)offset, (uint8_t)walk->shade, false};
}

static uint32_t table_ray(ray_walk *walk, path_step *steps) {
    path_step outwards[MAX_RAY_STEPS];
    uint32_t count = 0;
    if (walk->shade > 0) {
        outwards[count++] = step_of(walk);
    }
    while (walk_on(walk)) {
        outwards[count++] = step_of(walk);
    }
    for (uint32_t i = 0; i < count; i++) {
        steps[i] = outwards[count - 1 - i];
        steps[i].ends_ray = i == count - 1;
    }
    return count;
}

static path_table *add_table(path_cache *cache, const ray_fan *fan, trace_shape shape) {
    ray_walk walks[FAN_MAX_RAYS];
    int ray_count = skink_walks_begin(fan, shape, walks);
    path_step *steps = cache->steps + cache->step_count;
    uint32_t step_count = 0;
    uint32_t total_share = 0;
    for (int ray = 0; ray < ray_count; ray++) {
        total_share += (uint32_t)walks[ray].share;
        step_count += table_ray(&walks[ray], steps + step_count);
    }
    cache->step_count += step_count;
    path_table *table = &cache->tables[cache->table_count++];
    *table = (path_table){steps, step_count, shade_scale(total_share)};
    return table;
}

// The slot that holds `key`, or the empty one where it belongs.
static size_t slot_of(const path_cache *cache, uint64_t key) {
    const uint64_t golden_ratio = UINT64_C(0x9E3779B97F4A7C15);
    size_t slot = (size_t)(key * golden_ratio / (UINT64_MAX / PATH_SLOTS + 1));
    while (cache->slots[slot].table && cache->slots[slot].key != key) {
        slot = (slot + 1) % PATH_SLOTS;
    }
    return slot;
}

path_table *skink_paths_find(path_cache *cache, const ray_fan *fan, trace_shape shape) {
    uint64_t key;
    memcpy(&key, &shape, sizeof key);
    size_t slot = slot_of(cache, key);
    if (cache->slots[slot].table) {
        return cache->slots[slot].table;
    }
    if (cache->table_count == MAX_PATH_TABLES ||
        cache->step_count > MAX_PATH_STEPS - FAN_MAX_RAYS * MAX_RAY_STEPS) {
        skink_paths_clear(cache);
        slot = slot_of(cache, key);
    }
    cache->slots[slot].key = key;
    cache->slots[slot].table = add_table(cache, fan, shape);
    return cache->slots[slot].table;
}
