#include "scene/voxel_region.h"

#include "scene/map_jobs.h"
#include "support/parallel.h"

#include <skink/light.h>
#include <stdlib.h>
#include <string.h>

enum {
    NO_KIND_YET = -1,
    BLOCKS_A_READ = 256, // the most far blocks that are held in full at once
    FAR_REACH_CELLS = 8, // how far a block changes the occlusion of a far tier
};

static bool comes_within(const region_shape *shape, grid_point block, double margin) {
    grid_box nodes = nodes_of_block(block);
    vector middle =
        plus((vector){nodes.min.x, nodes.min.y, nodes.min.z}, splat((SKINK_BLOCK_SIDE - 1) / 2.0));
    double distance = shape->reaches_spheres
                          ? length(minus(middle, shape->centre)) - BLOCK_DIAGONAL / 2.0
                          : distance_to_box(shape->centre, nodes);
    return shape->range <= 0 || distance <= shape->range + margin;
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

grid_box nodes_of_region(const skink_lod_region *region) {
    int32_t side = SKINK_BLOCK_SIDE << region->tier;
    const int32_t *at = region->position;
    grid_point low = {at[0] * side, at[1] * side, at[2] * side};
    return (grid_box){low, {low.x + side - 1, low.y + side - 1, low.z + side - 1}};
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
        int32_t reach = (int32_t)ceil(shape->range) + SKINK_BLOCK_SIDE + 1 +
                        shape->reaches_spheres * SKINK_BLOCK_SIDE / 2;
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
    return check_block_count(in_full, why) &&
           (kept <= MAX_FAR_BLOCKS ||
            FAIL(why, "%zu mapblocks are past the limit of %d for a far view", kept,
                 MAX_FAR_BLOCKS));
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

// Most blocks, and most rows of the others, are of one voxel throughout.
static inline bool translate_if_uniform(translation *table, skink_voxel *voxels, size_t count) {
    if (memcmp(voxels, voxels + 1, (count - 1) * sizeof *voxels) != 0) {
        return false;
    }
    uint16_t kind = translate(table, voxels->content);
    fill_voxels(voxels, count, (skink_voxel){kind, voxels->param1, voxels->param2});
    return true;
}

static void translate_block(translation *table, skink_voxel *voxels) {
    if (translate_if_uniform(table, voxels, SKINK_BLOCK_VOXELS)) {
        return;
    }
    for (skink_voxel *row = voxels; row < voxels + SKINK_BLOCK_VOXELS; row += SKINK_BLOCK_SIDE) {
        bool is_done = translate_if_uniform(table, row, SKINK_BLOCK_SIDE);
        for (size_t x = 0; !is_done && x < SKINK_BLOCK_SIDE; x++) {
            row[x].content = translate(table, row[x].content);
        }
    }
}

typedef struct loading {
    const block_source *source;
    voxel_region *region;
    progress_report *progress;
    skink_voxel open_air; // if the region is cut out
    translation table;
    skink_voxel voxels[SKINK_BLOCK_VOXELS]; // of the block in hand
} loading;

static bool read_block(loading *job, size_t index, failure *why) {
    const voxel_region *region = job->region;
    grid_point block = region->blocks.items[index];
    job->progress("reading", index, region->blocks.count);
    if (!job->source->read(job->source->owner, block, job->voxels, why)) {
        return false;
    }
    if (!region->shape.is_cut_out) {
        translate_block(&job->table, job->voxels);
        return true;
    }
    skink_voxel *voxel = job->voxels;
    FOR_EACH_POINT (node, nodes_of_block(block)) {
        if (box_holds(region->shape.box, node)) {
            voxel->content = translate(&job->table, voxel->content);
        } else {
            *voxel = job->open_air;
        }
        voxel++;
    }
    return true;
}

// A block that is not drawn matters only to the near mesh.
static bool insert_block(const loading *job, grid_point block, failure *why) {
    const tier_rule *rule = &job->region->shape.tiers;
    bool is_stored = rule->is_stored && tier_of_block(rule, block) != SKINK_NEAR_TIER;
    skink_block_use use = !voxel_region_draws(job->region, block) ? SKINK_BLOCK_UNDRAWN
                          : is_stored                             ? SKINK_BLOCK_STORED
                                                                  : SKINK_BLOCK_LIVE;
    skink_error error;
    return (use == SKINK_BLOCK_UNDRAWN && !touches_near_block(rule, block)) ||
           skink_map_insert(job->region->map, (int32_t[]){block.x, block.y, block.z}, job->voxels,
                            use, &error) == SKINK_OK ||
           FAIL(why, "%s", error.message);
}

// The map has no content yet, so its jobs only reduce blocks, and then it drops their voxels.
static bool load_lit_blocks(loading *job, failure *why) {
    const block_list *blocks = &job->region->blocks;
    bool ok = true;
    for (size_t i = 0; ok && i < blocks->count; i++) {
        ok = read_block(job, i, why) && insert_block(job, blocks->items[i], why) &&
             ((i + 1) % BLOCKS_A_READ != 0 || run_map_jobs(&(map_work){job->region->map}, why));
    }
    return ok;
}

static void copy_with_box(loading *job, grid_point block, const skink_voxel_box *box,
                          grid_point low, bool into_box) {
    skink_voxel *own = job->voxels;
    grid_box row_starts = nodes_of_block(block);
    row_starts.max.x = row_starts.min.x;
    FOR_EACH_POINT (node, row_starts) {
        size_t row = (size_t)(node.z - low.z) * box->size[1] + (size_t)(node.y - low.y);
        skink_voxel *boxed = &box->voxels[row * box->size[0] + (size_t)(node.x - low.x)];
        memcpy(into_box ? boxed : own, into_box ? own : boxed, SKINK_BLOCK_SIDE * sizeof *own);
        own += SKINK_BLOCK_SIDE;
    }
}

static bool spread_light(const node_dump *kinds, const skink_voxel_box *box, failure *why) {
    skink_light_traits *traits = allocate(kinds->nodes.count, sizeof *traits);
    for (size_t i = 0; i < kinds->nodes.count; i++) {
        traits[i] = skink_node_light_traits(&kinds->nodes.items[i], false);
    }
    skink_light_table table = {traits, kinds->nodes.count};
    skink_error error;
    bool ok = skink_light_propagate(NULL, &table, NULL, box, &error) == SKINK_OK ||
              FAIL(why, "%s", error.message);
    free(traits);
    return ok;
}

static bool load_unlit_blocks(loading *job, failure *why) {
    const block_list *blocks = &job->region->blocks;
    grid_box bounds = nodes_of_blocks(blocks);
    skink_voxel_box box = {allocate(box_volume(bounds), sizeof *box.voxels),
                           {(uint32_t)(bounds.max.x - bounds.min.x + 1),
                            (uint32_t)(bounds.max.y - bounds.min.y + 1),
                            (uint32_t)(bounds.max.z - bounds.min.z + 1)}};
    fill_voxels(box.voxels, box_volume(bounds), (skink_voxel){kind_of(job->table.kinds, "air")});
    bool ok = true;
    for (size_t i = 0; ok && i < blocks->count; i++) {
        ok = read_block(job, i, why);
        copy_with_box(job, blocks->items[i], &box, bounds.min, true);
    }
    ok = ok && spread_light(&job->table.kinds->dump, &box, why);
    for (size_t i = 0; ok && i < blocks->count; i++) {
        copy_with_box(job, blocks->items[i], &box, bounds.min, false);
        ok = insert_block(job, blocks->items[i], why);
    }
    free(box.voxels);
    return ok;
}

static bool surround_with_air(loading *job, failure *why) {
    const voxel_region *region = job->region;
    const grid_box inside = blocks_of_nodes(region->shape.box);
    fill_voxels(job->voxels, SKINK_BLOCK_VOXELS, job->open_air);
    bool ok = true;
    for (size_t i = 0; i < region->blocks.count; i++) {
        grid_point block = region->blocks.items[i];
        FOR_EACH_POINT (beside, box_grown((grid_box){block, block}, 1)) {
            ok = ok && (box_holds(inside, beside) || insert_block(job, beside, why));
        }
    }
    return ok;
}

static bool load_blocks(const block_source *source, node_kinds *kinds, progress_report *progress,
                        voxel_region *region, failure *why) {
    loading *job = allocate(1, sizeof *job);
    job->source = source;
    job->region = region;
    job->progress = progress;
    job->table.names = source->names;
    job->table.kinds = kinds;
    for (size_t i = 0; i <= UINT16_MAX; i++) {
        job->table.known[i] = NO_KIND_YET;
    }
    if (region->shape.is_cut_out) {
        job->open_air = (skink_voxel){kind_of(kinds, "air"), SKINK_SUN_LEVEL};
    }
    bool ok = (source->is_unlit && region->blocks.count > 0 ? load_unlit_blocks
                                                            : load_lit_blocks)(job, why) &&
              (!region->shape.is_cut_out || surround_with_air(job, why));
    free(job);
    return ok;
}

bool voxel_region_load(const block_source *source, const region_shape *shape, const culling *cull,
                       skink_map_desc meshing, node_kinds *kinds, progress_report *progress,
                       voxel_region *region, failure *why) {
    *region = (voxel_region){*shape};
    meshing.nodes = kinds->dump.nodes.items;
    meshing.node_count = kinds->dump.nodes.count;
    meshing.workers = (uint32_t)core_count();
    meshing.is_still = true;
    meshing.fixed_tier = shape->tiers.fixed;
    meshing.far_options.flat_colors = shape->tiers.flat_colors;
    meshing.rules = shape->rules;
    skink_error error;
    if (skink_map_create(NULL, &meshing, &region->map, &error) != SKINK_OK) {
        return FAIL(why, "%s", error.message);
    }
    skink_map_set_view(region->map, &shape->tiers.view);
    return list_blocks(source, *cull, region, why) &&
           load_blocks(source, kinds, progress, region, why);
}

void voxel_region_free(voxel_region *region) {
    skink_map_free(region->map);
    free(region->blocks.items);
    *region = (voxel_region){0};
}

const skink_voxel *voxel_region_node(const voxel_region *region, grid_point node) {
    grid_point block = block_of_node(node);
    const skink_voxel *voxels =
        skink_map_voxels(region->map, (int32_t[]){block.x, block.y, block.z});
    return voxels ? &voxels[voxel_index(node)] : NULL;
}

skink_neighbourhood voxel_region_around(const voxel_region *region, grid_point block) {
    return skink_map_neighbourhood(region->map, (int32_t[]){block.x, block.y, block.z});
}
