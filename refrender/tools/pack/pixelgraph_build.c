// A material's channels, packed as LabPBR.
#include "tools/pack/pixelgraph_properties.h"

#include "support/vector.h"

#include <skink/labpbr.h>
#include <skink/relief.h>
#include <string.h>

#define DEFAULT_F0 0.04

enum {
    RED,
    GREEN,
    BLUE,
    ALPHA,
    ALBEDO_METAL = 255, // the code of a metal that takes its colour from the albedo
};

typedef struct channel_set {
    material_recipe recipe;
    skink_image images[SOURCE_CHANNEL_COUNT];
} channel_set;

// A texel of an image that is being built.
typedef struct spot {
    const channel_set *set;
    uint64_t x, y;
    uint32_t width, height;
} spot;

static bool has(const channel_set *set, source_channel channel) {
    return set->images[channel].rgba || set->recipe.channels[channel].has_value;
}

// A channel of fewer frames than the image repeats.
static const uint8_t *texel_of(spot at, source_channel channel) {
    const skink_image *image = &at.set->images[channel];
    uint64_t x = at.x % at.width * image->width / at.width;
    uint64_t y = at.y % at.height * image->width / at.width % image->height;
    return &image->rgba[(y * image->width + x) * SKINK_PIXEL_BYTES];
}

// From 0 to 1. Height and occlusion count from white, so that they are a depth and a darkness.
static double amount(spot at, source_channel channel, double otherwise) {
    const channel_recipe *recipe = &at.set->recipe.channels[channel];
    if (!has(at.set, channel)) {
        return otherwise;
    }
    double value = recipe->value;
    if (!recipe->has_value) {
        value = (double)texel_of(at, channel)[RED] / UINT8_MAX;
        value = channel == SOURCE_HEIGHT || channel == SOURCE_OCCLUSION ? 1 - value : value;
    }
    return fmin(fmax(value * recipe->scale, 0), 1);
}

static uint8_t byte_in(double share, int least, int most) {
    return (uint8_t)(least + lround(fmin(fmax(share, 0), 1) * (most - least)));
}

static uint8_t byte_of(double share) {
    return byte_in(share, 0, UINT8_MAX);
}

static void pack_albedo(spot at, uint8_t *texel) {
    const uint8_t *colour = texel_of(at, SOURCE_COLOR);
    for (int i = RED; i <= BLUE; i++) {
        texel[i] = byte_of(colour[i] * at.set->recipe.colour_scales[i] / UINT8_MAX);
    }
    texel[ALPHA] = byte_of(amount(at, SOURCE_OPACITY, (double)colour[ALPHA] / UINT8_MAX));
}

static double depth_beside(spot at, uint32_t right, uint32_t down) {
    at.x += right;
    at.y += down;
    return amount(at, SOURCE_HEIGHT, 0);
}

// Without a normal map, the slopes are those of the heights at the greatest depth that is drawn.
static void pack_normal(spot at, uint8_t *texel) {
    if (has(at.set, SOURCE_NORMAL)) {
        memcpy(texel, texel_of(at, SOURCE_NORMAL), BLUE);
    } else {
        double steepness = SKINK_MAX_RELIEF_DEPTH * at.width / 2;
        vector normal = unit(
            (vector){steepness * (depth_beside(at, 1, 0) - depth_beside(at, at.width - 1, 0)),
                     steepness * (depth_beside(at, 0, at.height - 1) - depth_beside(at, 0, 1)), 1});
        texel[RED] = byte_of((normal.x + 1) / 2);
        texel[GREEN] = byte_of((normal.y + 1) / 2);
    }
    texel[BLUE] = byte_of(1 - amount(at, SOURCE_OCCLUSION, 0));
    texel[ALPHA] = byte_of(1 - amount(at, SOURCE_HEIGHT, 0));
}

// Older materials give a metal's code in `metal`, and newer ones in `hcm`.
static uint8_t reflectance(spot at) {
    uint8_t metal = byte_of(amount(at, SOURCE_METAL, 0));
    uint8_t code = byte_of(amount(at, SOURCE_HCM, 0));
    if (code >= SKINK_LABPBR_FIRST_METAL) {
        return code;
    }
    if (metal > UINT8_MAX / 2) {
        bool is_code =
            at.set->recipe.channels[SOURCE_METAL].has_value && metal >= SKINK_LABPBR_FIRST_METAL;
        return is_code ? metal : ALBEDO_METAL;
    }
    uint8_t f0 = byte_of(amount(at, SOURCE_F0, DEFAULT_F0));
    return f0 < SKINK_LABPBR_FIRST_METAL ? f0 : SKINK_LABPBR_FIRST_METAL - 1;
}

static void pack_specular(spot at, uint8_t *texel) {
    double scattering = amount(at, SOURCE_SSS, 0);
    uint8_t emission = byte_of(amount(at, SOURCE_EMISSIVE, 0));
    texel[RED] = byte_of(amount(at, SOURCE_SMOOTH, 1 - amount(at, SOURCE_ROUGH, 1)));
    texel[GREEN] = reflectance(at);
    texel[BLUE] = scattering > 0 ? byte_in(scattering, SKINK_LABPBR_FIRST_SCATTERING, UINT8_MAX)
                                 : byte_in(amount(at, SOURCE_POROSITY, 0), 0,
                                           SKINK_LABPBR_FIRST_SCATTERING - 1);
    texel[ALPHA] = emission > 0 ? emission - 1 : SKINK_LABPBR_NO_EMISSION;
}

static const struct {
    source_channel first;
    source_channel last;
    void (*pack)(spot at, uint8_t *texel);
} packings[SKINK_IMAGE_KIND_COUNT] = {
    [SKINK_IMAGE_ALBEDO] = {SOURCE_COLOR, SOURCE_OPACITY, pack_albedo},
    [SKINK_IMAGE_NORMAL] = {SOURCE_NORMAL, SOURCE_HEIGHT, pack_normal},
    [SKINK_IMAGE_SPECULAR] = {SOURCE_SMOOTH, SOURCE_EMISSIVE, pack_specular},
};

// At the size of its largest channel. It stays empty if the material has none of them.
static void pack_kind(const channel_set *set, skink_image_kind kind, skink_image *image) {
    spot at = {set, .width = 1, .height = 1};
    bool is_given = false;
    for (source_channel channel = packings[kind].first; channel <= packings[kind].last; channel++) {
        const skink_image *given = &set->images[channel];
        is_given |= has(set, channel);
        if ((uint64_t)given->width * given->height > (uint64_t)at.width * at.height) {
            at.width = given->width;
            at.height = given->height;
        }
    }
    if (kind == SKINK_IMAGE_ALBEDO ? !has(set, SOURCE_COLOR) : !is_given) {
        return;
    }
    *image = (skink_image){at.width, at.height,
                           allocate((size_t)at.width * at.height, SKINK_PIXEL_BYTES)};
    uint8_t *texel = image->rgba;
    for (at.y = 0; at.y < at.height; at.y++) {
        for (at.x = 0; at.x < at.width; at.x++, texel += SKINK_PIXEL_BYTES) {
            packings[kind].pack(at, texel);
        }
    }
}

bool build_source_material(const pack_source *source, const source_material *material,
                           normal_y direction, texture_images *images, failure *why) {
    *images = (texture_images){0};
    channel_set set = {0};
    bool ok = read_material_recipe(source, material, &set.recipe, why);
    for (source_channel channel = 0; ok && channel < SOURCE_CHANNEL_COUNT; channel++) {
        const media_file *file = set.recipe.channels[channel].file;
        image_meaning meaning = channel == SOURCE_COLOR ? IMAGE_AS_COLOUR : IMAGE_AS_DATA;
        ok = !file || image_read_file(file->path, meaning, &set.images[channel], why);
    }
    for (skink_image_kind kind = 0; ok && kind < SKINK_IMAGE_KIND_COUNT; kind++) {
        pack_kind(&set, kind, &images->kinds[kind]);
    }
    const media_file *normal = set.recipe.channels[SOURCE_NORMAL].file;
    if (ok && normal) {
        bool green_down = direction == NORMAL_Y_AUTO ? !strcasestr(normal->name, "normalgl")
                                                     : direction == NORMAL_Y_DOWN;
        turn_green_up(normal->path, green_down, &images->kinds[SKINK_IMAGE_NORMAL]);
    }
    for (source_channel channel = 0; channel < SOURCE_CHANNEL_COUNT; channel++) {
        skink_image_free(NULL, &set.images[channel]);
    }
    return ok;
}
