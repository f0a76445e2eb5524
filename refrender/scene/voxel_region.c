#include "scene/voxel_region.h"

#include "support/parallel.h"
#include "support/sorted.h"

#include <skink/light.h>
#include <stdlib.h>
#include <string.h>

enum {
    NO_KIND_YET = -1,
    BLOCKS_A_REDUCTION = 128,
    BLOCKS_A_READ = 8 * BLOCKS_A_REDUCTION, // the most far blocks that are held in full at once
    FAR_REACH_CELLS = 8,                    // how far a block changes the occlusion of a far tier
};

static bool comes_within(const region_shape *shape, grid_point block, double margin) {
    return shape->range <= 0 ||
           distance_to_box(shape->centre, nodes_of_block(block)) <= shape->range + margin;
}

bool voxel_region_draws(const voxel_region *region, grid_point block) {
    return box_holds(blocks_of_nodes(region->shape.box), block) &&
           comes_within(&region->shape, block, 0);
}

grid_box voxel_region_bounds(const voxel_region *region) {
    grid_box blocks = blocks_of_nodes(region->shape.box);
    return box_overlap(nodes_of_blocks(&region->blocks),
                       box_union(nodes_of_block(blocks.min), nodes_of_block(blocks.max)));
}

static bool touches_near_block(const tier_rule *rule, grid_point block) {
    if (rule->view.focal_pixels <= 0) {
        return rule->fixed == SKINK_NEAR_TIER;
    }
    // Of a block and its neighbours, the one towards the eye is the nearest.
    const double *eye = rule->view.eye;
    grid_point home = block_of_node(nearest_node((vector){eye[0], eye[1], eye[2]}));
    block.x += (home.x > block.x) - (home.x < block.x);
    block.y += (home.y > block.y) - (home.y < block.y);
    block.z += (home.z > block.z) - (home.z < block.z);
    return tier_of_block(rule, block) == SKINK_NEAR_TIER;
}

static bool is_needed(const region_shape *shape, const culling *cull, grid_point block) {
    if (touches_near_block(&shape->tiers, block)) {
        return comes_within(shape, block, BLOCK_DIAGONAL);
    }
    // The reach is that of the next tier, whose cells may lie beside it.
    int32_t reach = FAR_REACH_CELLS << tier_of_block(&shape->tiers, block);
    return comes_within(shape, block, 0) &&
           !culls_box(cull, box_grown(nodes_of_block(block), reach));
}

static bool list_blocks(const block_source *source, culling cull, voxel_region *region,
                        failure *why) {
    const region_shape *shape = &region->shape;
    grid_box nodes = box_grown(shape->box, shape->is_cut_out ? 0 : SKINK_BLOCK_SIDE);
    if (shape->range > 0) {
        grid_point centre = nearest_node(shape->centre);
        int32_t reach = (int32_t)ceil(shape->range) + SKINK_BLOCK_SIDE + 1;
        nodes = box_overlap(nodes, box_grown((grid_box){centre, centre}, reach));
    }
    block_list *blocks = &region->blocks;
    if (!source->list(source->owner, nodes, blocks, why)) {
        return false;
    }
    if (source->is_unlit) {
        cull.frames = NULL; // light has yet to spread through every block
    } else if (blocks->count > 0) {
        cull.bounds = nodes_of_blocks(blocks);
    }
    size_t kept = 0;
    size_t in_full = 0;
    for (size_t i = 0; i < blocks->count; i++) {
        grid_point block = blocks->items[i];
        if (is_needed(shape, &cull, block)) {
            blocks->items[kept++] = block;
            in_full += source->is_unlit || touches_near_block(&shape->tiers, block);
        }
    }
    blocks->count = kept;
    region->held = allocate(kept, sizeof *region->held);
    return check_block_count(in_full, why) &&
           (kept <= MAX_FAR_BLOCKS ||
            FAIL(why, "%zu mapblocks are past the limit of %d for a far view", kept,
                 MAX_FAR_BLOCKS));
}

static skink_voxel *voxels_of(const voxel_region *region, size_t index) {
    return region->held[index].voxels;
}

// From a source's contents to kinds. Only the names that a voxel of the region has are looked up,
// and so prepared or warned of.
typedef struct translation {
    const name_table *names;
    node_kinds *kinds;
    int32_t known[UINT16_MAX + 1]; // or NO_KIND_YET
} translation;

static uint16_t translate(translation *table, uint16_t content) {
    if (table->known[content] == NO_KIND_YET) {
        table->known[content] = kind_of(table->kinds, table->names->names.items[content]);
    }
    return (uint16_t)table->known[content];
}

static void translate_block(translation *table, skink_voxel *voxels) {
    if (memcmp(voxels, voxels + 1, (SKINK_BLOCK_VOXELS - 1) * sizeof *voxels) == 0) {
        skink_voxel all = {translate(table, voxels->content), voxels->param1, voxels->param2};
        for (size_t i = 0; i < SKINK_BLOCK_VOXELS; i++) {
            voxels[i] = all;
        }
        return;
    }
    for (size_t i = 0; i < SKINK_BLOCK_VOXELS; i++) {
        voxels[i].content = translate(table, voxels[i].content);
    }
}

static void turn_into_kinds(const voxel_region *region, size_t index, translation *table) {
    skink_voxel *voxel = voxels_of(region, index);
    if (!region->open_air) {
        translate_block(table, voxel);
        return;
    }
    grid_box nodes = nodes_of_block(region->blocks.items[index]);
    FOR_EACH_POINT (node, nodes) {
        if (box_holds(region->shape.box, node)) {
            voxel->content = translate(table, voxel->content);
        } else {
            *voxel = *region->open_air;
        }
        voxel++;
    }
}

typedef struct reduction {
    voxel_region *region;
    const node_dump *kinds;
    size_t first;
    size_t end;
} reduction;

// A still frame needs only the tier that each block is drawn at.
static void reduce_some(void *context, size_t part) {
    const reduction *job = context;
    const voxel_region *region = job->region;
    skink_lod_reducer *reducer = NULL;
    skink_lod_reducer_create(NULL, job->kinds->nodes.items, job->kinds->nodes.count, &reducer,
                             NULL);
    or_exit(reducer);
    size_t first = job->first + part * BLOCKS_A_REDUCTION;
    for (size_t i = first; i < job->end && i < first + BLOCKS_A_REDUCTION; i++) {
        held_block *held = &region->held[i];
        grid_point block = region->blocks.items[i];
        held->tier = (uint8_t)tier_of_block(&region->shape.tiers, block);
        uint32_t kept = held->tier == SKINK_NEAR_TIER ? 1 : held->tier;
        if (voxel_region_draws(region, block)) {
            skink_lod_reduce(reducer, held->voxels,
                             &(skink_lod_chain_options){kept, kept, region->shape.rules},
                             &held->chain, NULL);
            or_exit(held->chain);
        }
        if (!touches_near_block(&region->shape.tiers, block)) {
            free(held->voxels);
            held->voxels = NULL;
        }
    }
    skink_lod_reducer_free(reducer);
}

static void reduce_blocks(voxel_region *region, const node_kinds *kinds, size_t first, size_t end) {
    const tier_rule *rule = &region->shape.tiers;
    if (rule->view.focal_pixels > 0 || rule->fixed != SKINK_NEAR_TIER) {
        reduction job = {region, &kinds->dump, first, end};
        parallel_for((end - first + BLOCKS_A_REDUCTION - 1) / BLOCKS_A_REDUCTION, reduce_some,
                     &job);
    }
}

// Blocks that have their light are reduced as they come, and their voxels dropped.
static bool read_blocks(const block_source *source, node_kinds *kinds, progress_report *progress,
                        voxel_region *region, failure *why) {
    translation *table = allocate(1, sizeof *table);
    table->names = source->names;
    table->kinds = kinds;
    for (size_t i = 0; i <= UINT16_MAX; i++) {
        table->known[i] = NO_KIND_YET;
    }
    size_t count = region->blocks.count;
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        progress("reading", i, count);
        region->held[i].voxels = allocate(SKINK_BLOCK_VOXELS, sizeof(skink_voxel));
        ok = source->read(source->owner, region->blocks.items[i], voxels_of(region, i), why);
        if (ok) {
            turn_into_kinds(region, i, table);
        }
        if (ok && !source->is_unlit && (i + 1 == count || (i + 1) % BLOCKS_A_READ == 0)) {
            reduce_blocks(region, kinds, i - i % BLOCKS_A_READ, i + 1);
        }
    }
    free(table);
    return ok;
}

static skink_voxel *voxel_in_box(const skink_voxel_box *box, grid_point low, grid_point node) {
    size_t row = (size_t)(node.z - low.z) * box->size[1] + (size_t)(node.y - low.y);
    return &box->voxels[row * box->size[0] + (size_t)(node.x - low.x)];
}

static void copy_with_box(voxel_region *region, const skink_voxel_box *box, grid_point low,
                          bool into_box) {
    for (size_t i = 0; i < region->blocks.count; i++) {
        skink_voxel *own = voxels_of(region, i);
        grid_box nodes = nodes_of_block(region->blocks.items[i]);
        FOR_EACH_POINT (node, nodes) {
            skink_voxel *boxed = voxel_in_box(box, low, node);
            *(into_box ? boxed : own) = *(into_box ? own : boxed);
            own++;
        }
    }
}

static bool spread_light(voxel_region *region, node_kinds *kinds, failure *why) {
    grid_box bounds = nodes_of_blocks(&region->blocks);
    skink_voxel_box box = {allocate(box_volume(bounds), sizeof *box.voxels),
                           {(uint32_t)(bounds.max.x - bounds.min.x + 1),
                            (uint32_t)(bounds.max.y - bounds.min.y + 1),
                            (uint32_t)(bounds.max.z - bounds.min.z + 1)}};
    uint16_t air = kind_of(kinds, "air");
    for (size_t i = 0, count = box_volume(bounds); i < count; i++) {
        box.voxels[i].content = air;
    }
    copy_with_box(region, &box, bounds.min, true);

    skink_light_traits *traits = allocate(kinds->dump.nodes.count, sizeof *traits);
    for (size_t i = 0; i < kinds->dump.nodes.count; i++) {
        traits[i] = skink_node_light_traits(&kinds->dump.nodes.items[i], false);
    }
    skink_light_table table = {traits, kinds->dump.nodes.count};
    skink_error error;
    bool ok = skink_light_propagate(NULL, &table, NULL, &box, &error) == SKINK_OK ||
              FAIL(why, "%s", error.message);
    copy_with_box(region, &box, bounds.min, false);
    free(traits);
    free(box.voxels);
    reduce_blocks(region, kinds, 0, region->blocks.count);
    return ok;
}

bool voxel_region_load(const block_source *source, const region_shape *shape, const culling *cull,
                       node_kinds *kinds, progress_report *progress, voxel_region *region,
                       failure *why) {
    *region = (voxel_region){*shape};
    if (shape->is_cut_out) {
        region->open_air = allocate(SKINK_BLOCK_VOXELS, sizeof *region->open_air);
        skink_voxel air = {kind_of(kinds, "air"), SKINK_SUN_LEVEL};
        for (size_t i = 0; i < SKINK_BLOCK_VOXELS; i++) {
            region->open_air[i] = air;
        }
    }
    return list_blocks(source, *cull, region, why) &&
           read_blocks(source, kinds, progress, region, why) &&
           (!source->is_unlit || region->blocks.count == 0 || spread_light(region, kinds, why));
}

void voxel_region_free(voxel_region *region) {
    for (size_t i = 0; region->held && i < region->blocks.count; i++) {
        free(region->held[i].voxels);
        skink_lod_chain_free(NULL, region->held[i].chain);
    }
    free(region->blocks.items);
    free(region->held);
    free(region->open_air);
    *region = (voxel_region){0};
}

const held_block *voxel_region_find(const voxel_region *region, grid_point block) {
    const grid_point *found = LIST_FIND(&region->blocks, &block, compare_grid_points);
    return found ? &region->held[found - region->blocks.items] : NULL;
}

static const skink_voxel *find_voxels(const voxel_region *region, grid_point block) {
    const held_block *held = voxel_region_find(region, block);
    if (held) {
        return held->voxels;
    }
    return box_holds(blocks_of_nodes(region->shape.box), block) ? NULL : region->open_air;
}

skink_neighbourhood voxel_region_around(const voxel_region *region, grid_point block) {
    skink_neighbourhood around = {.position = {block.x, block.y, block.z}};
    grid_box neighbours = box_grown((grid_box){block, block}, 1);
    size_t index = 0;
    FOR_EACH_POINT (neighbour, neighbours) {
        around.blocks[index++] = find_voxels(region, neighbour);
    }
    return around;
}
