// From a block's voxels to its chain. Every tier is taken from the nodes themselves, so errors do
// not pile up along the chain.
#include "base/error.h"
#include "base/memory.h"
#include "light/levels.h"
#include "mesh/lod/cells.h"
#include "mesh/lod/kept_nodes.h"
#include "mesh/lod/mesher.h"

#include <inttypes.h>
#include <string.h>

struct skink_lod_reducer {
    skink_host host;
    block_survey block;
    level_draft draft;
    uint8_t brightness[SKINK_SUN_LEVEL + 1];
    size_t node_count;
    reduction_traits traits[]; // one for each definition, and then the unknown node
};

// Its traits are left unset.
static skink_lod_reducer *new_reducer(const skink_host *host, size_t node_count,
                                      skink_error *error) {
    skink_lod_reducer *made =
        skink_allocate(host, 1, sizeof *made + (node_count + 1) * sizeof *made->traits, error);
    if (made) {
        made->host = host_copy(host);
        made->node_count = node_count;
        for (uint32_t level = 0; level <= SKINK_SUN_LEVEL; level++) {
            made->brightness[level] = skink_light_decode(level);
        }
    }
    return made;
}

skink_status skink_lod_reducer_create(const skink_host *host, const skink_node *nodes,
                                      size_t node_count, skink_lod_reducer **reducer,
                                      skink_error *error) {
    *reducer = NULL;
    if (node_count > 0 && !nodes) {
        return SKINK_FAIL(error, SKINK_ERROR_ARGUMENT, "a reducer's list of nodes is NULL");
    }
    uint32_t limit = skink_host_limits(host).node_kinds;
    if (node_count > limit) {
        return SKINK_FAIL(error, SKINK_ERROR_LIMIT, "past the limit of %" PRIu32 " kinds of node",
                          limit);
    }
    *reducer = new_reducer(host, node_count, error);
    for (size_t i = 0; *reducer && i <= node_count; i++) {
        (*reducer)->traits[i] = skink_reduction_traits(i < node_count ? &nodes[i] : NULL);
    }
    return *reducer ? SKINK_OK : SKINK_ERROR_MEMORY;
}

skink_status skink_reducer_copy(const skink_lod_reducer *reducer, skink_lod_reducer **copy,
                                skink_error *error) {
    *copy = new_reducer(&reducer->host, reducer->node_count, error);
    if (!*copy) {
        return SKINK_ERROR_MEMORY;
    }
    memcpy((*copy)->traits, reducer->traits, (reducer->node_count + 1) * sizeof *reducer->traits);
    return SKINK_OK;
}

void skink_lod_reducer_free(skink_lod_reducer *reducer) {
    if (reducer) {
        const skink_host host = reducer->host;
        skink_release(&host, reducer);
    }
}

static uint8_t brightness_of(const skink_lod_reducer *reducer, reduction_traits traits,
                             unsigned level) {
    level = level > traits.light_source ? level : traits.light_source;
    return has_trait(traits, TRAIT_LIT) ? reducer->brightness[level] : 0;
}

// The voxels of `run`, which lies in one row, are all the same.
static void survey_run(skink_lod_reducer *reducer, skink_voxel voxel, const node_box *run) {
    block_survey *block = &reducer->block;
    reduction_traits traits =
        reducer->traits[voxel.content < reducer->node_count ? voxel.content : reducer->node_count];
    uint8_t day = brightness_of(reducer, traits, voxel.param1 & LEVEL_MASK);
    uint8_t night = brightness_of(reducer, traits, voxel.param1 >> NIGHT_SHIFT);
    int y = run->low[AXIS_Y];
    int z = run->low[AXIS_Z];
    unsigned ignored = block->rules == SKINK_LOD_RULES_GOANNA ? TRAITS_BEYOND_GOANNA : 0;
    for (unsigned sets = traits.sets & ~ignored; sets; sets &= sets - 1) {
        block->sets[lowest_bit(sets)].rows[z][y] |= (uint16_t)row_mask(run);
    }
    block->daylit.rows[z][y] |= (uint16_t)(day > 0 ? row_mask(run) : 0);
    block->sunlit.rows[z][y] |= (uint16_t)(day == UINT8_MAX ? row_mask(run) : 0);
    block->skylit.rows[z][y] |= (uint16_t)(day > night ? row_mask(run) : 0);
    for (int x = run->low[AXIS_X]; x < run->high[AXIS_X]; x++) {
        int index = x + SIDE * (y + SIDE * z);
        block->looks[index] = (skink_voxel){voxel.content, 0, voxel.param2 & traits.param2_mask};
        block->day[index] = day;
        block->night[index] = night;
    }
}

static void survey(skink_lod_reducer *reducer, const skink_voxel *row) {
    memset(reducer->block.sets, 0, sizeof reducer->block.sets);
    reducer->block.daylit = reducer->block.sunlit = reducer->block.skylit = *skink_no_nodes();
    FOR_EACH_ROW (y, z, whole_block) {
        for (int first = 0, x = 1; x <= SIDE; x++) {
            if (x == SIDE || memcmp(&row[x], &row[first], sizeof *row) != 0) {
                survey_run(reducer, row[first], &(node_box){{first, y, z}, {x, y + 1, z + 1}});
                first = x;
            }
        }
        row += SIDE;
    }
}

static block_shape exact_shape(const block_survey *block) {
    block_shape exact = {{[PART_GROUND] = block->sets[TRAIT_SOLID],
                          [PART_SHEER] = block->sets[TRAIT_SHEER],
                          [PART_CROWN] = block->sets[TRAIT_LEAVES],
                          [PART_LIQUID] = block->sets[TRAIT_LIQUID]}};
    skink_nodes_remove(&exact.parts[PART_SHEER], &exact.parts[PART_CROWN]);
    return exact;
}

static skink_status add_levels(skink_lod_reducer *reducer, const skink_voxel *voxels,
                               uint32_t finest, uint32_t coarsest, skink_lod_chain *chain,
                               skink_error *error) {
    const block_shape exact = exact_shape(&reducer->block);
    level_draft *draft = &reducer->draft;
    skink_status status = SKINK_OK;
    for (uint32_t tier = finest; status == SKINK_OK && tier <= coarsest; tier++) {
        block_shape sources;
        draft->shift = (int)(tier - FINEST_TIER);
        skink_simplify(&exact, 1 << draft->shift, reducer->block.rules, &draft->shape, &sources);
        draft->crown_shade = skink_crown_shade(&exact, &draft->shape);
        skink_draft_cells(&reducer->block, &sources, draft);
        skink_draft_kept_nodes(&reducer->block, voxels, draft);
        status = skink_chain_store_level(&reducer->host, draft, chain, error);
    }
    return status;
}

skink_status skink_lod_reduce(skink_lod_reducer *reducer,
                              const skink_voxel voxels[SKINK_BLOCK_VOXELS],
                              const skink_lod_chain_options *options, skink_lod_chain **chain,
                              skink_error *error) {
    *chain = NULL;
    uint32_t finest = options && options->finest ? options->finest : FINEST_TIER;
    uint32_t coarsest = options && options->coarsest ? options->coarsest : SKINK_COARSEST_TIER;
    if (finest > coarsest || coarsest > SKINK_COARSEST_TIER) {
        return SKINK_FAIL(error, SKINK_ERROR_ARGUMENT,
                          "a chain's tiers rise from 1 to %d, not from %" PRIu32 " to %" PRIu32,
                          SKINK_COARSEST_TIER, finest, coarsest);
    }
    unsigned rules = options ? options->rules : SKINK_LOD_RULES_DEFAULT;
    if (rules > SKINK_LOD_RULES_GOANNA) {
        return SKINK_FAIL(error, SKINK_ERROR_ARGUMENT, "a chain has no rules numbered %" PRIu32,
                          rules);
    }
    reducer->block.rules = reducer->draft.rules = (skink_lod_rules)rules;
    skink_lod_chain *made = skink_allocate_zeroed(&reducer->host, 1, sizeof *made, error);
    if (!made) {
        return SKINK_ERROR_MEMORY;
    }
    made->bytes = sizeof *made;
    survey(reducer, voxels);
    skink_chain_store_hiding(&reducer->block.sets[TRAIT_HIDING], made);
    skink_status status = add_levels(reducer, voxels, finest, coarsest, made, error);
    if (status != SKINK_OK) {
        skink_lod_chain_free(&reducer->host, made);
        return status;
    }
    *chain = made;
    return SKINK_OK;
}
