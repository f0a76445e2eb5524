#include "render/light_lattice.h"

#include "support/key_index.h"
#include "support/memory.h"

#include <stdlib.h>

#define FINEST_SPACING_NODES (1.0 / 16)
#define ROOT_OF_TWO 1.4142135623730951

// The share of the light by which a point is expected to differ from the coarser level. It falls
// where a few bright samples bring most of the light, as in a room, whose walls would show
// blotches.
#define LIKELY_DETAIL 0.35
#define SPIKY_VARIANCE 3.0    // of a sample, over the square of the mean
#define SAMPLES_A_WEIGHT 2.25 // that a tent's weights are worth, on a plane

enum {
    LEVELS = 11,
    SIDES = 6, // twice an axis, plus 1 if the normal points against it
    CORNERS = 8,
    COORDINATE_BITS = 19,
};

typedef struct moments {
    vector sum;
    double squares; // of the luma
    double weight;
} moments;

typedef struct lattice_point {
    moments held;
    vector position;
    unsigned side;
    vector light;    // these two, once it is settled
    double variance; // of a sample
} lattice_point;

typedef struct lattice_cell {
    uint32_t corners[CORNERS];
} lattice_cell;

typedef struct lattice_level {
    LIST(lattice_point) points;
    LIST(lattice_cell) cells;
    key_index point_numbers;
    key_index cell_numbers;
    double spacing;
} lattice_level;

struct light_lattice {
    lattice_level levels[LEVELS];
};

// A cell's lowest corner, in spacings, and how much each corner counts at a position in it.
typedef struct cell_place {
    vector low;
    double shares[CORNERS];
} cell_place;

light_lattice *light_lattice_create(void) {
    light_lattice *lattice = allocate(1, sizeof *lattice);
    for (int i = 0; i < LEVELS; i++) {
        lattice->levels[i].spacing = FINEST_SPACING_NODES * (1 << i);
    }
    return lattice;
}

void light_lattice_free(light_lattice *lattice) {
    for (int i = 0; lattice && i < LEVELS; i++) {
        free(lattice->levels[i].points.items);
        free(lattice->levels[i].cells.items);
        free(lattice->levels[i].point_numbers.slots);
        free(lattice->levels[i].cell_numbers.slots);
    }
    free(lattice);
}

static uint64_t key_of(vector at, unsigned side) {
    const uint64_t mask = (UINT64_C(1) << COORDINATE_BITS) - 1;
    uint64_t key = side;
    key = key << COORDINATE_BITS | ((uint64_t)(int64_t)at.x & mask);
    key = key << COORDINATE_BITS | ((uint64_t)(int64_t)at.y & mask);
    return key << COORDINATE_BITS | ((uint64_t)(int64_t)at.z & mask);
}

// The lattice's planes lie between nodes, as their faces do.
static inline cell_place place_in(const lattice_level *level, vector position) {
    vector at = scaled(plus(position, splat(0.5)), 1 / level->spacing);
    cell_place made;
    made.low = (vector){floor(at.x), floor(at.y), floor(at.z)};
    vector part = minus(at, made.low);
    const double level_shares[] = {(1 - part.x) * (1 - part.y), part.x * (1 - part.y),
                                   (1 - part.x) * part.y, part.x * part.y};
    for (unsigned i = 0; i < CORNERS / 2; i++) {
        made.shares[i] = level_shares[i] * (1 - part.z);
        made.shares[i + CORNERS / 2] = level_shares[i] * part.z;
    }
    return made;
}

static const lattice_cell *make_cell(lattice_level *level, vector low, unsigned side) {
    uint32_t number = add_key(&level->cell_numbers, key_of(low, side));
    if (number == level->cells.count) {
        lattice_cell cell;
        for (unsigned i = 0; i < CORNERS; i++) {
            vector at = plus(low, (vector){i & 1, i >> 1 & 1, i >> 2});
            cell.corners[i] = add_key(&level->point_numbers, key_of(at, side));
            if (cell.corners[i] == level->points.count) {
                vector position = minus(scaled(at, level->spacing), splat(0.5));
                LIST_APPEND(&level->points, (lattice_point){.position = position, side});
            }
        }
        LIST_APPEND(&level->cells, cell);
    }
    return &level->cells.items[number];
}

static void spread(lattice_level *level, vector position, unsigned side, moments added) {
    cell_place place = place_in(level, position);
    const lattice_cell *cell = make_cell(level, place.low, side);
    for (unsigned i = 0; i < CORNERS; i++) {
        moments *held = &level->points.items[cell->corners[i]].held;
        held->sum = plus(held->sum, scaled(added.sum, place.shares[i]));
        held->squares += added.squares * place.shares[i];
        held->weight += added.weight * place.shares[i];
    }
}

static int level_for(double spacing) {
    int level = 0;
    while (level < LEVELS - 1 && FINEST_SPACING_NODES * ROOT_OF_TWO * (1 << level) < spacing) {
        level++;
    }
    return level;
}

// They add up to 1.
static double share_of_side(vector normal, unsigned side) {
    double along = side < 2 ? normal.x : side < 4 ? normal.y : normal.z;
    return (along < 0) == (side & 1) ? along * along : 0;
}

void add_light_sample(light_lattice *lattice, const lattice_place *place, vector light) {
    for (unsigned side = 0; side < SIDES; side++) {
        double share = share_of_side(place->normal, side);
        if (share > 0) {
            spread(&lattice->levels[level_for(place->spacing)], place->position, side,
                   (moments){scaled(light, share), luma(light) * luma(light) * share, share});
        }
    }
}

// Fills in the light and the variance of `found`.
static bool interpolate(const lattice_level *level, vector position, unsigned side,
                        lattice_point *found) {
    cell_place place = place_in(level, position);
    uint32_t cell = find_key_number(&level->cell_numbers, key_of(place.low, side));
    found->light = splat(0);
    found->variance = 0;
    for (unsigned i = 0; cell != NO_KEY && i < CORNERS; i++) {
        const lattice_point *corner = &level->points.items[level->cells.items[cell].corners[i]];
        found->light = plus(found->light, scaled(corner->light, place.shares[i]));
        found->variance += corner->variance * place.shares[i];
    }
    return cell != NO_KEY;
}

static double trust_in(double weight, const lattice_point *coarser) {
    double square = luma(coarser->light) * luma(coarser->light);
    double spikiness = square > 0 ? coarser->variance / square : 0;
    double detail = LIKELY_DETAIL * LIKELY_DETAIL / (1 + spikiness / SPIKY_VARIANCE);
    double evidence = detail * SAMPLES_A_WEIGHT * weight;
    return weight > 0 ? evidence * evidence / (evidence * evidence + spikiness * spikiness) : 0;
}

static void settle_point(lattice_point *point, const lattice_level *coarser_level) {
    double per_weight = point->held.weight > 0 ? 1 / point->held.weight : 0;
    point->light = scaled(point->held.sum, per_weight);
    point->variance =
        fmax(point->held.squares * per_weight - luma(point->light) * luma(point->light), 0);
    lattice_point coarser;
    if (coarser_level && interpolate(coarser_level, point->position, point->side, &coarser)) {
        double trust = trust_in(point->held.weight, &coarser);
        point->light = between(coarser.light, point->light, trust);
        point->variance += (coarser.variance - point->variance) * (1 - trust);
    }
}

void settle_light_lattice(light_lattice *lattice) {
    lattice_level *top = &lattice->levels[LEVELS - 1];
    for (lattice_level *level = lattice->levels; level < top; level++) {
        for (size_t i = 0; i < level->points.count; i++) {
            spread(level + 1, level->points.items[i].position, level->points.items[i].side,
                   level->points.items[i].held);
        }
    }
    for (int number = LEVELS; number-- > 0;) {
        lattice_level *level = &lattice->levels[number];
        for (size_t i = 0; i < level->points.count; i++) {
            settle_point(&level->points.items[i], level < top ? level + 1 : NULL);
        }
    }
}

bool light_at(const light_lattice *lattice, const lattice_place *place, vector *light) {
    double shares = 0;
    int first = level_for(place->spacing);
    *light = splat(0);
    for (unsigned side = 0; side < SIDES; side++) {
        double share = share_of_side(place->normal, side);
        lattice_point found;
        for (int level = first; share > 0 && level < LEVELS; level++) {
            if (interpolate(&lattice->levels[level], place->position, side, &found)) {
                *light = plus(*light, scaled(found.light, share));
                shares += share;
                break;
            }
        }
    }
    *light = scaled(*light, shares > 0 ? 1 / shares : 0);
    return shares > 0;
}
