// The light of a cell, and the nodes that stand for it, against the rules taken node by node.
#include "mesh/lod/shape.h"
#include "support/grid.h"
#include "support/made_game.h"
#include "unit/suite.h"

#define BOX(...) ((grid_box){__VA_ARGS__})

enum {
    AIR,
    TORCH,
    SNOW,
    WATER,
    RIVER,
    LEAVES,
    NEEDLES,
    GLASS,
    STONE, // the rest are solid too
    LOG,
    WOOL,
    KINDS,
    TORCH_LEVEL = 9,
};

#define LIT .paramtype = SKINK_PARAM_LIGHT

static const skink_box thin_layer = {{-0.5F, -0.5F, -0.5F}, {0.5F, -0.25F, 0.5F}};
static const skink_node_box snow_box = {.type = SKINK_BOX_FIXED, .fixed = {&thin_layer, 1}};

static const skink_node kinds[KINDS] = {
    AIR_NODE,
    {"t:torch", DRAWN_AS(TORCHLIKE), LIT, .light_source = TORCH_LEVEL},
    {"t:snow", DRAWN_AS(NODEBOX), LIT, .node_box = &snow_box},
    {"t:water", DRAWN_AS(LIQUID), LIT},
    {"t:river", DRAWN_AS(LIQUID), LIT},
    {"t:leaves", DRAWN_AS(ALLFACES), LIT},
    {"t:needles", DRAWN_AS(ALLFACES), LIT},
    {"t:glass", DRAWN_AS(GLASSLIKE), LIT},
    {"t:stone", LIT}, // a solid holds no light, whatever its definition says
    {"t:log", PARAM2(FACEDIR)},
    {"t:wool", PARAM2(COLOR), .palette = "palette.png"},
};

static const grid_box block = {{0}, {LAST, LAST, LAST}};
static const grid_point steps[SKINK_FACE_COUNT] = {{0, 1, 0},  {0, -1, 0}, {1, 0, 0},
                                                   {-1, 0, 0}, {0, 0, 1},  {0, 0, -1}};
static skink_voxel voxels[SKINK_BLOCK_VOXELS];
static skink_lod_rules rules;
static skink_lod_chain *chain;

static int draw_below(int limit) {
    static uint32_t state = 1;
    state = state * 1664525U + 1013904223U;
    return (int)((state >> 16) * (uint32_t)limit >> 16);
}

static int index_of(grid_point at) {
    return at.x + SIDE * (at.y + SIDE * at.z);
}

// Dark air, outside the block.
static skink_voxel voxel_at(grid_point at) {
    return (unsigned)(at.x | at.y | at.z) < SIDE ? voxels[index_of(at)] : (skink_voxel){AIR};
}

static grid_point towards(grid_point at, int face) {
    return (grid_point){at.x + steps[face].x, at.y + steps[face].y, at.z + steps[face].z};
}

static void fill(grid_box box, skink_voxel voxel) {
    FOR_EACH_POINT (at, box) {
        voxels[index_of(at)] = voxel;
    }
}

static void reduce(uint32_t tier) {
    skink_lod_reducer *reducer = NULL;
    const skink_lod_chain_options options = {tier, tier, rules};
    skink_lod_chain_free(NULL, chain);
    ck_assert_int_eq(skink_lod_reducer_create(NULL, kinds, KINDS, &reducer, NULL), SKINK_OK);
    ck_assert_int_eq(skink_lod_reduce(reducer, voxels, &options, &chain, NULL), SKINK_OK);
    skink_lod_reducer_free(reducer);
}

static skink_lod_sample sample_at(uint32_t tier, grid_point at) {
    skink_lod_sample sample;
    skink_lod_chain_sample(chain, tier, (size_t)index_of(at), &sample);
    return sample;
}

static void finish(void) {
    skink_lod_chain_free(NULL, chain);
    chain = NULL;
    rules = SKINK_LOD_RULES_DEFAULT;
}

// Boxes of any node in any light, and then single nodes.
static void jumble(void) {
    static const uint8_t lights[] = {0x00, 0x0F, 0x0F, 0x5F, 0x01, 0x77, 0xC3, 0x29, 0x11, 0x0E};
    fill(block, (skink_voxel){draw_below(2) ? STONE : AIR});
    for (int i = 0; i < 150; i++) {
        int32_t ends[2][AXIS_COUNT];
        for (int axis = 0; axis < AXIS_COUNT; axis++) {
            ends[0][axis] = draw_below(SIDE + 2) - 2;
            ends[1][axis] = ends[0][axis] + (i < 70 ? draw_below(9) : 0);
        }
        skink_voxel voxel = {(uint16_t)(draw_below(KINDS + 5) % (KINDS + 1))};
        voxel.content = voxel.content == KINDS ? STONE : voxel.content;
        voxel.param1 = lights[draw_below(COUNT_OF(lights))];
        voxel.param2 = (uint8_t)draw_below(2);
        fill(box_overlap(block, BOX({ends[0][0], ends[0][1], ends[0][2]},
                                    {ends[1][0], ends[1][1], ends[1][2]})),
             voxel);
    }
}

// The bank is 0 by day and 1 by night.
static unsigned brightness(grid_point at, int bank) {
    skink_voxel voxel = voxel_at(at);
    unsigned level = voxel.param1 >> 4 * bank & 15;
    level = voxel.content == TORCH && level < TORCH_LEVEL ? TORCH_LEVEL : level;
    return voxel.content >= STONE ? 0 : skink_light_decode(level);
}

static bool is_outdoors[SKINK_BLOCK_VOXELS];

static void let_in(grid_point at) {
    if (brightness(at, 0) > 0 && !is_outdoors[index_of(at)]) {
        is_outdoors[index_of(at)] = true;
        for (int face = 0; face < SKINK_FACE_COUNT; face++) {
            let_in(towards(at, face));
        }
    }
}

static bool lies_against_a_fill(grid_point at) {
    bool does = false;
    for (int face = 0; face < SKINK_FACE_COUNT; face++) {
        does |= voxel_at(towards(at, face)).content >= LEAVES;
    }
    return does;
}

// Each node weighs as much as it is bright.
static long glow_of(grid_box cell, int bank, bool only_outdoors) {
    double sum = 0;
    double weight = 0;
    FOR_EACH_POINT (at, cell) {
        double value = only_outdoors && !is_outdoors[index_of(at)] ? 0 : brightness(at, bank);
        sum += value * value;
        weight += value;
    }
    return weight > 0 ? lround(sum / weight) : 0;
}

static bool has_the_light_of(grid_box cell, skink_lod_sample sample) {
    double filled = 0;
    double lamplight = 0;
    int on_land = 0;
    bool is_open = false;
    bool has_light = false;
    FOR_EACH_POINT (at, cell) {
        bool counts = is_outdoors[index_of(at)] && lies_against_a_fill(at);
        filled += voxel_at(at).content >= LEAVES;
        lamplight += counts * brightness(at, 1);
        on_land += counts;
        is_open |= is_outdoors[index_of(at)];
        has_light |= voxel_at(at).content < STONE;
    }
    return sample.coverage == lround(UINT8_MAX * filled / (double)box_volume(cell)) &&
           sample.has_light == has_light && sample.day == glow_of(cell, 0, is_open) &&
           sample.night == (on_land ? lround(lamplight / on_land) : glow_of(cell, 1, is_open));
}

static grid_box nodes_of(node_box cell) {
    return BOX({cell.low[0], cell.low[1], cell.low[2]},
               {cell.high[0] - 1, cell.high[1] - 1, cell.high[2] - 1});
}

START_TEST(a_cell_has_the_light_of_its_nodes_that_can_be_seen) {
    for (uint32_t round = 0; round < 15; round++) {
        uint32_t tier = 1 + round % SKINK_COARSEST_TIER;
        int size = 1 << (tier - 1);
        jumble();
        reduce(tier);
        memset(is_outdoors, 0, sizeof is_outdoors);
        FOR_EACH_POINT (at, block) {
            if (brightness(at, 0) > brightness(at, 1)) {
                let_in(at);
            }
        }
        int wrong = 0;
        FOR_EACH_CELL (cell, size) {
            wrong += !has_the_light_of(nodes_of(cell), sample_at(tier, nodes_of(cell).max));
        }
        ck_assert_msg(wrong == 0, "%d cells in round %u", wrong, round);
    }
    finish();
}

// Only a node that it turns or colours shows its param2.
static uint32_t look_of(grid_point at, bool from_above) {
    skink_voxel above = voxel_at(towards(at, SKINK_FACE_TOP));
    skink_voxel voxel = from_above && above.content == SNOW ? above : voxel_at(at);
    return word_of_voxel((skink_voxel){voxel.content, 0, voxel.content >= LOG ? voxel.param2 : 0});
}

typedef bool (*qualifies)(grid_point front);

static bool is_daylit(grid_point at) {
    return brightness(at, 0) > 0;
}

static bool is_no_solid(grid_point at) {
    return voxel_at(at).content < STONE;
}

static bool is_open_sky(grid_point at) {
    return brightness(at, 0) == UINT8_MAX && voxel_at(at).content < LEAVES;
}

static bool is_anything(grid_point at) {
    return at.x < INT32_MAX;
}

// The looks of those of a cell's nodes that are asked, the highest first.
typedef struct ballots {
    uint32_t looks[SKINK_BLOCK_VOXELS];
    int count;
} ballots;

typedef struct district {
    const node_set *nodes;
    node_box cell;
} district;

enum {
    ABOVE = 1 << SKINK_FACE_TOP,
    ASIDE = 0xF << SKINK_FACE_RIGHT,
    ANYWHERE = (1 << SKINK_FACE_COUNT) - 1,
};

// Asks the nodes that have such a neighbour on one of these sides. False if there are none.
static bool ask(district place, qualifies front, int sides, bool from_above, ballots *box) {
    box->count = 0;
    for (node_box layer = box_side(place.cell, SKINK_FACE_TOP);
         layer.low[AXIS_Y] >= place.cell.low[AXIS_Y]; layer.low[AXIS_Y]--, layer.high[AXIS_Y]--) {
        FOR_EACH_NODE (node, *place.nodes, layer) {
            const grid_point at = {node[AXIS_X], node[AXIS_Y], node[AXIS_Z]};
            bool votes = false;
            for (int face = 0; face < SKINK_FACE_COUNT; face++) {
                votes = votes || (sides >> face & 1 && front(towards(at, face)));
            }
            box->looks[box->count] = look_of(at, from_above);
            box->count += votes;
        }
    }
    return box->count > 0;
}

static int votes_for(const ballots *box, uint32_t look) {
    int votes = 0;
    for (int i = 0; i < box->count; i++) {
        votes += box->looks[i] == look;
    }
    return votes;
}

static uint32_t commonest(const ballots *box) {
    uint32_t winner = 0;
    for (int i = 0, most = 0; i < box->count; i++) {
        int votes = i > 0 && box->looks[i] == box->looks[i - 1] ? 0 : votes_for(box, box->looks[i]);
        winner = votes > most ? box->looks[i] : winner;
        most = votes > most ? votes : most;
    }
    return winner;
}

static bool ground_is_elected(district place, const skink_voxel *sides) {
    static ballots box;
    bool is_right = true;
    for (int face = 0; face < SKINK_FACE_COUNT; face++) {
        bool is_top = face == SKINK_FACE_TOP;
        is_right &= (ask(place, is_daylit, 1 << face, is_top, &box) ||
                     ask(place, is_daylit, ABOVE, is_top, &box) ||
                     ask(place, is_no_solid, 1 << face, is_top, &box) ||
                     ask(place, is_anything, ABOVE, false, &box)) &&
                    word_of_voxel(sides[face]) == commonest(&box);
    }
    return is_right;
}

// Where lots are drawn, any look with a vote may win.
static bool other_part_is_elected(district place, bool draws_lots, const skink_voxel *sides) {
    static ballots box;
    uint32_t top = word_of_voxel(sides[SKINK_FACE_TOP]);
    uint32_t rest = word_of_voxel(sides[SKINK_FACE_LEFT]);
    bool has_top = draws_lots && ask(place, is_open_sky, ABOVE, true, &box) ? votes_for(&box, top)
                                                                            : top == rest;
    if (draws_lots && ask(place, is_open_sky, ASIDE, false, &box)) {
        return has_top && votes_for(&box, rest);
    }
    return has_top &&
           (ask(place, is_no_solid, ANYWHERE, false, &box) ||
            ask(place, is_anything, ABOVE, false, &box)) &&
           rest == commonest(&box);
}

static part part_of(uint16_t content) {
    bool is_crown = content != GLASS && rules != SKINK_LOD_RULES_GOANNA;
    return content >= STONE   ? PART_GROUND
           : content < WATER  ? PART_COUNT
           : content < LEAVES ? PART_LIQUID
           : is_crown         ? PART_CROWN
                              : PART_SHEER;
}

static int count_wrong_stand_ins(uint32_t tier) {
    int size = 1 << (tier - 1);
    block_shape exact = {0};
    block_shape coarse;
    block_shape sources;
    FOR_EACH_POINT (at, block) {
        part which = part_of(voxel_at(at).content);
        if (which != PART_COUNT) {
            exact.parts[which].rows[at.z][at.y] |= (uint16_t)(1 << at.x);
        }
    }
    skink_simplify(&exact, size, rules, &coarse, &sources);
    reduce(tier);
    int wrong = 0;
    FOR_EACH_CELL (cell, size) {
        for (part which = PART_GROUND; which < PART_COUNT; which++) {
            skink_lod_sample sample = {0};
            FOR_EACH_NODE (at, coarse.parts[which], cell) {
                sample = sample.fill ? sample : sample_at(tier, (grid_point){at[0], at[1], at[2]});
            }
            const district place = {&sources.parts[which], cell};
            bool draws_lots = rules != SKINK_LOD_RULES_GOANNA && which != PART_LIQUID;
            wrong += sample.fill && !(which == PART_GROUND
                                          ? ground_is_elected(place, sample.sides)
                                          : other_part_is_elected(place, draws_lots, sample.sides));
        }
    }
    return wrong;
}

START_TEST(each_side_of_a_cell_shows_the_nodes_that_can_best_be_seen_from_there) {
    for (uint32_t round = 0; round < 12; round++) {
        rules = round % 2;
        jumble();
        ck_assert_msg(count_wrong_stand_ins(2 + round / 2 % 3) == 0, "round %u", round);
    }
    finish();
}

START_TEST(a_node_stands_for_itself_but_shows_the_snow_on_its_top) {
    for (uint32_t round = 0; round < 4; round++) {
        rules = round % 2;
        jumble();
        reduce(1);
        int wrong = 0;
        FOR_EACH_POINT (at, block) {
            part which = part_of(voxel_at(at).content);
            bool takes_snow =
                which == PART_GROUND || (which != PART_LIQUID && rules != SKINK_LOD_RULES_GOANNA);
            skink_lod_sample sample = sample_at(1, at);
            for (int face = 0; face < SKINK_FACE_COUNT; face++) {
                uint32_t look = look_of(at, takes_snow && face == SKINK_FACE_TOP);
                wrong += word_of_voxel(sample.sides[face]) != (which == PART_COUNT ? 0 : look);
            }
        }
        ck_assert_int_eq(wrong, 0);
    }
    finish();
}

START_TEST(only_the_first_32_looks_stand_in_a_vote) {
    for (uint8_t rare = 31; rare <= 32; rare++) {
        fill(block, (skink_voxel){STONE});
        for (uint8_t i = 0; i < rare; i++) {
            voxels[index_of((grid_point){i % SIDE, LAST, i / SIDE})] = (skink_voxel){WOOL, 0, i};
        }
        reduce(5);
        skink_voxel top = sample_at(5, block.min).sides[SKINK_FACE_TOP];
        ck_assert_uint_eq(top.content, rare == 31 ? STONE : WOOL);
        ck_assert_uint_eq(top.param2, 0);
    }
    finish();
}

START_TEST(each_of_three_kinds_wins_its_share_of_the_lots) {
    const uint16_t ballot[] = {0, 1, 1, 2, 2, 2};
    int wins[3] = {0};
    int cells = 0;
    for (int round = 0; round < 12; round++) {
        fill(block, (skink_voxel){AIR, SKINK_SUN_LEVEL});
        FOR_EACH_CELL (cell, 4) { // six logs hang in each, in an order that does not change
            for (int i = 0; i < 6; i++) {
                grid_point at = {cell.low[0] + draw_below(2) + i % 2 * 2, cell.low[1] + 2,
                                 cell.low[2] + i / 2};
                voxels[index_of(at)] = (skink_voxel){LOG, 0, (uint8_t)ballot[i]};
            }
        }
        reduce(3);
        FOR_EACH_CELL (cell, 4) {
            skink_lod_sample sample = {0};
            grid_box nodes = nodes_of(cell);
            FOR_EACH_POINT (at, nodes) {
                sample = sample.fill ? sample : sample_at(3, at);
            }
            wins[sample.sides[SKINK_FACE_TOP].param2 % 3]++;
            cells++;
        }
    }
    for (int i = 0; i < 3; i++) {
        ck_assert_double_eq_tol((double)wins[i] / cells, (i + 1) / 6.0, 0.06);
    }
    finish();
}

TEST_SUITE(a_cell_has_the_light_of_its_nodes_that_can_be_seen,
           each_side_of_a_cell_shows_the_nodes_that_can_best_be_seen_from_there,
           a_node_stands_for_itself_but_shows_the_snow_on_its_top,
           only_the_first_32_looks_stand_in_a_vote, each_of_three_kinds_wins_its_share_of_the_lots)
