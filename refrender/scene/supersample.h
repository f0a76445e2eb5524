// Smooth edges, from a frame that was drawn several times too large.
#ifndef SCENE_SUPERSAMPLE_H
#define SCENE_SUPERSAMPLE_H

#include <skink/image.h>

// Replaces an opaque frame by the means, in linear light, of its squares of `factor` pixels a
// side. Its size is a multiple of `factor`.
void average_samples(skink_image *frame, uint32_t factor);

#endif
