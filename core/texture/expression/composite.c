#include "texture/expression/composite.h"

// Walks the map and then the cut, where they are present.
static picture *next_map(composite *held, const picture *after) {
    if (!after && is_present(&held->map)) {
        return &held->map;
    }
    return after != &held->cut && is_present(&held->cut) ? &held->cut : NULL;
}

void skink_drop_composite(workspace *space, composite *held) {
    skink_drop_picture(space, &held->albedo);
    skink_drop_picture(space, &held->map);
    skink_drop_picture(space, &held->cut);
}

void skink_start_fine_albedo(workspace *space, composite *held) {
    if (!is_present(&held->map)) {
        held->map = borrow(&held->albedo.image);
        skink_own_picture(space, &held->map);
    }
}

static void recolor_picture(workspace *space, picture *held, const recoloring *how) {
    skink_image source = held->image;
    if (!held->owned) {
        *held = skink_new_picture(space, extent_of(held));
    }
    bool is_hsl = how->kind == RECOLOR_HSL || how->kind == RECOLOR_COLORIZE_HSL;
    if (skink_spend(space, extent_of(held), is_hsl ? COST_HSL : COST_SIMPLE)) {
        skink_recolor(how, &source, &held->image);
    }
}

void skink_recolor_composite(workspace *space, composite *held, recoloring how) {
    // Colour is not material: a tint's alpha does not change where a companion covers.
    how.keeps_alpha |= held->kind == MAP_NORMAL || held->kind == MAP_SPECULAR;
    recolor_picture(space, &held->albedo, &how);
    if (held->kind == MAP_FINE_ALBEDO && is_present(&held->map)) {
        recolor_picture(space, &held->map, &how);
    }
    if (how.kind == RECOLOR_NOALPHA) {
        skink_drop_picture(space, &held->cut);
    }
    if (how.kind == RECOLOR_NOALPHA ||
        (how.kind == RECOLOR_INVERT && channel(how.color, ALPHA) != 0)) {
        held->is_invisible = false;
    }
}

void skink_transform_composite(workspace *space, composite *held, unsigned transform) {
    skink_transform_picture(space, &held->albedo, transform);
    for (picture *map = next_map(held, NULL); map; map = next_map(held, map)) {
        skink_transform_picture(space, map, transform);
        if (held->kind == MAP_NORMAL && transform != 0 &&
            skink_spend(space, extent_of(map), COST_SIMPLE)) {
            skink_turn_normals(&map->image, transform);
        }
    }
}

void skink_crop_composite(workspace *space, composite *held, uint32_t x, uint32_t y, extent size) {
    extent whole = extent_of(&held->albedo);
    for (picture *map = next_map(held, NULL); map; map = next_map(held, map)) {
        // With at least a pixel to each texel, no crop of the map is empty.
        extent fine = enclosing_extent(extent_of(map), whole);
        skink_scale_picture(space, map, fine, SAMPLE_CENTRES);
        uint32_t left = first_map_pixel(x, whole.width, fine.width);
        uint32_t top = first_map_pixel(y, whole.height, fine.height);
        uint32_t right = first_map_pixel(x + size.width, whole.width, fine.width);
        uint32_t bottom = first_map_pixel(y + size.height, whole.height, fine.height);
        if (space->status == SKINK_OK) {
            skink_crop_picture(space, map, left, top, (extent){right - left, bottom - top});
        }
    }
    skink_crop_picture(space, &held->albedo, x, y, size);
}

void skink_repeat_composite(workspace *space, composite *held, uint32_t times_each_way) {
    skink_repeat_picture(space, &held->albedo, times_each_way, times_each_way);
    for (picture *map = next_map(held, NULL); map; map = next_map(held, map)) {
        skink_repeat_picture(space, map, times_each_way, times_each_way);
    }
}

void skink_stretch_composite(workspace *space, composite *held, extent size) {
    extent before = extent_of(&held->albedo);
    bool only_grows = same_extent(enclosing_extent(before, size), size);
    if (held->kind == MAP_FINE_ALBEDO && !only_grows) {
        skink_start_fine_albedo(space, held);
    }
    for (picture *map = next_map(held, NULL); map; map = next_map(held, map)) {
        // A map that matches its albedo texel for texel follows Luanti's sampling, drift and all.
        if (only_grows && same_extent(extent_of(map), before)) {
            skink_scale_picture(space, map, size, SAMPLE_AS_LUANTI);
        }
    }
    skink_scale_picture(space, &held->albedo, size, SAMPLE_AS_LUANTI);
}

void skink_resize_composite(workspace *space, composite *held, extent size) {
    extent before = extent_of(&held->albedo);
    for (picture *map = next_map(held, NULL); map; map = next_map(held, map)) {
        extent now = extent_of(map);
        extent grown = enclosing_extent(now, at_scale_of(now, before, size));
        // Growing adds no detail, so it is not worth a refusal.
        if (!same_extent(now, before) &&
            skink_check_image_size(space->host, grown.width, grown.height, NULL) == SKINK_OK) {
            skink_scale_picture(space, map, grown, SAMPLE_CENTRES);
        }
    }
    skink_stretch_composite(space, held, size);
}

void skink_match_sizes(workspace *space, composite *base, composite *top) {
    if (pixel_count(&base->albedo.image) < pixel_count(&top->albedo.image)) {
        skink_stretch_composite(space, base, extent_of(&top->albedo));
    } else {
        skink_stretch_composite(space, top, extent_of(&base->albedo));
    }
}

static void filter_picture(workspace *space, picture *base, const picture *with, blend_mode mode) {
    extent size = enclosing_extent(extent_of(base), extent_of(with));
    picture top = borrow(&with->image);
    skink_scale_picture(space, &top, size, SAMPLE_CENTRES);
    skink_scale_picture(space, base, size, SAMPLE_CENTRES);
    skink_own_picture(space, base);
    if (skink_spend(space, size, COST_SIMPLE)) {
        skink_blend(&(blend_job){mode, base->image.rgba, top.image.rgba, pixel_count(&top.image)});
    }
    skink_drop_picture(space, &top);
}

void skink_filter_composite(workspace *space, composite *base, composite *with, blend_mode mode) {
    skink_match_sizes(space, base, with);
    if (base->kind == MAP_FINE_ALBEDO && (is_present(&base->map) || is_present(&with->map))) {
        skink_start_fine_albedo(space, base);
        filter_picture(space, &base->map, finest_albedo(with), mode);
    }
    filter_picture(space, &base->albedo, &with->albedo, mode);
    base->is_invisible &= mode != BLEND_HARDLIGHT; // which takes its argument's alpha
}
