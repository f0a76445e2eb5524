// A map: it holds blocks, takes edits, and works out what to mesh next for a camera. The host runs
// those jobs on its own threads, and takes the meshes a piece at a time.
//
// Ownership: the map copies the voxels that it is given, and owns its jobs. A piece's mesh is the
//   caller's.
// Threads: one at a time calls the map, and that counts as creating or freeing its content. Jobs
//   run beside those calls and each other without a lock, since nothing that a job reads changes.
// Errors: a call that fails changes nothing, and may be repeated. A block more than 2^20 from the
//   origin is LIMIT.
#ifndef SKINK_MAP_H
#define SKINK_MAP_H

#include "skink/lod.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct skink_map_desc {
    const skink_node *nodes; // as in skink_content_desc. The map keeps no pointer to them
    size_t node_count;
    uint32_t workers; // threads that run jobs: 0 selects 1, and the most is 1,024

    // Of voxels, chains and the meshes that were last made: 0 for no limit. Past it the farthest
    // blocks lose their voxels, and are drawn from their chains. Then the farthest go altogether.
    uint64_t budget_bytes;
    // Hears of each block whose voxels go, so that the server can be told to send it again. It may
    // be NULL, and must not call the map.
    void (*evicted)(void *user, const int32_t block[3]);

    // For a host that draws one frame. `is_still` keeps of each far block only the tier that it is
    // first drawn at. The other two may be NULL, and are asked on a job's thread before it meshes:
    // false leaves the piece empty. A far one's options may be changed, but for the rays.
    bool (*wants_block)(void *user, const skink_neighbourhood *around);
    bool (*wants_region)(void *user, const skink_lod_region *region, skink_lod_options *options);
    void *user;
    bool is_still;

    skink_mesh_space space;
    bool shares_origin;  // otherwise each piece's origin is its own lowest node
    uint32_t fixed_tier; // of every block, while there is no view
    skink_near_options near_options;
    skink_lod_options far_options;
    skink_lod_rules rules;
} skink_map_desc;

typedef struct skink_map skink_map;

SKINK_API skink_status skink_map_create(const skink_host *host, const skink_map_desc *desc,
                                        skink_map **map, skink_error *error);

// Frees the jobs that are out too, none of which may be running. `map` may be NULL.
SKINK_API void skink_map_free(skink_map *map);

// Nothing is meshed until the map has complete content of its own nodes. It holds the content for
// as long as it needs it, so the host may free its own. If that follows the last, for late media,
// only the pieces that it outdates are made again.
SKINK_API skink_status skink_map_set_content(skink_map *map, skink_content *content,
                                             skink_error *error);

// Jobs come in order of distance from the eye. Tiers follow it once it has moved four nodes, and
// the pieces of the last such change have been taken. A focal length of 0 gives the fixed tier.
SKINK_API void skink_map_set_view(skink_map *map, const skink_lod_view *view);

// ---- Blocks

typedef enum skink_block_use {
    SKINK_BLOCK_LIVE = 0,
    SKINK_BLOCK_STORED,  // remembered: it is drawn with SKINK_STORED_FRESHNESS
    SKINK_BLOCK_UNDRAWN, // it only hides and shades the near blocks beside it
} skink_block_use;

// Adds a block, or replaces one. Only the pieces that a difference reaches are made again.
SKINK_API skink_status skink_map_insert(skink_map *map, const int32_t block[3],
                                        const skink_voxel voxels[SKINK_BLOCK_VOXELS],
                                        skink_block_use use, skink_error *error);

SKINK_API void skink_map_remove(skink_map *map, const int32_t block[3]);

// Sets one node and spreads the change in light, as Luanti's client does. MISSING if the map lacks
// the voxels there.
SKINK_API skink_status skink_map_set_node(skink_map *map, const int32_t node[3], skink_voxel voxel,
                                          skink_error *error);

// NULL if the map lacks them. They last until it next changes.
SKINK_API const skink_voxel *skink_map_voxels(const skink_map *map, const int32_t block[3]);

// The same for a block and those around it, to light an entity by.
SKINK_API skink_neighbourhood skink_map_neighbourhood(const skink_map *map, const int32_t block[3]);

// ---- Jobs

// It meshes a piece, or reduces a block for the far tiers.
typedef struct skink_job skink_job;

// Gives NULL if there is nothing to do for now. Finishing a job or taking pieces may bring more.
SKINK_API skink_status skink_map_next_job(skink_map *map, skink_job **job, skink_error *error);

// On any thread. `worker` is below the description's count, and runs one job at a time. The errors
// are the meshers'.
SKINK_API skink_status skink_job_run(skink_job *job, uint32_t worker, skink_error *error);

// Takes a job back and frees it. One that was not run, or lacked memory, is handed out again. A
// piece that failed otherwise is empty.
SKINK_API void skink_map_finish_job(skink_map *map, skink_job *job);

// For a host without threads: does at most `jobs` jobs as worker 0, or with 0 all that there are.
SKINK_API skink_status skink_map_work(skink_map *map, size_t jobs, skink_error *error);

// ---- Pieces

// A near block or a far region. Zeroed, it is empty.
typedef struct skink_piece {
    skink_lod_region region; // which names it. At tier 0 a region is one block
    int32_t origin[3];       // of its positions, in Luanti's axes
    skink_mesh mesh;         // with no surfaces and no lights, the piece is gone
} skink_piece;

// Gives the next piece that replaces the one of its region, or false and an empty one. To keep the
// mesh, copy the struct and zero this one. The pieces of one change of tiers come together, so a
// host that takes all before it draws never shows a block twice, or not at all.
SKINK_API bool skink_map_next_piece(skink_map *map, skink_piece *piece);

// One node's crack, as skink_near_mesh_crack() gives it, in the place of its block's piece. It is
// empty unless the node is near and shows.
SKINK_API skink_status skink_map_mesh_crack(skink_map *map, const int32_t node[3],
                                            skink_piece *crack, skink_error *error);

typedef struct skink_map_counts {
    size_t blocks;
    size_t jobs_waiting; // some may turn out to be needless
    uint64_t bytes;      // that count against the budget
} skink_map_counts;

SKINK_API skink_map_counts skink_map_count(const skink_map *map);

#ifdef __cplusplus
}
#endif
#endif
