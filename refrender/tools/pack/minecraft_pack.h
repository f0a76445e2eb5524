// A Minecraft pack's textures, in the built form or PixelGraph's source form.
#ifndef TOOLS_PACK_MINECRAFT_PACK_H
#define TOOLS_PACK_MINECRAFT_PACK_H

#include "tools/pack/pixelgraph.h"

typedef struct minecraft_pack {
    const char *path;
    pack_source source;
    source_materials materials;
    media_folder built; // the albedo that each of those materials would be built into
} minecraft_pack;

// It must be closed even if this fails.
bool minecraft_pack_open(const char *path, minecraft_pack *pack, failure *why);
void minecraft_pack_close(minecraft_pack *pack);

typedef struct texture_request {
    normal_y direction;
    uint32_t frames; // as play_as_minecraft() takes them
    bool is_tinted;  // if Minecraft tints it
    bool is_albedo_alone;
} texture_request;

// The texture at a texture map's `pack_path`: all three are empty if the pack has none. The images
// must be freed even if this fails.
bool minecraft_pack_read(const minecraft_pack *pack, const char *path,
                         const texture_request *request, texture_images *images, failure *why);

// Fails on a file or a row that is misnamed, by which a texture of the game would lose an image.
bool check_pack_names(const minecraft_pack *pack, const media_library *game, const texture_map *map,
                      const media_sources *sources, failure *why);

// Adds the name, without an extension, of each block texture.
void minecraft_pack_list_blocks(const minecraft_pack *pack, name_table *blocks);

#endif
