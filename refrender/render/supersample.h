// Smooth edges, from a frame that was drawn several times too large.
#ifndef RENDER_SUPERSAMPLE_H
#define RENDER_SUPERSAMPLE_H

#include "render/planes.h"

// Replaces a frame by the means of its squares of `factor` pixels a side, taken in linear light.
// Its size is a multiple of `factor`.
void average_samples(drawn_frame *drawn, uint32_t factor);

#endif
