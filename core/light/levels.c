#include "light/levels.h"

#include <string.h>

// With x = level / 15: 1.5 x^2 - 0.5 x^3 + 0.2 exp(-((x - 0.5) / 0.2)^2 / 2), and the ends pinned.
static const uint8_t brightness_of_level[SKINK_SUN_LEVEL + 1] = {
    0, 6, 15, 30, 50, 73, 98, 120, 139, 155, 168, 181, 196, 213, 234, 255,
};

uint8_t skink_light_decode(uint32_t level) {
    return brightness_of_level[level < SKINK_SUN_LEVEL ? level : SKINK_SUN_LEVEL];
}

// The inverse of the curve, straight between its levels, at BYTES_PER_LEVEL.
static uint8_t level_byte(uint8_t brightness) {
    int level = 0;
    while (brightness_of_level[level + 1] < brightness) {
        level++;
    }
    int above = brightness - brightness_of_level[level];
    int span = brightness_of_level[level + 1] - brightness_of_level[level];
    return (uint8_t)(level * BYTES_PER_LEVEL + (above * BYTES_PER_LEVEL + span / 2) / span);
}

skink_vertex_light skink_light_from_brightness(uint8_t night, uint8_t day, uint8_t occlusion) {
    uint8_t sky = (uint8_t)sky_level(day, night);
    return (skink_vertex_light){{night, day, occlusion, UINT8_MAX},
                                {SKINK_OCCLUSION_OPEN, level_byte(night), level_byte(sky), 0}};
}

skink_vertex_light skink_light_neutral(void) {
    return skink_light_from_brightness(0, UINT8_MAX, SKINK_OCCLUSION_OPEN);
}

static skink_light_traits normalised(skink_light_traits traits) {
    if (traits.light_source > SKINK_MAX_LIGHT_SOURCE) {
        traits.light_source = SKINK_MAX_LIGHT_SOURCE;
    }
    return traits.absent ? (skink_light_traits){.absent = true} : traits;
}

skink_light_traits skink_node_light_traits(const skink_node *node, bool opaque_leaves) {
    return normalised((skink_light_traits){
        .solid = node->drawtype == SKINK_DRAW_NORMAL ||
                 node->drawtype == SKINK_DRAW_PLANTLIKE_ROOTED ||
                 (node->drawtype == SKINK_DRAW_ALLFACES_OPTIONAL && opaque_leaves),
        .lit = node->paramtype == SKINK_PARAM_LIGHT,
        .sunlight_propagates = node->sunlight_propagates,
        .absent = node->name && strcmp(node->name, "ignore") == 0,
        .light_source = node->light_source,
    });
}

skink_light_traits skink_traits_of(const skink_light_table *table, size_t content) {
    return content < table->count ? normalised(table->items[content])
                                  : (skink_light_traits){.solid = true};
}
