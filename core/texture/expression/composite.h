// What part of an expression evaluates to: an albedo, and a map that goes wherever its pixels go.
// Each pass over the tree carries one kind of map.
#ifndef SKINK_EXPRESSION_COMPOSITE_H
#define SKINK_EXPRESSION_COMPOSITE_H

#include "texture/expression/blend.h"
#include "texture/expression/recolor.h"
#include "texture/expression/workspace.h"

typedef enum map_kind {
    MAP_NONE,
    MAP_NORMAL,
    MAP_SPECULAR,
    MAP_FINE_ALBEDO,
    MAP_KIND_COUNT
} map_kind;

// `map` and `cut` cover the whole albedo, each at its own size.
typedef struct composite {
    map_kind kind;
    picture albedo;
    picture map;         // absent means neutral, or for a fine albedo the albedo itself
    picture cut;         // the relief that transparent texels carve into what they are laid over
    bool is_invisible;   // known to be transparent in every texel
    double relief_depth; // of `map`, as long as that is the media's own
} composite;

void skink_drop_composite(workspace *space, composite *held);

void skink_recolor_composite(workspace *space, composite *held, recoloring how);
void skink_transform_composite(workspace *space, composite *held, unsigned transform);
void skink_crop_composite(workspace *space, composite *held, uint32_t x, uint32_t y, extent size);
void skink_repeat_composite(workspace *space, composite *held, uint32_t times_each_way);

// Scales the albedo. Maps never lose pixels, and gain them only to stay level with it.
void skink_stretch_composite(workspace *space, composite *held, extent size);

// The same, but a map keeps its scale over an albedo that grows.
void skink_resize_composite(workspace *space, composite *held, extent size);

// Stretches the one of smaller area to the other's size. On a tie, the base's size wins.
void skink_match_sizes(workspace *space, composite *base, composite *top);

// `[mask`, `[overlay` or `[hardlight`: `with` changes colour and coverage, but no companion.
void skink_filter_composite(workspace *space, composite *base, composite *with, blend_mode mode);

typedef struct placement {
    int32_t x, y;
    bool on_opaque_only;
    bool keeps_base_map;
} placement;

// Lays `top` over `base` at its own size, clipped.
void skink_lay(workspace *space, composite *base, const composite *top, placement where);

// The first pixel of a map whose centre lies in `texel` of its albedo, or past it.
static inline uint32_t first_map_pixel(uint32_t texel, uint32_t albedo_side, uint32_t map_side) {
    return (uint32_t)((2 * (uint64_t)map_side * texel + albedo_side - 1) /
                      (2 * (uint64_t)albedo_side));
}

static inline extent enclosing_extent(extent a, extent b) {
    return (extent){a.width > b.width ? a.width : b.width,
                    a.height > b.height ? a.height : b.height};
}

// The size that covers `target` at the scale that `map` has over `albedo`.
static inline extent at_scale_of(extent map, extent albedo, extent target) {
    return (extent){skink_scaled_side(target.width, map.width, albedo.width),
                    skink_scaled_side(target.height, map.height, albedo.height)};
}

// What a composite with no fine albedo of its own shows instead.
static inline const picture *finest_albedo(const composite *held) {
    return is_present(&held->map) ? &held->map : &held->albedo;
}

// Gives a fine albedo to a composite that has none.
void skink_start_fine_albedo(workspace *space, composite *held);

#endif
