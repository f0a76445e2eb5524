// What the parts of a map share.
#ifndef SKINK_MAP_MAP_H
#define SKINK_MAP_MAP_H

#include "map/queue.h"
#include "map/voxels.h"

typedef struct map_block {
    task reduction;
    shared_voxels *voxels;  // NULL once they are evicted. It then has a chain with its tier
    skink_lod_chain *chain; // of those voxels, or NULL
    kind_filter kinds;
    skink_block_use use;
    uint32_t tier;
    bool is_awaited; // by a far piece
    // During an edit: its new voxels, and the next block that has some.
    shared_voxels *edited;
    struct map_block *next_edited;
} map_block;

typedef struct map_piece {
    task meshing;
    size_t members;           // the blocks that it draws
    footprint print;          // of a near one's last mesh, or of any while it is being meshed
    bool is_outdated;         // again, while it is being meshed
    const map_block *awaited; // while it waits
    uint64_t bytes;           // of its last mesh

    bool is_held; // by a switch, which is one change of tiers, until none of its pieces is due

    bool has_mesh; // that the host has yet to take
    skink_mesh mesh;
    bool is_shown; // the last that the host took was not empty
    bool is_listed;
    struct map_piece *next_listed;
} map_piece;

// One thread's working memory, which is made as it is first needed.
typedef struct map_worker {
    uint64_t content_serial; // that its meshers were made for
    skink_near_mesher *near_mesher;
    skink_lod_mesher *far_mesher;
    skink_lod_reducer *reducer;
} map_worker;

struct skink_map {
    // Jobs read these.
    skink_host host;
    skink_map_desc desc;
    skink_lod_reducer *reducer; // which the workers copy
    map_worker *workers;        // and after the host's, one for the map's own thread

    bool awaits_nodes; // it is a client's, and takes no block or content yet
    skink_light_traits *light_traits;
    skink_content *content;
    uint64_t content_serial;
    task_table blocks;
    task_table pieces;
    task_queue queue;
    uniform_blocks uniform;
    skink_job *jobs; // that are out
    size_t piece_counts[SKINK_COARSEST_TIER + 1];
    uint64_t bytes;

    skink_lod_view view; // that the tiers were chosen for
    skink_lod_view latest_view;
    bool needs_tiers;
    bool is_choosing_tiers; // and ran out of memory
    size_t due_count;
    map_piece *first_listed; // for the host to take
    map_piece *last_listed;
};

static inline map_block *block_at_place(const skink_map *map, const int32_t position[3]) {
    return skink_task_at(&map->blocks,
                         &(skink_lod_region){{position[0], position[1], position[2]}});
}

static inline uint32_t place_in_block(int32_t node) {
    return (uint32_t)node % SKINK_BLOCK_SIDE;
}

static inline map_block *block_of_node(const skink_map *map, const int32_t node[3]) {
    int32_t position[3];
    for (int axis = 0; axis < 3; axis++) {
        position[axis] = (node[axis] - (int32_t)place_in_block(node[axis])) / SKINK_BLOCK_SIDE;
    }
    return block_at_place(map, position);
}

static inline const int32_t *position_of(const map_block *block) {
    return block->reduction.place.position;
}

static inline skink_light_table light_table_of(const skink_map *map) {
    return (skink_light_table){map->light_traits, map->desc.node_count};
}

static inline bool is_drawn(const map_block *block) {
    return block->use != SKINK_BLOCK_UNDRAWN;
}

// Runs the statement that follows for each `at` from the region `low` to `high`, with both.
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is declared
#define FOR_EACH_REGION(at, low, high)                                                             \
    for (skink_lod_region at = (low); (at).position[2] <= (high).position[2]; (at).position[2]++)  \
        for ((at).position[1] = (low).position[1]; (at).position[1] <= (high).position[1];         \
             (at).position[1]++)                                                                   \
            for ((at).position[0] = (low).position[0]; (at).position[0] <= (high).position[0];     \
                 (at).position[0]++)
// NOLINTEND(bugprone-macro-parentheses)

// ---- map.c

// For a map that is new or awaits its nodes. A failure leaves it as it was.
skink_status skink_map_define(skink_map *map, const skink_node *nodes, size_t count,
                              skink_error *error);

// Adds to one of the map's tables, with room in the queue. NULL if memory runs out.
void *skink_map_add_task(skink_map *map, task_table *table, const skink_lod_region *place,
                         size_t size, skink_error *error);

// ---- blocks.c

// Takes over a hold of each, and drops those that the block had.
void skink_block_hold(skink_map *map, map_block *block, shared_voxels *voxels,
                      skink_lod_chain *chain);

// Takes over a hold of `voxels`, and outdates what they change.
void skink_block_change(skink_map *map, map_block *block, shared_voxels *voxels);

void skink_block_remove(skink_map *map, map_block *block);

// In a neighbourhood's order, with NULL for any that the map lacks.
void skink_blocks_around(const skink_map *map, const int32_t position[3],
                         map_block *blocks[SKINK_NEIGHBOURHOOD_BLOCKS]);

// The chain that a far piece needs of it. NULL if it is yet to be reduced.
skink_lod_chain *skink_block_chain(const map_block *block);

// Queues the reduction of a far block that needs one.
void skink_block_review(skink_map *map, map_block *block);

// ---- pieces.c

// Finds or adds the one that would draw the block at that tier. NULL if memory runs out.
map_piece *skink_piece_for(skink_map *map, const int32_t block[3], uint32_t tier,
                           skink_error *error);

// The block is one of its piece's members, and from then on is not. Returns that piece.
map_piece *skink_piece_leave(skink_map *map, const map_block *block);

void skink_piece_outdate(skink_map *map, map_piece *piece);

// Calls `visit` for each piece that is made from the block. The change must reach a near one, so
// with NULL there are only far ones.
void skink_visit_pieces(skink_map *map, const map_block *block, const block_change *change,
                        void (*visit)(skink_map *, map_piece *));

// Takes over the mesh, which is the piece as it was at the start of its job.
void skink_piece_complete(skink_map *map, map_piece *piece, bool was_due, skink_mesh *mesh);

skink_mesh_space skink_piece_space(const skink_map *map, const skink_lod_region *region);

// Leaves the mesh empty.
skink_piece skink_take_piece(const skink_map *map, const skink_lod_region *region,
                             skink_mesh *mesh);

// ---- tiers.c

// By the view that the other blocks have their tiers from.
uint32_t skink_tier_for(const skink_map *map, const int32_t position[3], uint32_t previous);

// Begins a switch if the view calls for one and the last is over.
skink_status skink_follow_view(skink_map *map, skink_error *error);

// Whether a near piece may be made from the block's voxels.
bool skink_touches_near_tier(const skink_map *map, const map_block *block);

// ---- budget.c

// Drops the block's voxels if its chain is all that is needed of it.
void skink_evict_voxels(skink_map *map, map_block *block);

void skink_keep_budget(skink_map *map);

#endif
