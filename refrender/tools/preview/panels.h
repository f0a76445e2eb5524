// The flat parts of a preview: captions, and a view of each of a layer's channels.
#ifndef TOOLS_PREVIEW_PANELS_H
#define TOOLS_PREVIEW_PANELS_H

#include <skink/layer.h>

enum {
    PANEL_SIDE = 192,
    PANEL_GAP = 8,
    CAPTION_HEIGHT = 16,
    PANEL_COLUMNS = 4,
    PANEL_ROWS = 3,
    PANELS_WIDTH = PANEL_COLUMNS * (PANEL_SIDE + PANEL_GAP),
    PANELS_HEIGHT = PANEL_ROWS * (CAPTION_HEIGHT + PANEL_SIDE + PANEL_GAP),
};

// Opaque, and of one dark grey. Release its pixels with free().
skink_image blank_picture(uint32_t width, uint32_t height);

// Each of these draws from a top left corner, and must fit the picture.
void draw_caption(skink_image *picture, uint32_t left, uint32_t top, const char *text);
void draw_image(skink_image *picture, uint32_t left, uint32_t top, const skink_image *image);
void draw_channel_panels(skink_image *picture, uint32_t left, const skink_layer *layer);

static inline uint8_t *pixel_of(const skink_image *image, size_t x, size_t y) {
    return &image->rgba[(y * image->width + x) * SKINK_PIXEL_BYTES];
}

#endif
