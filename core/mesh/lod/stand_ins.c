#include "mesh/lod/stand_ins.h"

enum {
    VOTER_RANKS = 3,
    MOST_CANDIDATES = 32, // kinds in one vote, from the top down; later ones cannot win
};

// The nodes that one part stands for in one cell.
typedef struct district {
    const block_survey *block;
    const node_set *nodes;
    const node_box *box;
} district;

typedef struct poll {
    skink_voxel candidates[MOST_CANDIDATES]; // the highest first
    int votes[MOST_CANDIDATES];
    int count;
    int turnout;
} poll;

void skink_find_voters(const block_survey *block, electorate *voters) {
    voters->block = block;
    voters->bare_anywhere = voters->open_above = voters->open_aside = *skink_no_nodes();
    node_set open = block->sunlit;
    skink_nodes_remove(&open, &block->sets[TRAIT_SHEER]);
    for (unsigned face = 0; face < SKINK_FACE_COUNT; face++) {
        voters->daylit[face] = skink_nodes_facing(&block->daylit, skink_no_nodes(), face);
        node_set buried = skink_nodes_facing(&block->sets[TRAIT_SOLID], skink_no_nodes(), face);
        voters->bare[face] = *skink_all_nodes();
        skink_nodes_remove(&voters->bare[face], &buried);
        skink_nodes_add(&voters->bare_anywhere, &voters->bare[face]);
        if (face != SKINK_FACE_BOTTOM) {
            node_set facing = skink_nodes_facing(&open, skink_no_nodes(), face);
            skink_nodes_add(face == SKINK_FACE_TOP ? &voters->open_above : &voters->open_aside,
                            &facing);
        }
    }
}

// From above, a node shows the snow or carpet that lies on it.
static skink_voxel look_of(const block_survey *block, int x, int y, int z, bool is_from_above) {
    bool is_covered = is_from_above && y < LAST && block->sets[TRAIT_COVER].rows[z][y + 1] >> x & 1;
    return block->looks[index_at(x, y + is_covered, z)];
}

static void cast_vote(skink_voxel look, poll *tally) {
    int i = 0;
    while (i < tally->count && !is_same_look(tally->candidates[i], look)) {
        i++;
    }
    if (i == tally->count && i < MOST_CANDIDATES) {
        tally->candidates[tally->count] = look;
        tally->votes[tally->count++] = 0;
    }
    if (i < tally->count) {
        tally->votes[i]++;
        tally->turnout++;
    }
}

// False if none of the district's nodes may vote.
static bool take_poll(const district *place, const node_set *voters, bool is_from_above,
                      poll *tally) {
    const node_box *box = place->box;
    tally->count = tally->turnout = 0;
    for (int y = box->high[AXIS_Y] - 1; y >= box->low[AXIS_Y]; y--) {
        for (int z = box->low[AXIS_Z]; z < box->high[AXIS_Z]; z++) {
            unsigned row = place->nodes->rows[z][y] & voters->rows[z][y] & row_mask(box);
            for (; row; row &= row - 1) {
                cast_vote(look_of(place->block, lowest_bit(row), y, z, is_from_above), tally);
            }
        }
    }
    return tally->count > 0;
}

// The commonest look wins, and of equals the highest.
static bool elect(const district *place, const node_set *voters, bool is_from_above,
                  skink_voxel *winner) {
    poll tally;
    if (!take_poll(place, voters, is_from_above, &tally)) {
        return false;
    }
    int best = 0;
    for (int i = 1; i < tally.count; i++) {
        best = tally.votes[i] > tally.votes[best] ? i : best;
    }
    *winner = tally.candidates[best];
    return true;
}

// Each look wins as often as its share of the votes, so a mixed wood keeps its mean colour. By
// majority, the rarer trees would vanish from every cell.
static bool draw_lots(const district *place, const node_set *voters, bool is_from_above,
                      skink_voxel *winner) {
    poll tally;
    if (!take_poll(place, voters, is_from_above, &tally)) {
        return false;
    }
    int lot = (int)(skink_nodes_lot(place->nodes, place->box) % (uint32_t)tally.turnout);
    int drawn = 0;
    for (; lot >= tally.votes[drawn]; drawn++) {
        lot -= tally.votes[drawn];
    }
    *winner = tally.candidates[drawn];
    return true;
}

static void elect_ground(const district *place, const electorate *voters, skink_voxel *sides) {
    skink_voxel commonest = {0};
    bool knows_commonest = false;
    bool is_bare = has_any_node(&voters->bare_anywhere, place->box);
    for (unsigned face = 0; face < SKINK_FACE_COUNT; face++) {
        // A step that only the coarse ground has is cut through the surface.
        const node_set *ranks[VOTER_RANKS] = {&voters->daylit[face],
                                              &voters->daylit[SKINK_FACE_TOP], &voters->bare[face]};
        bool is_elected = false;
        for (size_t i = 0; is_bare && !is_elected && i < VOTER_RANKS; i++) {
            is_elected = elect(place, ranks[i], face == SKINK_FACE_TOP, &sides[face]);
        }
        if (!is_elected) {
            knows_commonest = knows_commonest || elect(place, skink_all_nodes(), false, &commonest);
            sides[face] = commonest;
        }
    }
}

void skink_elect_stand_ins(const electorate *voters, const node_set *nodes, part which,
                           const node_box *box, coarse_cell *cell) {
    const district place = {voters->block, nodes, box};
    skink_voxel *top = &cell->stand_ins[stand_in_slot(which, SKINK_FACE_TOP)];
    if (which == PART_GROUND) {
        elect_ground(&place, voters, top);
        return;
    }
    skink_voxel *rest = &cell->stand_ins[stand_in_slot(which, SKINK_FACE_BOTTOM)];
    bool draws = voters->block->rules != SKINK_LOD_RULES_GOANNA && which != PART_LIQUID;
    if (!(draws && draw_lots(&place, &voters->open_aside, false, rest)) &&
        !elect(&place, &voters->bare_anywhere, false, rest)) {
        elect(&place, skink_all_nodes(), false, rest);
    }
    if (!(draws && draw_lots(&place, &voters->open_above, true, top))) {
        *top = *rest;
    }
}

void skink_stand_for_itself(const block_survey *block, part which, const int at[AXIS_COUNT],
                            coarse_cell *cell) {
    bool takes_cover =
        which == PART_GROUND || (block->rules != SKINK_LOD_RULES_GOANNA && which != PART_LIQUID);
    for (unsigned face = 0; face < SKINK_FACE_COUNT; face++) {
        cell->stand_ins[stand_in_slot(which, face)] = look_of(
            block, at[AXIS_X], at[AXIS_Y], at[AXIS_Z], takes_cover && face == SKINK_FACE_TOP);
    }
}
