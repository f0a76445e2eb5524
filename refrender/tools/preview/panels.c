#include "tools/preview/panels.h"

#include "support/memory.h"
#include "support/vector.h"

#include <skink/labpbr.h>
#include <stb_easy_font.h>
#include <stdlib.h>
#include <string.h>

enum {
    PAPER_LEVEL = 32,
    CAPTION_LEVEL = 230,
    CAPTION_INDENT = 4, // pixels down
    MAX_STROKES = 1024,
    BLUE = 2,
    ALPHA = 3,
};

typedef enum channel {
    ALBEDO,
    OPACITY,
    NORMAL,
    HEIGHT,
    OCCLUSION,
    ROUGHNESS,
    SPECULAR,
    METAL,
    POROSITY,
    SCATTERING,
    EMISSION,
    CHANNEL_COUNT
} channel;

static const struct {
    const char *name;
    skink_image_kind kind;
} channels[CHANNEL_COUNT] = {
    [ALBEDO] = {"albedo", SKINK_IMAGE_ALBEDO},
    [OPACITY] = {"opacity", SKINK_IMAGE_ALBEDO},
    [NORMAL] = {"normal, green up", SKINK_IMAGE_NORMAL},
    [HEIGHT] = {"height", SKINK_IMAGE_NORMAL},
    [OCCLUSION] = {"occlusion", SKINK_IMAGE_NORMAL},
    [ROUGHNESS] = {"roughness", SKINK_IMAGE_SPECULAR},
    [SPECULAR] = {"specular", SKINK_IMAGE_SPECULAR},
    [METAL] = {"metal", SKINK_IMAGE_SPECULAR},
    [POROSITY] = {"porosity", SKINK_IMAGE_SPECULAR},
    [SCATTERING] = {"scattering", SKINK_IMAGE_SPECULAR},
    [EMISSION] = {"emission", SKINK_IMAGE_SPECULAR},
};

// The font gives each stroke as a rectangle, clockwise from its top left.
typedef struct stroke {
    struct {
        float x, y, z;
        uint8_t colour[SKINK_PIXEL_BYTES];
    } corners[4];
} stroke;

skink_image blank_picture(uint32_t width, uint32_t height) {
    skink_image picture = {width, height, allocate((size_t)width * height, SKINK_PIXEL_BYTES)};
    for (size_t i = 0; i < (size_t)width * height; i++) {
        memcpy(pixel_of(&picture, i, 0),
               (uint8_t[]){PAPER_LEVEL, PAPER_LEVEL, PAPER_LEVEL, UINT8_MAX}, SKINK_PIXEL_BYTES);
    }
    return picture;
}

void draw_image(skink_image *picture, uint32_t left, uint32_t top, const skink_image *image) {
    for (size_t y = 0; y < image->height; y++) {
        memcpy(pixel_of(picture, left, top + y), pixel_of(image, 0, y),
               (size_t)image->width * SKINK_PIXEL_BYTES);
    }
}

void draw_caption(skink_image *picture, uint32_t left, uint32_t top, const char *text) {
    stroke *strokes = allocate(MAX_STROKES, sizeof *strokes);
    int count = stb_easy_font_print((float)left, (float)(top + CAPTION_INDENT), (char *)text, NULL,
                                    strokes, MAX_STROKES * sizeof *strokes);
    for (const stroke *drawn = strokes; drawn < strokes + count; drawn++) {
        for (size_t y = (size_t)drawn->corners[0].y; y < (size_t)drawn->corners[2].y; y++) {
            for (size_t x = (size_t)drawn->corners[0].x; x < (size_t)drawn->corners[2].x; x++) {
                memset(pixel_of(picture, x, y), CAPTION_LEVEL, ALPHA);
            }
        }
    }
    free(strokes);
}

// From 0 to 1.
static vector decode(channel shown, const uint8_t *texel) {
    vector stored = scaled((vector){texel[0], texel[1], texel[BLUE]}, 1.0 / UINT8_MAX);
    skink_labpbr_texel surface = skink_labpbr_decode(texel);
    switch (shown) {
    case ALBEDO:
        return stored;
    case NORMAL: {
        vector lean = {2 * stored.x - 1, 2 * stored.y - 1, 0};
        return (vector){stored.x, stored.y, (1 + sqrt(fmax(0, 1 - dot(lean, lean)))) / 2};
    }
    case OCCLUSION:
        return splat(stored.z);
    case ROUGHNESS:
        return splat(surface.roughness);
    case SPECULAR:
        return splat(surface.specular);
    case METAL:
        return splat(surface.metal);
    case POROSITY:
        return splat(surface.porosity);
    case SCATTERING:
        return splat(surface.scattering);
    case EMISSION:
        return splat(surface.emission);
    default:
        return splat((double)texel[ALPHA] / UINT8_MAX);
    }
}

// In proportion, and texel by texel: a filter would show values that the map does not hold.
static void draw_channel(skink_image *picture, uint32_t left, uint32_t top, channel shown,
                         const skink_image *map) {
    size_t side = map->width > map->height ? map->width : map->height;
    for (size_t y = 0; y < PANEL_SIDE && y * side / PANEL_SIDE < map->height; y++) {
        for (size_t x = 0; x < PANEL_SIDE && x * side / PANEL_SIDE < map->width; x++) {
            const uint8_t *texel = pixel_of(map, x * side / PANEL_SIDE, y * side / PANEL_SIDE);
            vector levels = scaled(decode(shown, texel), UINT8_MAX);
            uint8_t *pixel = pixel_of(picture, left + x, top + y);
            pixel[0] = (uint8_t)lround(levels.x);
            pixel[1] = (uint8_t)lround(levels.y);
            pixel[BLUE] = (uint8_t)lround(levels.z);
        }
    }
}

static char *caption_of(channel shown, const skink_layer *layer) {
    const char *name = channels[shown].name;
    if (channels[shown].kind == SKINK_IMAGE_NORMAL &&
        layer->normal_origin != SKINK_ORIGIN_AUTHORED) {
        return format_text("%s (no _n)", name);
    }
    if (channels[shown].kind == SKINK_IMAGE_SPECULAR &&
        layer->specular_origin != SKINK_ORIGIN_AUTHORED) {
        return format_text("%s (no _s: class %s)", name,
                           skink_class_traits_of(layer->material_class)->name);
    }
    return shown == HEIGHT ? format_text("%s, %.3f nodes deep", name, layer->depth)
                           : format_text("%s", name);
}

void draw_channel_panels(skink_image *picture, uint32_t left, const skink_layer *layer) {
    for (channel shown = 0; shown < CHANNEL_COUNT; shown++) {
        uint32_t x = left + shown % PANEL_COLUMNS * (PANELS_WIDTH / PANEL_COLUMNS);
        uint32_t y = shown / PANEL_COLUMNS * (PANELS_HEIGHT / PANEL_ROWS);
        char *caption = caption_of(shown, layer);
        draw_caption(picture, x, y, caption);
        free(caption);
        draw_channel(picture, x, y + CAPTION_HEIGHT, shown, &layer->mips[channels[shown].kind][0]);
    }
}
