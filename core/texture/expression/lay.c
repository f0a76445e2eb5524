// Laying one composite over another: the albedo as Luanti blits it, and the maps by its alpha.
#include "texture/expression/composite.h"

enum {
    BAND_COLUMNS = 256, // of a map, whose sources are worked out at once
    FLAT = 128,
    PLAIN_F0 = 10,
};

// One axis of the part of the base that the top covers, in the base's texels.
typedef struct overlap_axis {
    uint32_t start, end;
    int32_t top_offset;
    uint32_t base_side, top_side;
} overlap_axis;

typedef struct overlap {
    composite *base;
    const composite *top;
    overlap_axis x, y;
    bool on_opaque_only;
} overlap;

static overlap_axis overlap_on_axis(uint32_t base_side, uint32_t top_side, int32_t offset) {
    int64_t start = offset < 0 ? 0 : offset;
    int64_t end = (int64_t)offset + top_side < base_side ? (int64_t)offset + top_side : base_side;
    return (overlap_axis){(uint32_t)start, (uint32_t)(end < start ? start : end), offset, base_side,
                          top_side};
}

static blend_mode albedo_mode(const overlap *area) {
    return area->on_opaque_only ? BLEND_OVER_OPAQUE : BLEND_OVER;
}

static void lay_albedo(workspace *space, const overlap *area) {
    extent size = {area->x.end - area->x.start, area->y.end - area->y.start};
    skink_own_picture(space, &area->base->albedo);
    if (!skink_spend(space, size, COST_SIMPLE)) {
        return;
    }
    const skink_image *base = &area->base->albedo.image;
    const skink_image *top = &area->top->albedo.image;
    // Rows that follow one another in both images are blended as one.
    bool joined = size.width == base->width && size.width == top->width;
    uint32_t rows_at_once = joined ? size.height : 1;
    for (uint32_t y = area->y.start; y < area->y.end; y += rows_at_once) {
        const uint8_t *from =
            pixel_at(top, area->x.start - area->x.top_offset, y - area->y.top_offset);
        skink_blend(&(blend_job){albedo_mode(area), pixel_at(base, area->x.start, y), from,
                                 (size_t)size.width * rows_at_once});
    }
}

// What lies under the centre of one pixel of the base's map, along one axis.
typedef struct sources {
    uint32_t base_texel, top_texel, top_pixel;
} sources;

static sources sources_of(const overlap_axis *axis, uint32_t index, uint32_t map_side,
                          uint32_t top_map_side) {
    int64_t per_texel = 2 * (int64_t)map_side;
    int64_t in_base = (2 * (int64_t)index + 1) * axis->base_side;
    int64_t in_top = in_base - per_texel * axis->top_offset;
    return (sources){(uint32_t)(in_base / per_texel), (uint32_t)(in_top / per_texel),
                     (uint32_t)(in_top * top_map_side / (per_texel * axis->top_side))};
}

// As with the albedo, whatever lands on a transparent texel replaces it.
static uint32_t cover_of(uint32_t alpha, uint32_t base_alpha, bool on_opaque_only) {
    if (on_opaque_only && base_alpha != FULL) {
        return 0;
    }
    return alpha > 0 && base_alpha == 0 ? FULL : alpha;
}

static void lay_map_band(const overlap *area, skink_image *map, const skink_image *top_map,
                         blend_mode mode, uint32_t left, uint32_t count) {
    sources columns[BAND_COLUMNS];
    for (uint32_t i = 0; i < count; i++) {
        columns[i] = sources_of(&area->x, left + i, map->width, top_map->width);
    }
    uint32_t bottom = first_map_pixel(area->y.end, area->y.base_side, map->height);
    for (uint32_t y = first_map_pixel(area->y.start, area->y.base_side, map->height); y < bottom;
         y++) {
        sources row = sources_of(&area->y, y, map->height, top_map->height);
        const uint8_t *base_texels = pixel_at(&area->base->albedo.image, 0, row.base_texel);
        const uint8_t *top_texels = pixel_at(&area->top->albedo.image, 0, row.top_texel);
        const uint8_t *top_pixels = pixel_at(top_map, 0, row.top_pixel);
        pixel above[BAND_COLUMNS];
        uint32_t cover[BAND_COLUMNS];
        for (uint32_t i = 0; i < count; i++) {
            above[i] = load_pixel(top_pixels, columns[i].top_pixel);
            cover[i] = cover_of(channel(load_pixel(top_texels, columns[i].top_texel), ALPHA),
                                channel(load_pixel(base_texels, columns[i].base_texel), ALPHA),
                                area->on_opaque_only);
        }
        skink_blend(
            &(blend_job){mode, pixel_at(map, left, y), (const uint8_t *)above, count, cover});
    }
}

static pixel neutral_pixel(map_kind kind) {
    return kind == MAP_SPECULAR ? make_pixel(0, PLAIN_F0, 0, FULL)
                                : make_pixel(FLAT, FLAT, FULL, FULL);
}

// Brings `map` to the finest scale among itself, `top_map` and the albedo, ready to be written.
static void refine(workspace *space, const overlap *area, picture *map, const picture *top_map) {
    extent art = extent_of(&area->base->albedo);
    extent size = enclosing_extent(art, extent_of(map));
    size =
        enclosing_extent(size, at_scale_of(extent_of(top_map), extent_of(&area->top->albedo), art));
    if (is_present(map)) {
        skink_scale_picture(space, map, size, SAMPLE_CENTRES);
        skink_own_picture(space, map);
    } else {
        *map = skink_filled_picture(space, size, neutral_pixel(area->base->kind));
    }
}

// Either map may be absent, and is then neutral.
static void lay_map(workspace *space, const overlap *area, picture *map, const picture *top_map,
                    blend_mode mode) {
    if (!is_present(map) && !is_present(top_map)) {
        return;
    }
    refine(space, area, map, top_map);
    uint32_t left = first_map_pixel(area->x.start, area->x.base_side, map->image.width);
    uint32_t right = first_map_pixel(area->x.end, area->x.base_side, map->image.width);
    uint32_t rows =
        skink_scaled_side(area->y.end - area->y.start, map->image.height, area->y.base_side);
    if (!skink_spend(space, (extent){right - left, rows}, COST_SCATTERED)) {
        return;
    }
    pixel neutral = neutral_pixel(area->base->kind);
    skink_image above =
        is_present(top_map) ? top_map->image : (skink_image){1, 1, (uint8_t *)&neutral};
    for (; left < right; left += BAND_COLUMNS) {
        uint32_t count = right - left < BAND_COLUMNS ? right - left : BAND_COLUMNS;
        lay_map_band(area, &map->image, &above, mode, left, count);
    }
}

static void lay_normals(workspace *space, const overlap *area) {
    composite *base = area->base;
    const composite *top = area->top;
    if (!top->is_invisible) {
        lay_map(space, area, &base->map, &top->map, BLEND_NORMAL);
        lay_map(space, area, &base->cut, &(picture){0}, BLEND_NORMAL);
    }
    if (is_present(&top->cut)) {
        lay_map(space, area, &base->map, &top->cut, BLEND_CUT);
        lay_map(space, area, &base->cut, &top->cut, BLEND_CUT);
    }
}

static void lay_maps(workspace *space, const overlap *area) {
    composite *base = area->base;
    const composite *top = area->top;
    if (base->kind == MAP_NORMAL) {
        lay_normals(space, area);
    } else if (base->kind == MAP_SPECULAR && !top->is_invisible) {
        lay_map(space, area, &base->map, &top->map, BLEND_SPECULAR);
    } else if (base->kind == MAP_FINE_ALBEDO && (is_present(&base->map) || is_present(&top->map))) {
        skink_start_fine_albedo(space, base);
        lay_map(space, area, &base->map, finest_albedo(top), albedo_mode(area));
    }
}

void skink_lay(workspace *space, composite *base, const composite *top, placement where) {
    const skink_image *under = &base->albedo.image;
    const skink_image *above = &top->albedo.image;
    overlap area = {base, top, overlap_on_axis(under->width, above->width, where.x),
                    overlap_on_axis(under->height, above->height, where.y), where.on_opaque_only};
    if (area.x.start == area.x.end || area.y.start == area.y.end) {
        return;
    }
    if (!where.keeps_base_map) {
        lay_maps(space, &area); // first, while the base's alpha is still its own
    }
    lay_albedo(space, &area);
    base->is_invisible &= top->is_invisible;
}
