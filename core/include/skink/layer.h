// Layers: a tile's albedo and both companions at one size, with mips and the figures that a shader
// needs beside them.
//
// Ownership: a description is read only during the call. A layer has its own copies, and is the
//   caller's, to free with the host that made it.
// Threads: any, on different outputs. Any number may read a layer, except while it is being
//   bunched.
// Errors: a missing albedo, an empty image or a frame past the last is ARGUMENT, and a size past
//   the host's limits LIMIT.
#ifndef SKINK_LAYER_H
#define SKINK_LAYER_H

#include "skink/animation.h"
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
    // With an animation the images are whole strips or sheets, and the layer is one frame of them.
    // A companion that has the shape of a single frame serves every frame.
    skink_tile_animation animation;
    uint32_t frame;
} skink_layer_desc;

// What a layer comes to from far away.
typedef struct skink_layer_averages {
    float color[3]; // linear, of the texels as far as they show
    float roughness;
    float metalness;
    float specular;
    float normal_variance; // the mean of x^2 + y^2, before any gain
    float coverage;        // the share of texels that a cut-out keeps
    float coarseness;      // the share of the albedo's contrast that is in large features
    float emission[3];     // linear, at a strength of 1
} skink_layer_averages;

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
    bool has_alpha;      // some texel of some frame is not opaque, so faces take the cut-out route
    bool has_scattering; // some texel passes light from behind
    bool takes_detail;   // granular and fine enough for each node to shift it
    float depth;         // of the height field in nodes: 0 unless authored with a height below 255
    float normal_gain;   // scales the normal's x and y: 1 until the layer joins an array
    skink_layer_averages averages;
    skink_frames frames; // of the animation that this is a frame of
    uint32_t frame;
    uint32_t array; // set by skink_layers_bunch, with the layer's place in that array
    uint32_t index_in_array;
} skink_layer;

// The layer owns copies of all that it needs. Any number of threads may read it.
SKINK_API skink_status skink_layer_create(const skink_host *host, const skink_layer_desc *desc,
                                          skink_layer *layer, skink_error *error);

// Leaves the layer empty. Freeing an empty layer does nothing.
SKINK_API void skink_layer_free(const skink_host *host, skink_layer *layer);

typedef struct skink_bunch_options {
    uint32_t array_layers; // most layers in an array: 0 selects 256
} skink_bunch_options;

// Deals layers of one size into arrays, in order, and sets each layer's `array`, `index_in_array`
// and `normal_gain`. Frames of an animation that follow each other in `layers` do so in one array,
// even if they are more than `array_layers`. `array_count` may be NULL.
SKINK_API skink_status skink_layers_bunch(const skink_host *host, skink_layer *layers, size_t count,
                                          const skink_bunch_options *options, uint32_t *array_count,
                                          skink_error *error);

#ifdef __cplusplus
}
#endif
#endif
