// Relief: inferring an `_n` from an albedo, and measuring an authored one.
//
// Ownership: images are used only during the call. An inferred one is the caller's.
// Threads: any, on different outputs.
// Errors: a strength that is not finite is ARGUMENT.
#ifndef SKINK_RELIEF_H
#define SKINK_RELIEF_H

#include "skink/image.h"

#ifdef __cplusplus
extern "C" {
#endif

#define SKINK_RELIEF_STRENGTH 0.95  // of inferred relief, by default
#define SKINK_MAX_RELIEF_DEPTH 0.10 // nodes

// An `_n`, green up, in which the albedo's bright texels stand high. It wraps at the edges, as a
// tile does, and has neither occlusion nor height. Release it with skink_image_free().
SKINK_API skink_status skink_relief_infer(const skink_host *host, const skink_image *albedo,
                                          double strength, skink_image *normal, skink_error *error);

// In pixels, from the top left.
typedef struct skink_pixel_rect {
    uint32_t x;
    uint32_t y;
    uint32_t width;
    uint32_t height;
} skink_pixel_rect;

typedef struct skink_relief_options {
    double pixels_per_node; // 0 selects the map's width, as for a tile
    // The faces of an atlas, clipped to the map. Only they are measured, and no slope is taken
    // across an edge of one. With none, the map is one tile that wraps.
    const skink_pixel_rect *faces;
    size_t face_count;
} skink_relief_options;

// How deep the height field must be, in nodes, for its slopes to be those of the normals. 0 if the
// map has too few slopes to tell.
SKINK_API skink_status skink_relief_depth(const skink_host *host, const skink_image *normal,
                                          const skink_relief_options *options, double *depth,
                                          skink_error *error);

// Correlations, from -1 to 1, between an `_n`'s normals and the slopes of its own heights, with red
// read as right and green as up. Both are 0 where the map has too few slopes to tell, or its
// normals were not made from its heights.
typedef struct skink_relief_agreement {
    double red;
    double green;
} skink_relief_agreement;

// Below this a channel points the other way from the heights.
#define SKINK_RELIEF_CONTRADICTED (-0.2)

SKINK_API skink_relief_agreement skink_relief_agreement_of(const skink_image *normal);

// Turns an `_n` from green down to green up, or back.
SKINK_API void skink_normal_flip_green(skink_image *normal);

#ifdef __cplusplus
}
#endif
#endif
