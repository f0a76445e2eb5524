// The sampler from the inside: what its points (sampler.c) and its corners (corners.c) share, and
// the way in for the near mesher.
#ifndef SKINK_LIGHT_SAMPLER_H
#define SKINK_LIGHT_SAMPLER_H

#include "light/field.h"
#include "light/queue.h"

struct skink_sampler {
    skink_tracer *tracer;
    bool is_untraced;
    light_field field;
    trace_queue queue;
    skink_corner_lights corners;
};

// Gives skink_sampler_at()'s bytes for points that share a normal, and are in nodes from the centre
// block's first. The lights are not complete, and must not move, until skink_sampler_finish().
void skink_sampler_begin(skink_sampler *sampler, const float *points, size_t count,
                         const float normal[3], skink_vertex_light *lights);
void skink_sampler_finish(skink_sampler *sampler);

// Where none of the nodes around a point is lit. `fine` is that point, in FINE_UNITS.
skink_vertex_light skink_enclosed_light(const light_field *field, const int32_t fine[3],
                                        tally in_front);

static inline tally sum_of_square(const tally *lowest, int across, int along) {
    return lowest[0] + lowest[across] + lowest[along] + lowest[across + along];
}

static inline uint32_t lit_count(tally nodes) {
    return nodes >> TALLY_LIT & TALLY_COUNT_MASK;
}

// All but the trace. `night` and `day` hold a brightness and a level each, placed as in a tally.
// `in_front` sums the four nodes in front of the vertex.
static inline void set_light(tally night, tally day, tally in_front, skink_vertex_light *light) {
    uint8_t corner = corner_term(in_front >> TALLY_SOLID & TALLY_COUNT_MASK);
    *light = (skink_vertex_light){
        {(uint8_t)night, (uint8_t)day, corner, UINT8_MAX},
        {corner, (uint8_t)(night >> TALLY_LEVELS), (uint8_t)(day >> TALLY_LEVELS), UINT8_MAX},
    };
}

// A bank's brightness and level, each divided by the count of lit nodes, in one multiplication.
static inline tally bank_mean(tally around, int bank) {
    // 65536 / count, rounded up, which is exact on sums of up to eight bytes.
    static const uint32_t reciprocals[] = {0, 65536, 32768, 21846, 16384, 13108, 10923, 9363, 8192};
    const tally both = TALLY_LIGHT_MASK | (tally)TALLY_LIGHT_MASK << TALLY_LEVELS;
    return (around >> bank & both) * reciprocals[lit_count(around)] >> 16;
}

// `around` sums the eight nodes around the vertex, of which one or more is lit.
static inline void set_smooth_light(tally around, tally in_front, skink_vertex_light *light) {
    set_light(bank_mean(around, TALLY_NIGHT), bank_mean(around, TALLY_DAY), in_front, light);
}

#endif
