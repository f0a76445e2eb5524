// A PixelGraph material's YAML. It may name only the pack's own files.
#include "fuzz/support.h"
#include "tools/pack/pixelgraph_properties.h"

#include <math.h>

static const char *const paths[] = {"block/stone/mat.yml", "block/stone/color.png", "up.png"};

bool try_input(const uint8_t *bytes, size_t size) {
    pack_source source = {0};
    media_folder_of_names("pack", paths, COUNT_OF(paths), &source.folder);
    const media_file *files = source.folder.files.items;
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        name_table_add(&source.paths, files[i].relative_path);
    }
    source_material material = {.properties = media_folder_find(&source.folder, "mat.yml")};
    const char *path = serve_as_file(material.properties->path, bytes, size);
    material_recipe recipe;
    failure why = {0};
    bool ok = read_material_recipe(&source, &material, &recipe, &why) || refused(&why, path);
    for (size_t i = 0; ok && i < SOURCE_CHANNEL_COUNT; i++) {
        const channel_recipe *channel = &recipe.channels[i];
        REQUIRE(isfinite(channel->value) && isfinite(channel->scale));
        REQUIRE(!channel->file ||
                (channel->file >= files && channel->file < files + COUNT_OF(paths)));
    }
    pack_source_close(&source);
    return ok;
}
