// How deep a height field is drawn.
#ifndef SKINK_TEXTURE_DEPTH_H
#define SKINK_TEXTURE_DEPTH_H

#include "skink/layer.h"
#include "skink/relief.h"

// A `depth` above 0 stays. Any other becomes the map's, or the class's if the map cannot tell.
static inline skink_status settle_depth(const skink_host *host, const skink_image *normal,
                                        const skink_relief_options *options,
                                        skink_class material_class, double *depth,
                                        skink_error *error) {
    skink_status status =
        *depth > 0 ? SKINK_OK : skink_relief_depth(host, normal, options, depth, error);
    if (status == SKINK_OK && !(*depth > 0)) {
        *depth = skink_class_traits_of(material_class)->parallax_depth;
    }
    return status;
}

#endif
