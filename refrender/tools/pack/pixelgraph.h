// PixelGraph's source form, in which a material is an image for each channel (docs/pack.md).
#ifndef TOOLS_PACK_PIXELGRAPH_H
#define TOOLS_PACK_PIXELGRAPH_H

#include "luanti/texture_files.h"
#include "tools/pack/pack_source.h"

typedef enum source_channel {
    SOURCE_COLOR,
    SOURCE_OPACITY,
    SOURCE_NORMAL,
    SOURCE_OCCLUSION,
    SOURCE_HEIGHT,
    SOURCE_SMOOTH,
    SOURCE_ROUGH,
    SOURCE_F0,
    SOURCE_METAL,
    SOURCE_HCM,
    SOURCE_POROSITY,
    SOURCE_SSS,
    SOURCE_EMISSIVE,
    SOURCE_CHANNEL_COUNT
} source_channel;

typedef struct source_material {
    const char *path;             // of the albedo that PixelGraph would build, from the pack's top
    const media_file *properties; // its YAML file, or NULL
    const media_file *channels[SOURCE_CHANNEL_COUNT];
} source_material;

// Zeroed, it is empty.
typedef struct source_materials {
    LIST(source_material) list;
    name_table paths; // numbered as the list is
} source_materials;

void find_source_materials(const pack_source *source, source_materials *materials);
void source_materials_free(source_materials *materials);

// As a key of the YAML file.
const char *source_channel_name(source_channel channel);

// Packs the channels as LabPBR. The images must be freed even if this fails.
bool build_source_material(const pack_source *source, const source_material *material,
                           normal_y direction, texture_images *images, failure *why);

#endif
