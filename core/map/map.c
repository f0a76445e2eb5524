// Making and freeing a map, and giving it content.
#include "map/map.h"

#include "base/error.h"
#include "base/memory.h"
#include "content/content.h"
#include "map/job.h"

#include <inttypes.h>

enum {
    MAX_WORKERS = 1024
};

skink_status skink_map_define(skink_map *map, const skink_node *nodes, size_t count,
                              skink_error *error) {
    skink_lod_reducer *reducer = NULL;
    skink_status status = skink_lod_reducer_create(&map->host, nodes, count, &reducer, error);
    skink_light_traits *traits =
        status == SKINK_OK ? skink_allocate(&map->host, count, sizeof *traits, error) : NULL;
    if (!traits) {
        skink_lod_reducer_free(reducer);
        return status == SKINK_OK ? SKINK_ERROR_MEMORY : status;
    }
    for (size_t i = 0; i < count; i++) {
        traits[i] = skink_node_light_traits(&nodes[i], false);
    }
    skink_lod_reducer_free(map->reducer);
    skink_release(&map->host, map->light_traits);
    map->reducer = reducer;
    map->light_traits = traits;
    map->desc.node_count = count;
    map->awaits_nodes = false;
    return SKINK_OK;
}

static skink_status check_desc(const skink_map_desc *desc, skink_error *error) {
    if (!desc) {
        return SKINK_FAIL(error, SKINK_ERROR_ARGUMENT, "a map needs a description");
    }
    if (desc->fixed_tier > SKINK_COARSEST_TIER || (unsigned)desc->rules > SKINK_LOD_RULES_GOANNA) {
        return SKINK_FAIL(error, SKINK_ERROR_ARGUMENT, "a map's tier or rules are out of range");
    }
    return desc->workers <= MAX_WORKERS ? SKINK_OK
                                        : SKINK_FAIL(error, SKINK_ERROR_LIMIT,
                                                     "%" PRIu32 " workers are past the limit of %d",
                                                     desc->workers, MAX_WORKERS);
}

skink_status skink_map_create(const skink_host *host, const skink_map_desc *desc, skink_map **map,
                              skink_error *error) {
    *map = NULL;
    skink_status status = check_desc(desc, error);
    if (status != SKINK_OK) {
        return status;
    }
    skink_map *made = skink_allocate(host, 1, sizeof *made, error);
    if (!made) {
        return SKINK_ERROR_MEMORY;
    }
    *made = (skink_map){host_copy(host), *desc};
    made->desc.nodes = NULL;
    made->desc.workers += desc->workers == 0;
    made->workers =
        skink_allocate_zeroed(host, made->desc.workers + 1, sizeof *made->workers, error);
    status = made->workers ? skink_map_define(made, desc->nodes, desc->node_count, error)
                           : SKINK_ERROR_MEMORY;
    if (status != SKINK_OK) {
        skink_map_free(made);
        return status;
    }
    *map = made;
    return SKINK_OK;
}

void skink_map_free(skink_map *map) {
    if (!map) {
        return;
    }
    const skink_host host = map->host;
    while (map->jobs) {
        skink_job_free(map, map->jobs);
    }
    for (size_t i = 0; i < map->blocks.count; i++) {
        skink_block_hold(map, (map_block *)map->blocks.items[i], NULL, NULL);
    }
    for (size_t i = 0; i < map->pieces.count; i++) {
        skink_mesh_free(&host, &((map_piece *)map->pieces.items[i])->mesh);
    }
    for (size_t i = 0; i < UNIFORM_BLOCKS; i++) {
        skink_drop_voxels(&host, map->uniform.items[i]);
    }
    for (size_t i = 0; map->workers && i <= map->desc.workers; i++) {
        skink_worker_free(&map->workers[i]);
    }
    skink_tasks_free(&host, &map->blocks);
    skink_tasks_free(&host, &map->pieces);
    skink_content_free(map->content);
    skink_lod_reducer_free(map->reducer);
    skink_release(&host, map->queue.heaps[0].items);
    skink_release(&host, map->queue.heaps[1].items);
    skink_release(&host, map->light_traits);
    skink_release(&host, map->workers);
    skink_release(&host, map);
}

void *skink_map_add_task(skink_map *map, task_table *table, const skink_lod_region *place,
                         size_t size, skink_error *error) {
    return skink_queue_reserve(&map->host, &map->queue, map->blocks.count + map->pieces.count + 1,
                               error)
               ? skink_task_add(&map->host, table, place, size, error)
               : NULL;
}

skink_map_counts skink_map_count(const skink_map *map) {
    return (skink_map_counts){map->blocks.count, queued_count(&map->queue), map->bytes};
}

// Whether the block may hold a kind whose meshes the content outdates at least that far.
static bool holds_outdated(const map_block *block, const skink_content *content,
                           const kind_filter *kinds, skink_outdated least) {
    uint64_t common = 0;
    for (size_t i = 0; i < KIND_WORDS; i++) {
        common |= block->kinds.words[i] & kinds->words[i];
    }
    if (!common || !block->voxels) {
        return common;
    }
    for (size_t i = 0; i < SKINK_BLOCK_VOXELS; i++) {
        if (kind_of(content, block->voxels->voxels[i].content)->outdated >= least) {
            return true;
        }
    }
    return false;
}

static void outdate_kinds(skink_map *map, const skink_content *content, skink_outdated least) {
    kind_filter kinds = {0};
    for (size_t id = 0; id < content->node_count; id++) {
        if (content->kinds[id].outdated >= least) {
            add_kind(&kinds, (uint16_t)id);
        }
    }
    for (size_t i = 0; i < map->blocks.count; i++) {
        const map_block *block = (const map_block *)map->blocks.items[i];
        if (holds_outdated(block, content, &kinds, least)) {
            const block_change whole = skink_whole_change(position_of(block));
            skink_visit_pieces(map, block, least == SKINK_OUTDATED_ALL ? &whole : NULL,
                               skink_piece_outdate);
        }
    }
}

skink_status skink_map_set_content(skink_map *map, skink_content *content, skink_error *error) {
    if (!content || content->builder || map->awaits_nodes ||
        content->node_count != map->desc.node_count) {
        return SKINK_FAIL(error, SKINK_ERROR_ARGUMENT,
                          "a map needs complete content of its own nodes");
    }
    if (content == map->content) {
        return SKINK_OK;
    }
    if (map->content && skink_content_follows(content, map->content)) {
        outdate_kinds(map, content, SKINK_OUTDATED_ALL);
        if (map->pieces.count > map->piece_counts[SKINK_NEAR_TIER]) {
            outdate_kinds(map, content, SKINK_OUTDATED_FAR);
        }
    } else {
        for (size_t i = 0; i < map->pieces.count; i++) {
            skink_piece_outdate(map, (map_piece *)map->pieces.items[i]);
        }
    }
    skink_content_free(map->content);
    map->content = hold_content(content);
    map->content_serial++;
    return SKINK_OK;
}
