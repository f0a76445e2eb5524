// Running a job. Of the map, this reads only what never changes, and its own worker.
#include "base/error.h"
#include "map/job.h"
#include "mesh/lod/mesher.h"

#include <inttypes.h>
#include <string.h>

static void free_meshers(map_worker *worker) {
    skink_near_mesher_free(worker->near_mesher);
    skink_lod_mesher_free(worker->far_mesher);
    worker->near_mesher = NULL;
    worker->far_mesher = NULL;
}

void skink_worker_free(map_worker *worker) {
    free_meshers(worker);
    skink_lod_reducer_free(worker->reducer);
}

static void follow_content(map_worker *worker, const skink_job *job) {
    if (worker->content_serial != job->content_serial) {
        free_meshers(worker);
        worker->content_serial = job->content_serial;
    }
}

static skink_status reduce(skink_job *job, map_worker *worker, skink_error *error) {
    skink_status status =
        worker->reducer ? SKINK_OK : skink_reducer_copy(job->map->reducer, &worker->reducer, error);
    return status == SKINK_OK
               ? skink_lod_reduce(worker->reducer, job->voxels[SKINK_NEIGHBOURHOOD_CENTRE]->voxels,
                                  &job->tiers, &job->chain, error)
               : status;
}

skink_status skink_job_mesh_near(skink_job *job, map_worker *worker, const int32_t *cracked,
                                 skink_error *error) {
    const skink_map *map = job->map;
    follow_content(worker, job);
    skink_status status =
        worker->near_mesher
            ? SKINK_OK
            : skink_near_mesher_create(&map->host, job->content, &map->desc.near_options,
                                       &worker->near_mesher, error);
    if (status != SKINK_OK) {
        return status;
    }
    skink_neighbourhood around;
    memcpy(around.position, job->place.position, sizeof around.position);
    for (size_t i = 0; i < SKINK_NEIGHBOURHOOD_BLOCKS; i++) {
        around.blocks[i] = job->voxels[i] ? job->voxels[i]->voxels : NULL;
    }
    if (!cracked && map->desc.wants_block && !map->desc.wants_block(map->desc.user, &around)) {
        return SKINK_OK;
    }
    const skink_block_options options = {skink_piece_space(map, &job->place), job->freshness};
    status = cracked ? skink_near_mesh_crack(worker->near_mesher, &around, cracked, &options,
                                             &job->mesh, error)
                     : skink_near_mesh(worker->near_mesher, &around, &options, &job->mesh, error);
    job->print = status == SKINK_OK ? skink_near_footprint(worker->near_mesher) : job->print;
    return status;
}

static skink_lod_block find_block(void *user, const int32_t position[3]) {
    const skink_job *job = user;
    size_t index = 0;
    for (int axis = 2; axis >= 0; axis--) {
        index = index * job->side + (size_t)(position[axis] - job->lowest_block.position[axis]);
    }
    const far_block *block = &job->blocks[index];
    return (skink_lod_block){block->chain, block->tier, block->freshness, block->lacks_voxels};
}

static skink_status mesh_far(skink_job *job, map_worker *worker, skink_error *error) {
    const skink_map *map = job->map;
    skink_lod_options options = map->desc.far_options;
    if (map->desc.wants_region && !map->desc.wants_region(map->desc.user, &job->place, &options)) {
        return SKINK_OK;
    }
    follow_content(worker, job);
    skink_status status = worker->far_mesher ? SKINK_OK
                                             : skink_lod_mesher_create(&map->host, job->content,
                                                                       &map->desc.far_options,
                                                                       &worker->far_mesher, error);
    if (status != SKINK_OK) {
        return status;
    }
    const skink_mesh_space space = skink_piece_space(map, &job->place);
    skink_lod_mesher_choose(worker->far_mesher, &options);
    return skink_lod_mesh(worker->far_mesher, &(skink_lod_map){find_block, job}, &job->place,
                          &space, &job->mesh, error);
}

static skink_status mesh(skink_job *job, map_worker *worker, skink_error *error) {
    return job->place.tier == SKINK_NEAR_TIER ? skink_job_mesh_near(job, worker, NULL, error)
                                              : mesh_far(job, worker, error);
}

skink_status skink_job_run(skink_job *job, uint32_t worker, skink_error *error) {
    const skink_map *map = job->map;
    if (worker >= map->desc.workers) {
        return SKINK_FAIL(error, SKINK_ERROR_ARGUMENT,
                          "worker %" PRIu32 " is past the last of the map's %" PRIu32, worker,
                          map->desc.workers);
    }
    if (job->is_done) {
        return SKINK_FAIL(error, SKINK_ERROR_ARGUMENT, "the job has been run");
    }
    skink_status status = (job->is_piece ? mesh : reduce)(job, &map->workers[worker], error);
    job->is_done = status != SKINK_ERROR_MEMORY;
    return status;
}
