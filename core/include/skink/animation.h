// Animated tiles: where Luanti finds their frames in an image, and which one a clock names.
//
// Ownership: no call allocates, or keeps a pointer.
// Threads: any, at once.
// Errors: no call fails.
#ifndef SKINK_ANIMATION_H
#define SKINK_ANIMATION_H

#include "skink/image.h"
#include "skink/node.h"

#ifdef __cplusplus
extern "C" {
#endif

// Frames run along each row, then down. A still image is one frame.
typedef struct skink_frames {
    uint32_t columns;
    uint32_t rows;
    uint32_t count;
    uint32_t frame_ms; // at least 1
} skink_frames;

// The frames in an albedo of that size. `animation` may be NULL, and a zero field of it selects
// Luanti's default. No frame is under a pixel a side.
SKINK_API skink_frames skink_animation_frames(const skink_tile_animation *animation, uint32_t width,
                                              uint32_t height);

// The frame that shows `seconds` after the clock started.
SKINK_API uint32_t skink_frame_at(const skink_frames *frames, double seconds);

// The frame of crack_anylength.png for a dig whose `progress` runs from 0 to 1. It points into the
// strip, which is not empty.
SKINK_API skink_image skink_crack_frame(const skink_image *strip, double progress);

#ifdef __cplusplus
}
#endif
#endif
