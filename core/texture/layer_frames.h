// For one who makes every frame of an animation.
#ifndef SKINK_TEXTURE_LAYER_FRAMES_H
#define SKINK_TEXTURE_LAYER_FRAMES_H

#include "skink/layer.h"

// As skink_layer_create(), which reads the whole strip to find `has_alpha`.
skink_status skink_layer_create_frame(const skink_host *host, const skink_layer_desc *desc,
                                      bool has_alpha, skink_layer *layer, skink_error *error);

#endif
