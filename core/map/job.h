// A job holds all that it reads, so the map may change while it runs.
#ifndef SKINK_MAP_JOB_H
#define SKINK_MAP_JOB_H

#include "map/map.h"

// A block as a far piece saw it.
typedef struct far_block {
    skink_lod_chain *chain;
    uint8_t tier;
    uint8_t freshness;
    bool lacks_voxels;
} far_block;

struct skink_job {
    const skink_map *map;
    skink_job *previous; // among those that are out
    skink_job *next;
    skink_lod_region place;
    bool is_piece;
    bool was_due;
    bool is_done; // so that running it again would be of no use

    skink_content *content;
    uint64_t content_serial;
    shared_voxels *voxels[SKINK_NEIGHBOURHOOD_BLOCKS]; // a reduction has only the centre
    skink_lod_chain_options tiers;
    uint8_t freshness;

    skink_lod_chain *chain; // one of these two is its result
    skink_mesh mesh;
    footprint print; // of a near mesh

    skink_lod_region lowest_block; // of the cube that a far piece reads
    size_t side;
    far_block blocks[];
};

// `worker` may be the map's own. `cracked` is NULL, or the one node to mesh.
skink_status skink_job_mesh_near(skink_job *job, map_worker *worker, const int32_t *cracked,
                                 skink_error *error);

void skink_job_free(skink_map *map, skink_job *job);
void skink_worker_free(map_worker *worker);

#endif
