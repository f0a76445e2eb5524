#include "mesh/lod/cells.h"

#include "mesh/lod/cell_light.h"

#include <string.h>

enum {
    VOTER_RANKS = 3,
    MOST_CANDIDATES = 32, // kinds in one vote: any more are too rare to win
};

// Who may vote for each side, by rank. Only faces that can be seen should colour the side of a
// cell, or every far hillside would be the stone under its turf.
typedef struct electorate {
    node_set daylit[SKINK_FACE_COUNT]; // has daylight in front
    node_set bare[SKINK_FACE_COUNT];   // has no solid in front, as far as the block knows
    node_set bare_anywhere;
} electorate;

typedef struct reduction {
    const block_survey *block;
    const block_shape *sources;
    level_draft *draft;
    electorate voters;
    outdoors open;
    skink_hash_index index; // of the draft's cells
} reduction;

static bool is_same_look(skink_voxel one, skink_voxel other) {
    return one.content == other.content && one.param2 == other.param2;
}

static void find_voters(const block_survey *block, electorate *voters) {
    voters->bare_anywhere = *skink_no_nodes();
    for (unsigned face = 0; face < SKINK_FACE_COUNT; face++) {
        voters->daylit[face] = skink_nodes_facing(&block->daylit, skink_no_nodes(), face);
        node_set buried = skink_nodes_facing(&block->sets[TRAIT_SOLID], skink_no_nodes(), face);
        voters->bare[face] = *skink_all_nodes();
        skink_nodes_remove(&voters->bare[face], &buried);
        skink_nodes_add(&voters->bare_anywhere, &voters->bare[face]);
    }
}

// From above, a node shows the snow or carpet that lies on it.
static skink_voxel look_of(const block_survey *block, int x, int y, int z, bool is_from_above) {
    bool is_covered = is_from_above && y < LAST && block->sets[TRAIT_COVER].rows[z][y + 1] >> x & 1;
    return block->looks[index_at(x, y + is_covered, z)];
}

// The commonest look among the cell's nodes that are in both sets. Of equals, the highest wins.
static bool elect(const block_survey *block, const node_set *nodes, const node_set *voters,
                  const node_box *cell, bool is_from_above, skink_voxel *winner) {
    skink_voxel candidates[MOST_CANDIDATES];
    int votes[MOST_CANDIDATES];
    int count = 0;
    for (int y = cell->high[AXIS_Y] - 1; y >= cell->low[AXIS_Y]; y--) {
        for (int z = cell->low[AXIS_Z]; z < cell->high[AXIS_Z]; z++) {
            unsigned row = nodes->rows[z][y] & voters->rows[z][y] & row_mask(cell);
            for (; row; row &= row - 1) {
                skink_voxel look = look_of(block, lowest_bit(row), y, z, is_from_above);
                int i = 0;
                while (i < count && !is_same_look(candidates[i], look)) {
                    i++;
                }
                if (i < count) {
                    votes[i]++;
                } else if (count < MOST_CANDIDATES) {
                    candidates[count] = look;
                    votes[count++] = 1;
                }
            }
        }
    }
    for (int i = 0, most = 0; i < count; i++) {
        *winner = votes[i] > most ? candidates[i] : *winner;
        most = votes[i] > most ? votes[i] : most;
    }
    return count > 0;
}

static void elect_ground(const reduction *job, const node_box *cell, skink_voxel *sides) {
    const node_set *ground = &job->sources->parts[PART_GROUND];
    const electorate *voters = &job->voters;
    skink_voxel commonest = {0};
    bool knows_commonest = false;
    bool is_bare = has_any_node(&voters->bare_anywhere, cell);
    for (unsigned face = 0; face < SKINK_FACE_COUNT; face++) {
        // A step that only the coarse ground has is cut through the surface.
        const node_set *ranks[VOTER_RANKS] = {&voters->daylit[face],
                                              &voters->daylit[SKINK_FACE_TOP], &voters->bare[face]};
        bool is_elected = false;
        for (size_t i = 0; is_bare && !is_elected && i < VOTER_RANKS; i++) {
            is_elected =
                elect(job->block, ground, ranks[i], cell, face == SKINK_FACE_TOP, &sides[face]);
        }
        if (!is_elected) {
            knows_commonest = knows_commonest ||
                              elect(job->block, ground, skink_all_nodes(), cell, false, &commonest);
            sides[face] = commonest;
        }
    }
}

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
        const node_set *nodes = &job->sources->parts[which];
        skink_voxel *stand_in = &cell.stand_ins[stand_in_slot(which, 0)];
        if (!has_any_node(&job->draft->shape.parts[which], box)) {
            continue;
        }
        if (which == PART_GROUND) {
            elect_ground(job, box, stand_in);
        } else if (!elect(block, nodes, &job->voters.bare_anywhere, box, false, stand_in)) {
            elect(block, nodes, skink_all_nodes(), box, false, stand_in);
        }
    }
    return cell;
}

// What reduce_cell() would give for a cell of one node.
static coarse_cell node_as_cell(const block_survey *block, const int at[AXIS_COUNT]) {
    int index = index_at(at[AXIS_X], at[AXIS_Y], at[AXIS_Z]);
    coarse_cell cell = {.has_light = has_node(&block->sets[TRAIT_LIT], at),
                        .night = block->night[index],
                        .day = block->day[index]};
    if (has_node(&block->sets[TRAIT_SOLID], at)) {
        cell.coverage = UINT8_MAX;
        for (unsigned face = 0; face < SKINK_FACE_COUNT; face++) {
            cell.stand_ins[face] =
                look_of(block, at[AXIS_X], at[AXIS_Y], at[AXIS_Z], face == SKINK_FACE_TOP);
        }
    } else if (has_node(&block->sets[TRAIT_SHEER], at)) {
        cell.coverage = UINT8_MAX;
        cell.stand_ins[stand_in_slot(PART_SHEER, 0)] = block->looks[index];
    } else if (has_node(&block->sets[TRAIT_LIQUID], at)) {
        cell.stand_ins[stand_in_slot(PART_LIQUID, 0)] = block->looks[index];
    }
    return cell;
}

static uint32_t hash_cell(const coarse_cell *cell) {
    uint64_t words[sizeof *cell / sizeof(uint64_t)];
    memcpy(words, cell, sizeof words);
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
    memset(draft->slots, 0, job.index.slot_count * sizeof *draft->slots);
    find_voters(block, &job.voters);
    skink_find_outdoors(block, &job.open);
    draft->cell_count = 0;
    int size = 1 << draft->shift;
    uint16_t *place = draft->cell_at;
    FOR_EACH_CELL (box, size) {
        if (repeats_last(block, &box)) {
            *place = place[-1];
        } else {
            coarse_cell cell = size == 1 ? node_as_cell(block, box.low) : reduce_cell(&job, &box);
            *place = intern(&job, &cell);
        }
        place++;
    }
}
