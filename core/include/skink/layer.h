// Layers: a tile's albedo and both companions at one size, with mips and the figures that a shader
// needs beside them.
#ifndef SKINK_LAYER_H
#define SKINK_LAYER_H

#include "skink/class.h"
#include "skink/image.h"

#ifdef __cplusplus
extern "C" {
#endif

// Where a layer's companion came from.
typedef enum skink_origin {
    SKINK_ORIGIN_NEUTRAL = 0, // nowhere: a shader should treat the companion as absent
    SKINK_ORIGIN_DERIVED,     // `_n` inferred from the albedo, or `_s` from the class
    SKINK_ORIGIN_AUTHORED,
} skink_origin;

typedef struct skink_layer_desc {
    const skink_image *albedo;
    const skink_image *normal;   // NULL infers relief from the albedo
    const skink_image *specular; // NULL takes the class's
    skink_class material_class;
    double emission;        // of a class `_s`, from 0 to 1
    double roughness_floor; // least roughness, as bark has
    double relief_strength; // of inferred relief: 0 selects 0.95, below 0 leaves `_n` neutral
    double relief_depth;    // nodes: 0 measures the `_n`
    uint32_t texture_size;  // most map pixels to 16 art texels: 0 for no cap
    bool no_class_specular; // leaves a missing `_s` neutral
    uint64_t reserved[8];
} skink_layer_desc;

enum {
    SKINK_MAX_MIP_LEVELS = 16
};

typedef struct skink_layer {
    // Level n is max(1, size >> n) a side, down to 1x1. All three kinds have the same sizes.
    skink_image mips[SKINK_IMAGE_KIND_COUNT][SKINK_MAX_MIP_LEVELS];
    uint32_t level_count;
    uint32_t art_width; // the albedo's size before it was enlarged to its companions
    uint32_t art_height;
    skink_class material_class;
    skink_origin normal_origin;
    skink_origin specular_origin;
    bool has_alpha;      // some texel is not opaque, so faces take the cut-out route
    bool has_scattering; // some texel passes light from behind
    bool takes_detail;   // granular and fine enough for each node to shift it
    float depth;         // of the height field in nodes: 0 unless authored with a height below 255
    float normal_gain;   // scales the normal's x and y: 1 until the layer joins an array
    uint64_t reserved[8];
} skink_layer;

SKINK_API skink_status skink_layer_create(const skink_host *host, const skink_layer_desc *desc,
                                          skink_layer *layer, skink_error *error);

SKINK_API void skink_layer_free(const skink_host *host, skink_layer *layer);

#ifdef __cplusplus
}
#endif
#endif
