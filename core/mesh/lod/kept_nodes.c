#include "mesh/lod/kept_nodes.h"

#include "mesh/lod/cell_light.h"

static void keep(const skink_voxel *voxels, const int at[AXIS_COUNT], int y, int count,
                 level_draft *draft) {
    skink_voxel voxel = voxels[index_at(at[AXIS_X], at[AXIS_Y], at[AXIS_Z])];
    draft->kept[draft->kept_count++] =
        (kept_node){{voxel.content, 0, voxel.param2},
                    {(uint8_t)at[AXIS_X], (uint8_t)y, (uint8_t)at[AXIS_Z]},
                    (uint8_t)count};
}

static bool has_node_at_height(const node_set *nodes, const int at[AXIS_COUNT], int y) {
    return has_node(nodes, (int[]){at[AXIS_X], y, at[AXIS_Z]});
}

// The first height from `y` up that is not in the set. It may be past the block's ceiling.
static int risen(const node_set *nodes, const int at[AXIS_COUNT], int y) {
    while (y < SIDE && has_node_at_height(nodes, at, y)) {
        y++;
    }
    return y;
}

// A thin layer on the ground or on a crown is not drawn: it colours the top that it lies on.
static void keep_every_shape(const block_survey *block, const skink_voxel *voxels,
                             level_draft *draft) {
    node_set beds = block->sets[TRAIT_SOLID];
    skink_nodes_add(&beds, &block->sets[TRAIT_SHEER]);
    node_set lying = skink_nodes_facing(&beds, skink_no_nodes(), SKINK_FACE_BOTTOM);
    skink_nodes_keep(&lying, &block->sets[TRAIT_COVER]);
    node_set shapes = block->sets[TRAIT_SLIGHT];
    skink_nodes_remove(&shapes, &lying);
    skink_nodes_add(&shapes, &block->sets[TRAIT_PLANT]);
    FOR_EACH_NODE (at, shapes, whole_block) {
        keep(voxels, at, at[AXIS_Y], 1, draft);
    }
}

// The height at which a plant stands on the coarse solids. A rooted one is their top node.
static int planted_height(const block_survey *block, const node_set *solids,
                          const int at[AXIS_COUNT]) {
    int roots = has_node(&block->sets[TRAIT_SOLID], at);
    int y = risen(solids, at, at[AXIS_Y] + roots);
    while (y > roots && !has_node_at_height(solids, at, y - 1)) {
        y--;
    }
    return y - roots;
}

// One plant in so many is kept, and drawn wider, so that each kind hides as much as it did:
// Cook and others, "Stochastic Simplification of Aggregate Detail" (2007).
static void keep_some_plants(const block_survey *block, const skink_voxel *voxels,
                             level_draft *draft) {
    const node_set *plants = &block->sets[TRAIT_PLANT];
    node_set solids = draft->shape.parts[PART_GROUND];
    skink_nodes_add(&solids, &draft->shape.parts[PART_STRUCTURE]);
    int width = 1 << draft->shift < WIDEST_BOX_NODES ? 1 << draft->shift : WIDEST_BOX_NODES;
    uint32_t lot = skink_nodes_lot(plants, &whole_block);
    uint32_t turn = 0;
    FOR_EACH_CELL (cell, width) {
        FOR_EACH_NODE (at, *plants, cell) {
            // A new lot for each group, or a field that is sown in rows would keep one row.
            lot = turn % (uint32_t)width == 0 ? next_lot(lot, turn) : lot;
            if (turn++ % (uint32_t)width == lot % (uint32_t)width) {
                keep(voxels, at, planted_height(block, &solids, at), width, draft);
            }
        }
    }
}

// Those that are not buried, as far as the block knows; past the finest tier, those outdoors.
static node_set lamps_that_show(const block_survey *block, bool is_finest) {
    outdoors open = {*skink_all_nodes()};
    if (is_finest) {
        skink_nodes_remove(&open.nodes, &block->sets[TRAIT_SOLID]);
        node_set molten = block->sets[TRAIT_LIQUID];
        skink_nodes_keep(&molten, &block->sets[TRAIT_LAMP]);
        skink_nodes_remove(&open.nodes, &molten);
    } else {
        skink_find_outdoors(block, &open);
        skink_nodes_remove(&open.nodes, &block->sets[TRAIT_LIQUID]);
    }
    node_set showing = skink_nodes_beside(&open.nodes);
    skink_nodes_add(&showing, &open.nodes);
    skink_nodes_keep(&showing, &block->sets[TRAIT_LAMP]);
    return showing;
}

// A torch rises out of ground that has risen.
static void keep_lamps(const block_survey *block, const skink_voxel *voxels, level_draft *draft) {
    node_set lamps = lamps_that_show(block, draft->shift == 0);
    node_set gained = draft->shape.parts[PART_GROUND];
    skink_nodes_remove(&gained, &block->sets[TRAIT_SOLID]);
    FOR_EACH_NODE (at, lamps, whole_block) {
        keep(voxels, at, risen(&gained, at, at[AXIS_Y]), 0, draft);
    }
}

void skink_draft_kept_nodes(const block_survey *block, const skink_voxel *voxels,
                            level_draft *draft) {
    draft->kept_count = 0;
    if (draft->shift == 0) {
        keep_every_shape(block, voxels, draft);
    } else if (!is_empty_set(&block->sets[TRAIT_PLANT])) {
        keep_some_plants(block, voxels, draft);
    }
    if (!is_empty_set(&block->sets[TRAIT_LAMP])) {
        keep_lamps(block, voxels, draft);
    }
}
