// Luanti's light levels, as the sampler and the propagation both read them.
#ifndef SKINK_LIGHT_LEVELS_H
#define SKINK_LIGHT_LEVELS_H

#include "skink/light.h"
#include "skink/mesh.h"

enum {
    NIGHT_SHIFT = 4, // in param1
    LEVEL_MASK = 0xF,
    BYTES_PER_LEVEL = UINT8_MAX / SKINK_SUN_LEVEL,
};

// With the light source held to Luanti's limit, and nothing else set if the node is absent.
skink_light_traits skink_traits_of(const skink_light_table *table, size_t content);

// Where the day bank is no brighter than the night's, a lamp may be all that lights it.
static inline uint32_t sky_level(uint32_t day, uint32_t night) {
    return day > night ? day : 0;
}

// How open a corner is, by the solids among the four nodes in front of it.
static inline uint8_t corner_term(uint32_t solids) {
    static const uint8_t terms[] = {255, 191, 148, 115, 115}; // 1, 0.75, 0.58, 0.45
    return terms[solids];
}

static inline uint8_t openness_at(uint32_t traced, uint32_t corner) {
    return (uint8_t)((traced * corner + UINT8_MAX / 2) / UINT8_MAX);
}

static inline void apply_trace(skink_vertex_light *light, uint8_t traced) {
    light->custom0[SKINK_LIGHT_OCCLUSION] =
        openness_at(traced, light->custom2[SKINK_LEVELS_CORNER]);
}

#endif
