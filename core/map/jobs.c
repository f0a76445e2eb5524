// Handing out jobs in order of need, and taking their results.
#include "base/error.h"
#include "base/memory.h"
#include "content/content.h"
#include "map/job.h"
#include "mesh/lod/chain.h"
#include "mesh/lod/tiers.h"

#define ANY_FOOTPRINT ((footprint){UINT64_MAX, SKINK_BLOCK_SIDE})

static skink_job *new_job(skink_map *map, const task *work, size_t side, skink_error *error) {
    skink_job *job = skink_allocate_zeroed(
        &map->host, 1, sizeof *job + side * side * side * sizeof *job->blocks, error);
    if (job) {
        *job = (skink_job){map, .next = map->jobs, .place = work->place, .is_piece = work->is_piece,
                           .side = side};
        job->content = work->is_piece ? hold_content(map->content) : NULL;
        job->print = ANY_FOOTPRINT;
        job->content_serial = map->content_serial;
        if (map->jobs) {
            map->jobs->previous = job;
        }
        map->jobs = job;
    }
    return job;
}

void skink_job_free(skink_map *map, skink_job *job) {
    *(job->previous ? &job->previous->next : &map->jobs) = job->next;
    if (job->next) {
        job->next->previous = job->previous;
    }
    for (size_t i = 0; i < SKINK_NEIGHBOURHOOD_BLOCKS; i++) {
        skink_drop_voxels(&map->host, job->voxels[i]);
    }
    for (size_t i = 0; i < job->side * job->side * job->side; i++) {
        skink_drop_chain(&map->host, job->blocks[i].chain);
    }
    skink_drop_chain(&map->host, job->chain);
    skink_mesh_free(&map->host, &job->mesh);
    skink_content_free(job->content);
    skink_release(&map->host, job);
}

static uint8_t freshness_of(const map_block *block) {
    return block->use == SKINK_BLOCK_STORED ? SKINK_STORED_FRESHNESS : 0;
}

// ---- Reductions

static void wake_if_ready(skink_map *map, map_piece *piece) {
    if (piece->meshing.state == TASK_WAITING && piece->awaited &&
        piece->awaited->reduction.state == TASK_DONE) {
        skink_enqueue(&map->queue, &piece->meshing);
    }
}

static void end_reduction(skink_map *map, map_block *block) {
    skink_dequeue(&map->queue, &block->reduction, TASK_DONE);
    skink_set_due(&map->queue, &block->reduction, false);
    if (block->is_awaited) {
        block->is_awaited = false;
        skink_visit_pieces(map, block, NULL, wake_if_ready);
    }
    if (map->desc.is_still) {
        skink_evict_voxels(map, block);
    }
}

// With the coarser tiers too, a block that the eye leaves behind needs its voxels no more.
static skink_status start_reduction(skink_map *map, map_block *block, skink_job **job,
                                    skink_error *error) {
    if (skink_block_chain(block)) {
        end_reduction(map, block);
        return SKINK_OK;
    }
    *job = new_job(map, &block->reduction, 0, error);
    if (!*job) {
        return SKINK_ERROR_MEMORY;
    }
    uint32_t tier = block->tier == SKINK_NEAR_TIER ? FINEST_TIER : block->tier;
    (*job)->voxels[SKINK_NEIGHBOURHOOD_CENTRE] = skink_hold_voxels(block->voxels);
    (*job)->tiers.rules = map->desc.rules;
    if (!block->voxels->is_uniform) {
        (*job)->tiers.finest = tier;
        (*job)->tiers.coarsest = map->desc.is_still ? tier : SKINK_COARSEST_TIER;
    }
    return SKINK_OK;
}

static void finish_reduction(skink_map *map, skink_job *job) {
    map_block *block = block_at_place(map, job->place.position);
    shared_voxels *voxels = job->voxels[SKINK_NEIGHBOURHOOD_CENTRE];
    if (voxels->is_uniform && !voxels->chain) {
        voxels->chain = skink_hold_chain(job->chain);
    }
    if (!block || block->reduction.job != job) {
        return;
    }
    if (job->chain && !voxels->is_uniform) {
        skink_block_hold(map, block, skink_hold_voxels(voxels), skink_hold_chain(job->chain));
    }
    if (skink_block_chain(block)) {
        end_reduction(map, block);
    } else {
        skink_enqueue(&map->queue, &block->reduction);
    }
}

// ---- Pieces

// NULL if memory runs out.
static skink_job *near_job(skink_map *map, const task *work, skink_error *error) {
    skink_job *job = new_job(map, work, 0, error);
    map_block *blocks[SKINK_NEIGHBOURHOOD_BLOCKS];
    skink_blocks_around(map, work->place.position, blocks);
    for (size_t i = 0; job && i < SKINK_NEIGHBOURHOOD_BLOCKS; i++) {
        job->voxels[i] = blocks[i] ? skink_hold_voxels(blocks[i]->voxels) : NULL;
    }
    if (job) {
        job->freshness = freshness_of(blocks[SKINK_NEIGHBOURHOOD_CENTRE]);
    }
    return job;
}

// Holds the chains that a far job reads, and queues the reductions of those that are lacking.
// Returns the farthest of these blocks, which will be the last, or NULL.
static map_block *gather_chains(skink_map *map, skink_job *job, bool is_due) {
    skink_lod_region highest = job->lowest_block;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        highest.position[axis] += (int32_t)job->side - 1;
    }
    map_block *last = NULL;
    far_block *seen = job->blocks;
    FOR_EACH_REGION (place, job->lowest_block, highest) {
        map_block *block = skink_task_at(&map->blocks, &place);
        if (block && is_drawn(block)) {
            *seen = (far_block){skink_hold_chain(skink_block_chain(block)), (uint8_t)block->tier,
                                freshness_of(block), !block->voxels};
        }
        if (block && is_drawn(block) && !seen->chain) {
            skink_set_due(&map->queue, &block->reduction, is_due || block->reduction.is_due);
            if (block->reduction.state == TASK_DONE) {
                skink_enqueue(&map->queue, &block->reduction);
            }
            last = !last || block->reduction.distance > last->reduction.distance ? block : last;
        }
        seen++;
    }
    return last;
}

static skink_status start_far_piece(skink_map *map, map_piece *piece, skink_job **job,
                                    skink_error *error) {
    const skink_lod_region *region = &piece->meshing.place;
    const int margin = margin_blocks(region->tier);
    *job = new_job(map, &piece->meshing, ((size_t)1 << region->tier) + 2 * (size_t)margin, error);
    if (!*job) {
        return SKINK_ERROR_MEMORY;
    }
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        (*job)->lowest_block.position[axis] = region->position[axis] * (1 << region->tier) - margin;
    }
    map_block *awaited = gather_chains(map, *job, piece->meshing.is_due);
    if (awaited) {
        awaited->is_awaited = true;
        piece->awaited = awaited;
        skink_dequeue(&map->queue, &piece->meshing, TASK_WAITING);
        skink_job_free(map, *job);
        *job = NULL;
    }
    return SKINK_OK;
}

static skink_status start_piece(skink_map *map, map_piece *piece, skink_job **job,
                                skink_error *error) {
    piece->is_outdated = false;
    piece->awaited = NULL;
    if (piece->members == 0) {
        skink_piece_complete(map, piece, piece->meshing.is_due, &(skink_mesh){0});
        return SKINK_OK;
    }
    if (!map->content) {
        skink_dequeue(&map->queue, &piece->meshing, TASK_WAITING);
        return SKINK_OK;
    }
    if (piece->meshing.place.tier != SKINK_NEAR_TIER) {
        return start_far_piece(map, piece, job, error);
    }
    piece->print = ANY_FOOTPRINT;
    *job = near_job(map, &piece->meshing, error);
    return *job ? SKINK_OK : SKINK_ERROR_MEMORY;
}

// ---- Both

skink_status skink_map_next_job(skink_map *map, skink_job **job, skink_error *error) {
    *job = NULL;
    skink_status status = skink_follow_view(map, error);
    while (status == SKINK_OK && !*job && queued_count(&map->queue) > 0) {
        task *nearest = skink_queue_first(&map->queue);
        status = nearest->is_piece ? start_piece(map, (map_piece *)nearest, job, error)
                                   : start_reduction(map, (map_block *)nearest, job, error);
        if (*job) {
            skink_dequeue(&map->queue, nearest, TASK_RUNNING);
            nearest->job = *job;
            (*job)->was_due = nearest->is_due;
            map->queue.is_turn_of_due = !nearest->is_due;
        }
    }
    return status;
}

void skink_map_finish_job(skink_map *map, skink_job *job) {
    map_piece *piece = job->is_piece ? skink_task_at(&map->pieces, &job->place) : NULL;
    if (!piece) {
        finish_reduction(map, job);
    } else if (job->is_done) {
        piece->print = job->print;
        skink_piece_complete(map, piece, job->was_due, &job->mesh);
    } else {
        skink_enqueue(&map->queue, &piece->meshing);
    }
    skink_job_free(map, job);
    skink_keep_budget(map);
}

skink_status skink_map_work(skink_map *map, size_t jobs, skink_error *error) {
    skink_status status = SKINK_OK;
    for (size_t done = 0; status == SKINK_OK && (jobs == 0 || done < jobs); done++) {
        skink_job *job = NULL;
        status = skink_map_next_job(map, &job, error);
        if (!job) {
            break;
        }
        status = skink_job_run(job, 0, error);
        skink_map_finish_job(map, job);
    }
    return status;
}

skink_status skink_map_mesh_crack(skink_map *map, const int32_t node[3], skink_piece *crack,
                                  skink_error *error) {
    skink_mesh_free(&map->host, &crack->mesh);
    *crack = (skink_piece){0};
    const map_block *block = block_of_node(map, node);
    if (!block || !is_drawn(block) || block->tier != SKINK_NEAR_TIER || !map->content) {
        return SKINK_OK;
    }
    skink_job *job = near_job(map, &(task){block->reduction.place, .is_piece = true}, error);
    if (!job) {
        return SKINK_ERROR_MEMORY;
    }
    skink_status status = skink_job_mesh_near(job, &map->workers[map->desc.workers], node, error);
    if (status == SKINK_OK) {
        *crack = skink_take_piece(map, &job->place, &job->mesh);
    }
    skink_job_free(map, job);
    return status;
}
