// A fixture's materials, as layers.
#ifndef SCENE_FIXTURE_LAYERS_H
#define SCENE_FIXTURE_LAYERS_H

#include "scene/plan.h"
#include "scene/texture_sources.h"

// An image of one texel, which carries its own bytes.
typedef struct flat_image {
    skink_image image;
    uint8_t texel[SKINK_PIXEL_BYTES];
} flat_image;

typedef struct flat_images {
    flat_image of[SKINK_IMAGE_KIND_COUNT];
} flat_images;

// The material as it shows at that time. `texture` is NULL for a flat colour. The result may point
// into `flats`.
skink_layer_desc describe_material(const fixture_material *material, const settings *values,
                                   double clock_seconds, const skink_texture *texture,
                                   flat_images *flats);

// Appends a layer for each material, in order.
bool add_fixture_layers(const fixture *source, const planned_frame *frame,
                        const texture_source *textures, scene *world, failure *why);

#endif
