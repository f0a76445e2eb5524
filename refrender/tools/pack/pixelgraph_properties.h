// What a PixelGraph material's YAML file says of its channels.
#ifndef TOOLS_PACK_PIXELGRAPH_PROPERTIES_H
#define TOOLS_PACK_PIXELGRAPH_PROPERTIES_H

#include "tools/pack/pixelgraph.h"

enum {
    SOURCE_COLOUR_SCALES = 3
};

typedef struct channel_recipe {
    const media_file *file; // may be NULL
    bool has_value;
    double value; // from 0 to 1, in place of the file
    double scale;
} channel_recipe;

typedef struct material_recipe {
    channel_recipe channels[SOURCE_CHANNEL_COUNT];
    double colour_scales[SOURCE_COLOUR_SCALES];
} material_recipe;

// The material's files, with its YAML file over them. It warns of the keys that it does not follow.
bool read_material_recipe(const pack_source *source, const source_material *material,
                          material_recipe *recipe, failure *why);

#endif
