#include "mesh/lod/cells.h"

#include "mesh/lod/cell_light.h"
#include "mesh/lod/stand_ins.h"

#include <string.h>

typedef struct reduction {
    const block_survey *block;
    const block_shape *sources;
    level_draft *draft;
    electorate voters;
    outdoors open;
    skink_hash_index index; // of the draft's cells
} reduction;

static coarse_cell reduce_cell(const reduction *job, const node_box *box) {
    const block_survey *block = job->block;
    int filled =
        count_nodes(&block->sets[TRAIT_SOLID], box) + count_nodes(&block->sets[TRAIT_SHEER], box);
    coarse_cell cell = {
        .coverage = (uint8_t)((UINT8_MAX * filled + box_size(box) / 2) / box_size(box)),
        .has_light = has_any_node(&block->sets[TRAIT_LIT], box),
    };
    if (cell.has_light) {
        skink_light_cell(block, &job->open, box, &cell);
    }
    for (unsigned which = 0; which < PART_COUNT; which++) {
        if (has_any_node(&job->draft->shape.parts[which], box)) {
            skink_elect_stand_ins(&job->voters, &job->sources->parts[which], which, box, &cell);
        }
    }
    return cell;
}

// What reduce_cell() would give for a cell of one node.
static coarse_cell node_as_cell(const reduction *job, const int at[AXIS_COUNT]) {
    const block_survey *block = job->block;
    int index = index_at(at[AXIS_X], at[AXIS_Y], at[AXIS_Z]);
    coarse_cell cell = {.has_light = has_node(&block->sets[TRAIT_LIT], at),
                        .night = block->night[index],
                        .day = block->day[index]};
    for (unsigned which = 0; which < PART_COUNT; which++) {
        if (has_node(&job->sources->parts[which], at)) {
            cell.coverage = which == PART_LIQUID ? 0 : UINT8_MAX;
            skink_stand_for_itself(block, which, at, &cell);
        }
    }
    return cell;
}

static uint32_t hash_cell(const coarse_cell *cell) {
    uint64_t words[(sizeof *cell + sizeof(uint64_t) - 1) / sizeof(uint64_t)] = {0};
    memcpy(words, cell, sizeof *cell);
    uint64_t hash = 0;
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        hash = (hash ^ hash >> 32 ^ words[i]) * UINT64_C(0x9E3779B97F4A7C15);
    }
    return (uint32_t)(hash >> 48);
}

// The cell that is sought stands after the draft's last.
static bool is_sought(const void *key, uint32_t number) {
    const level_draft *draft = key;
    return memcmp(&draft->cells[number], &draft->cells[draft->cell_count], sizeof *draft->cells) ==
           0;
}

static uint16_t intern(reduction *job, const coarse_cell *cell) {
    level_draft *draft = job->draft;
    uint32_t hash = hash_cell(cell);
    draft->cells[draft->cell_count] = *cell;
    uint32_t number = skink_index_find(&job->index, hash, is_sought, draft);
    if (number == SKINK_NOT_FOUND) {
        number = (uint32_t)draft->cell_count++;
        skink_index_add(&job->index, hash, number);
    }
    return (uint16_t)number;
}

// Whether a cell is sure to come out as the one before it in its row: the two are of one kind of
// node throughout, evenly lit, and under no cover.
static bool repeats_last(const block_survey *block, const node_box *cell) {
    node_box both = *cell;
    both.low[AXIS_X] -= box_length(cell, AXIS_X);
    if (both.low[AXIS_X] < 0) {
        return false;
    }
    int first = index_at(both.low[AXIS_X], both.low[AXIS_Y], both.low[AXIS_Z]);
    FOR_EACH_ROW (y, z, both) {
        for (int x = both.low[AXIS_X]; x < both.high[AXIS_X]; x++) {
            int i = index_at(x, y, z);
            if (!is_same_look(block->looks[i], block->looks[first]) ||
                block->day[i] != block->day[first] || block->night[i] != block->night[first]) {
                return false;
            }
        }
        if (y < LAST && block->sets[TRAIT_COVER].rows[z][y + 1] & row_mask(&both)) {
            return false;
        }
    }
    return true;
}

void skink_draft_cells(const block_survey *block, const block_shape *sources, level_draft *draft) {
    reduction job;
    job.block = block;
    job.sources = sources;
    job.draft = draft;
    job.index = (skink_hash_index){draft->slots, (size_t)DRAFT_SLOTS >> 3 * draft->shift};
    skink_index_clear(&job.index);
    skink_find_voters(block, &job.voters);
    skink_find_outdoors(block, &job.open);
    draft->cell_count = 0;
    int size = 1 << draft->shift;
    uint16_t *place = draft->cell_at;
    FOR_EACH_CELL (box, size) {
        if (repeats_last(block, &box)) {
            *place = place[-1];
        } else {
            coarse_cell cell = size == 1 ? node_as_cell(&job, box.low) : reduce_cell(&job, &box);
            *place = intern(&job, &cell);
        }
        place++;
    }
}
