// Waving leaves, plants and liquids. A mesh is made at rest, and its material says how it waves. A
// client moves the vertices in its shader; this is the same movement, for one that has none.
//
// Ownership: no call allocates, or keeps a pointer.
// Threads: any, at once.
// Errors: no call fails.
#ifndef SKINK_WAVE_H
#define SKINK_WAVE_H

#include "skink/base.h"

#ifdef __cplusplus
extern "C" {
#endif

// The values are those of a node's `waving`.
typedef enum skink_wave {
    SKINK_WAVE_NONE = 0,
    SKINK_WAVE_PLANT, // sways at the top of its image
    SKINK_WAVE_LEAVES,
    SKINK_WAVE_LIQUID, // sinks by up to half a node
    SKINK_WAVE_COUNT
} skink_wave;

// How far Luanti moves a vertex, `seconds` after the clock started. Both `position`, which is
// absolute, and `offset` are in Luanti's axes and in nodes. `v` is the vertex's own.
SKINK_API void skink_wave_offset(skink_wave wave, const double position[3], double v,
                                 double seconds, double offset[3]);

#ifdef __cplusplus
}
#endif
#endif
