#include "mesh/entity/surroundings.h"

#include "light/levels.h"

#include <math.h>

#define GLOW_BOOST 2.5 // brightness bytes for each level of glow

enum {
    BLOCKS_A_SIDE = 3,
};

nearby_node skink_node_holding(const skink_neighbourhood *map, const skink_light_table *traits,
                               dvec3 point) {
    const nearby_node unknown = {.traits.absent = true};
    size_t block = 0;
    size_t voxel = 0;
    for (int axis = AXIS_COUNT - 1; map && axis >= 0; axis--) {
        // Luanti rounds a half away from zero.
        double at = round(point.at[axis]) - (map->position[axis] - 1.0) * SKINK_BLOCK_SIDE;
        if (!(at >= 0 && at < BLOCKS_A_SIDE * SKINK_BLOCK_SIDE)) {
            return unknown;
        }
        block = block * BLOCKS_A_SIDE + (size_t)at / SKINK_BLOCK_SIDE;
        voxel = voxel * SKINK_BLOCK_SIDE + (size_t)at % SKINK_BLOCK_SIDE;
    }
    if (!map || !map->blocks[block]) {
        return unknown;
    }
    skink_voxel found = map->blocks[block][voxel];
    return (nearby_node){skink_traits_of(traits, found.content), found.param1};
}

static uint8_t larger(uint8_t a, uint8_t b) {
    return a > b ? a : b;
}

static uint8_t bank_brightness(nearby_node node, int shift, uint32_t glow) {
    uint8_t stored = node.traits.lit ? node.param1 >> shift & SKINK_SUN_LEVEL : 0;
    return skink_light_decode(larger(stored, node.traits.light_source) + glow);
}

skink_vertex_light skink_entity_light(const skink_entity_light_desc *desc,
                                      const skink_neighbourhood *map,
                                      const skink_light_table *traits) {
    if (desc->glow < 0) {
        return skink_light_from_brightness(UINT8_MAX, UINT8_MAX, SKINK_OCCLUSION_OPEN);
    }
    dvec3 least = dvec3_moved(dvec3_from(desc->position), dvec3_from(desc->collision_box), 1);
    dvec3 most =
        dvec3_moved(dvec3_from(desc->position), dvec3_from(desc->collision_box + AXIS_COUNT), 1);
    const dvec3 places[] = {least, most, dvec3_moved(least, dvec3_moved(most, least, -1), 0.5)};
    uint32_t glow = (uint32_t)desc->glow;
    uint8_t day = UINT8_MAX;
    uint8_t night = skink_light_decode(glow);
    bool is_known = false;
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        nearby_node node = skink_node_holding(map, traits, places[i]);
        uint8_t node_day = bank_brightness(node, 0, glow);
        uint8_t node_night = bank_brightness(node, NIGHT_SHIFT, glow);
        if (!node.traits.absent &&
            (!is_known || larger(node_day, node_night) > larger(day, night))) {
            day = node_day;
            night = node_night;
            is_known = true;
        }
    }
    night = (uint8_t)fmin(night + glow * GLOW_BOOST, UINT8_MAX);
    return skink_light_from_brightness(night, day, SKINK_OCCLUSION_OPEN);
}
