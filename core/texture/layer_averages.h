// The figures that are measured on a finished layer.
#ifndef SKINK_TEXTURE_LAYER_AVERAGES_H
#define SKINK_TEXTURE_LAYER_AVERAGES_H

#include "skink/layer.h"

// Sets `averages` and `has_scattering` from the layer's finest level.
void skink_layer_measure(skink_layer *layer);

// Whether a measured layer is an even grain, and no picture that would be cut apart by a shift.
bool skink_layer_is_grain(const skink_layer *layer);

#endif
