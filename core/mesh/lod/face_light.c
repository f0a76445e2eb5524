#include "mesh/lod/face_light.h"

#include "skink/light.h"

// The nearest of Luanti's own, so that a cell of one node keeps its light exactly.
static uint8_t at_a_level(uint8_t brightness) {
    uint32_t level = SKINK_SUN_LEVEL;
    while (level > 0 &&
           2 * brightness < skink_light_decode(level) + skink_light_decode(level - 1)) {
        level--;
    }
    return skink_light_decode(level);
}

static uint8_t at_most(uint8_t brightness, int level) {
    uint8_t most = skink_light_decode(level > 0 ? (uint32_t)level : 0);
    return brightness < most ? brightness : most;
}

// Of the part's nodes from this one up to its block's ceiling.
static int count_above(const chain_level *level, part which, const int node[AXIS_COUNT]) {
    node_box column = {{node[AXIS_X], node[AXIS_Y], node[AXIS_Z]},
                       {node[AXIS_X] + 1, SIDE, node[AXIS_Z] + 1}};
    return count_nodes(level->parts[which], &column);
}

// A coarse cell has one daylight for its clearings, its shade and its water, so what lies over the
// node tells them apart. Full sunlight passes no leaf, and loses a level to each node of liquid.
static uint8_t daylight_at(const chain_level *level, const int node[AXIS_COUNT], uint8_t of_cell) {
    if (has_node(level->parts[PART_LIQUID], node)) {
        return at_most(at_a_level(of_cell),
                       SKINK_SUN_LEVEL - count_above(level, PART_LIQUID, node));
    }
    bool has_sun = of_cell > skink_light_decode(SKINK_SUN_LEVEL - 1);
    return has_sun && count_above(level, PART_CROWN, node) == 0
               ? UINT8_MAX
               : at_most(at_a_level(of_cell), SKINK_SUN_LEVEL - 1);
}

void skink_light_face(const surroundings *around, const int front[AXIS_COUNT],
                      const chain_level *level, const int inside[AXIS_COUNT], part which,
                      uint8_t *light) {
    const coarse_cell *own = cell_of(level, inside);
    int beyond[AXIS_COUNT];
    const chain_level *next = block_of(around, front, beyond)->level;
    const coarse_cell *lit = next ? cell_of(next, beyond) : own;
    bool is_coarse = next && next->shift > 0 && lit->has_light;
    lit = lit->has_light ? lit : own;
    uint8_t night = lit->has_light ? lit->night : 0;
    uint8_t day = lit->has_light ? lit->day : UINT8_MAX;
    if (level->rules == SKINK_LOD_RULES_GOANNA) {
        light[SKINK_LIGHT_BLOCK] = quantised(night);
        light[SKINK_LIGHT_SKY] = quantised(day);
        return;
    }
    day = is_coarse ? daylight_at(next, beyond, day) : at_a_level(day);
    // The near mesh's smooth light takes in the leaves or the water behind a face too.
    if (own->has_light && (which == PART_CROWN || which == PART_LIQUID)) {
        day = (uint8_t)((day + at_most(at_a_level(own->day), SKINK_SUN_LEVEL - 1)) / 2);
    }
    light[SKINK_LIGHT_BLOCK] = at_a_level(night);
    light[SKINK_LIGHT_SKY] = day;
}
