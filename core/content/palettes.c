// Palettes: an image's pixels, stretched over the 256 values of param2.
#include "base/image.h"
#include "base/memory.h"
#include "content/builder.h"

static bool takes_palette(skink_paramtype2 paramtype2) {
    return paramtype2 == SKINK_PARAM2_COLOR || paramtype2 == SKINK_PARAM2_COLORFACEDIR ||
           paramtype2 == SKINK_PARAM2_COLOR4DIR || paramtype2 == SKINK_PARAM2_COLORWALLMOUNTED ||
           paramtype2 == SKINK_PARAM2_COLORDEGROTATE;
}

// Each pixel gets a whole number of values, and those left over are white.
static void stretch(const skink_image *image, rgba *palette) {
    size_t pixels = pixel_count(image) < PALETTE_COLORS ? pixel_count(image) : PALETTE_COLORS;
    size_t values_each = PALETTE_COLORS / pixels;
    memset(palette, UINT8_MAX, PALETTE_COLORS * sizeof *palette);
    for (size_t value = 0; value < pixels * values_each; value++) {
        memcpy(palette[value].bytes, image->rgba + value / values_each * SKINK_PIXEL_BYTES, ALPHA);
    }
}

static skink_status load(content_builder *builder, const char *expression, rgba **palette,
                         skink_error *error) {
    const skink_texture *texture = NULL;
    skink_status status =
        skink_builder_compose(builder, expression, SKINK_COMPOSE_NO_COMPANIONS, &texture, error);
    if (!texture) {
        return status;
    }
    *palette = skink_allocate(&builder->content->host, PALETTE_COLORS, sizeof **palette, error);
    if (*palette) {
        stretch(texture->albedo, *palette);
    }
    skink_composer_release(builder->composer, texture);
    return *palette ? SKINK_OK : SKINK_ERROR_MEMORY;
}

skink_status skink_build_palette(content_builder *builder, uint32_t id, skink_error *error) {
    skink_content *content = builder->content;
    skink_text name = skink_text_of(builder->desc.nodes[id].palette);
    if (name.length == 0 || !takes_palette(content->kinds[id].paramtype2)) {
        return SKINK_OK;
    }
    uint32_t number = 0;
    if (skink_text_set_add(&content->host, &builder->palette_names, name, &number, error) !=
        SKINK_OK) {
        return SKINK_ERROR_MEMORY;
    }
    if (number == content->palette_count) {
        rgba **palettes =
            skink_reserve(&content->host, content->palettes, &builder->palette_capacity, number + 1,
                          sizeof(rgba *), error);
        if (!palettes) {
            return SKINK_ERROR_MEMORY;
        }
        content->palettes = palettes;
        palettes[number] = NULL;
        skink_status status = load(builder, name.start, &palettes[number], error);
        if (status != SKINK_OK) {
            return status;
        }
        content->palette_count++;
    }
    content->kinds[id].palette = content->palettes[number];
    return SKINK_OK;
}
