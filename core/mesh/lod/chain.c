#include "mesh/lod/chain.h"

#include "base/memory.h"

#include <string.h>

static const node_set *shared_set(const node_set *nodes) {
    if (is_empty_set(nodes)) {
        return skink_no_nodes();
    }
    return skink_nodes_equal(nodes, skink_all_nodes()) ? skink_all_nodes() : NULL;
}

static void *append(char **next, const void *source, size_t bytes) {
    void *copy = memcpy(*next, source, bytes);
    *next += bytes;
    return copy;
}

skink_status skink_chain_store_level(const skink_host *host, const level_draft *draft,
                                     skink_lod_chain *chain, skink_error *error) {
    chain_level level = {.kept_count = draft->kept_count,
                         .rules = draft->rules,
                         .crown_shade = draft->crown_shade,
                         .shift = draft->shift};
    size_t places = draft->cell_count > 1 ? (size_t)SKINK_BLOCK_VOXELS >> 3 * draft->shift : 0;
    size_t cell_bytes = draft->cell_count * sizeof *draft->cells;
    size_t kept_bytes = (size_t)draft->kept_count * sizeof *draft->kept;
    size_t bytes = sizeof level + cell_bytes + kept_bytes + places * sizeof *draft->cell_at;
    for (int which = 0; which < PART_COUNT; which++) {
        level.parts[which] = shared_set(&draft->shape.parts[which]);
        bytes += level.parts[which] ? 0 : sizeof(node_set);
    }
    chain_level *stored = skink_allocate(host, 1, bytes, error);
    if (!stored) {
        return SKINK_ERROR_MEMORY;
    }
    char *next = (char *)(stored + 1);
    level.cells = append(&next, draft->cells, cell_bytes);
    level.kept = append(&next, draft->kept, kept_bytes);
    level.cell_at = places ? append(&next, draft->cell_at, places * sizeof *draft->cell_at) : NULL;
    for (int which = 0; which < PART_COUNT; which++) {
        if (!level.parts[which]) {
            level.parts[which] = append(&next, &draft->shape.parts[which], sizeof(node_set));
        }
    }
    *stored = level;
    chain->levels[draft->shift] = stored;
    chain->bytes += bytes;
    return SKINK_OK;
}

void skink_chain_store_hiding(const node_set *hiding, skink_lod_chain *chain) {
    for (unsigned face = 0; face < SKINK_FACE_COUNT; face++) {
        node_box side = box_side(whole_block, face);
        int axis = axis_of(face);
        FOR_EACH_ROW (y, z, side) {
            unsigned row = hiding->rows[z][y];
            chain->hiding[face][axis == AXIS_Z ? y : z] |=
                (uint16_t)(axis == AXIS_X ? (row >> side.low[AXIS_X] & 1) << y : row);
        }
    }
}

node_set skink_chain_hiding(const skink_lod_chain *chain, skink_face face) {
    node_set hiding = {0};
    node_box side = box_side(whole_block, face);
    int axis = axis_of(face);
    FOR_EACH_ROW (y, z, side) {
        unsigned row = chain->hiding[face][axis == AXIS_Z ? y : z];
        hiding.rows[z][y] = (uint16_t)(axis == AXIS_X ? (row >> y & 1) << side.low[AXIS_X] : row);
    }
    return hiding;
}

void skink_lod_chain_free(const skink_host *host, skink_lod_chain *chain) {
    for (int i = 0; chain && i < SKINK_COARSEST_TIER; i++) {
        skink_release(host, chain->levels[i]);
    }
    skink_release(host, chain);
}

size_t skink_lod_chain_bytes(const skink_lod_chain *chain) {
    return chain->bytes;
}

bool skink_lod_chain_sample(const skink_lod_chain *chain, uint32_t tier, size_t voxel,
                            skink_lod_sample *sample) {
    static const skink_lod_fill fills[PART_COUNT] = {
        SKINK_FILL_SOLID, SKINK_FILL_SOLID, SKINK_FILL_SHEER, SKINK_FILL_SHEER, SKINK_FILL_LIQUID};
    *sample = (skink_lod_sample){0};
    const chain_level *level = level_of(chain, tier);
    if (!level || voxel >= SKINK_BLOCK_VOXELS) {
        return false;
    }
    const int node[] = {(int)voxel % SIDE, (int)voxel / SIDE % SIDE, (int)voxel / SIDE / SIDE};
    const coarse_cell *cell = cell_of(level, node);
    *sample = (skink_lod_sample){.coverage = cell->coverage,
                                 .has_light = cell->has_light,
                                 .night = cell->night,
                                 .day = cell->day};
    for (unsigned which = 0; which < PART_COUNT; which++) {
        for (unsigned face = 0; has_node(level->parts[which], node) && face < SKINK_FACE_COUNT;
             face++) {
            sample->fill = fills[which];
            sample->sides[face] = cell->stand_ins[stand_in_slot(which, face)];
        }
    }
    return true;
}
