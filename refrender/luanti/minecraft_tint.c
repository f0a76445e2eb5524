#include "luanti/minecraft_tint.h"

#include "formats/image_file.h"
#include "formats/json_field.h"
#include "luanti/pack_path.h"

#include <stdlib.h>
#include <string.h>

#define GREY_SATURATION 0.2 // a little colour is often left in what is to be tinted
#define FULL_SATURATION 0.5

enum {
    COLORMAP_SIDE = 256,
    PLAINS_COLUMN = 50, // for a temperature of 0.8 and a downfall of 0.4
    PLAINS_ROW = 173,
    ALPHA = 3,
};

typedef struct tint {
    const char *blocks; // by their names before and after version 1.13
    uint8_t rgb[3];
    const char *colormap; // in which a pack may give another colour
} tint;

static const tint tints[] = {
    {"grass_block_top grass_block_side_overlay grass short_grass tall_grass_top tall_grass_bottom "
     "fern large_fern_top large_fern_bottom bush sugar_cane pink_petals_stem wildflowers_stem "
     "grass_top grass_side_overlay tallgrass double_plant_grass_top double_plant_grass_bottom "
     "double_plant_fern_top double_plant_fern_bottom reeds",
     {0x91, 0xBD, 0x59},
     "colormap/grass.png"},
    {"oak_leaves jungle_leaves acacia_leaves dark_oak_leaves mangrove_leaves vine leaves_oak "
     "leaves_jungle leaves_acacia leaves_big_oak",
     {0x77, 0xAB, 0x2F},
     "colormap/foliage.png"},
    {"leaf_litter", {0xA3, 0x75, 0x46}, "colormap/dry_foliage.png"},
    {"birch_leaves leaves_birch", {0x80, 0xA7, 0x55}},
    {"spruce_leaves leaves_spruce", {0x61, 0x99, 0x61}},
    {"lily_pad waterlily", {0x20, 0x80, 0x30}},
    {"water_still water_flow water_overlay", {0x3F, 0x76, 0xE4}},
    {"melon_stem pumpkin_stem attached_melon_stem attached_pumpkin_stem melon_stem_connected "
     "melon_stem_disconnected pumpkin_stem_connected pumpkin_stem_disconnected",
     {0xE0, 0xC7, 0x1C}},
    {"redstone_dust_dot redstone_dust_line0 redstone_dust_line1 redstone_dust_cross "
     "redstone_dust_line",
     {0xFF, 0x33, 0x00}},
};

vector mean_colour_of(const skink_image *image) {
    uint64_t sums[SKINK_PIXEL_BYTES] = {0};
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        const uint8_t *texel = &image->rgba[i * SKINK_PIXEL_BYTES];
        for (int channel = 0; channel < SKINK_PIXEL_BYTES; channel++) {
            sums[channel] +=
                (uint64_t)(channel == ALPHA ? UINT8_MAX : texel[channel]) * texel[ALPHA];
        }
    }
    return scaled((vector){(double)sums[0], (double)sums[1], (double)sums[2]},
                  1 / fmax((double)sums[ALPHA], 1));
}

static double saturation_of(const skink_image *image) {
    vector mean = mean_colour_of(image);
    double most = fmax(mean.x, fmax(mean.y, mean.z));
    return most > 0 ? 1 - fmin(mean.x, fmin(mean.y, mean.z)) / most : 0;
}

bool is_grey(const skink_image *image) {
    return saturation_of(image) <= GREY_SATURATION;
}

static const tint *tint_of(const char *path) {
    char *block = or_exit(strndup(basename(path), strcspn(basename(path), ".")));
    const tint *found = NULL;
    for (size_t i = 0; !found && i < COUNT_OF(tints); i++) {
        found = has_word(tints[i].blocks, block) ? &tints[i] : NULL;
    }
    free(block);
    return found;
}

bool is_tinted_by_minecraft(const char *path) {
    return tint_of(path) != NULL;
}

static bool read_colormap(const media_folder *pack, const char *path, uint8_t rgb[3],
                          failure *why) {
    const media_file *file = path ? find_pack_path(pack, path) : NULL;
    skink_image colours = {0};
    bool ok = !file || !strstr(file->path, path) ||
              image_read_file(file->path, IMAGE_AS_DATA, &colours, why);
    if (colours.width == COLORMAP_SIDE && colours.height == COLORMAP_SIDE) {
        memcpy(rgb, &colours.rgba[(PLAINS_ROW * COLORMAP_SIDE + PLAINS_COLUMN) * SKINK_PIXEL_BYTES],
               ALPHA);
    }
    skink_image_free(NULL, &colours);
    return ok;
}

// An image in full colour is either from before its block was tinted, as old water is, or has a
// model of its pack's that takes the tint away.
bool tint_as_minecraft(const media_folder *pack, const char *path, skink_image *albedo,
                       failure *why) {
    const tint *given = tint_of(path);
    if (!given || saturation_of(albedo) > FULL_SATURATION) {
        return true;
    }
    tint used = *given;
    if (!read_colormap(pack, used.colormap, used.rgb, why)) {
        return false;
    }
    for (size_t i = 0; i < (size_t)albedo->width * albedo->height; i++) {
        uint8_t *texel = &albedo->rgba[i * SKINK_PIXEL_BYTES];
        for (int channel = 0; channel < ALPHA; channel++) {
            texel[channel] =
                (uint8_t)((texel[channel] * used.rgb[channel] + UINT8_MAX / 2) / UINT8_MAX);
        }
    }
    return true;
}
