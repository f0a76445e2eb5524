// How a surface is drawn: how its alpha is read, and which material shades it.
#ifndef SCENE_STYLE_H
#define SCENE_STYLE_H

#include "scene/settings.h"

#include <skink/route.h>

// How a surface's alpha is read. Surfaces are drawn in this order.
typedef enum coverage {
    COVERAGE_OPAQUE,          // not at all; the only kind with a parallax march
    COVERAGE_CUT_OUT,         // a pixel is drawn whole or not at all
    COVERAGE_BLENDED,         // over what lies behind; casts no shadow
    COVERAGE_BLENDED_CUT_OUT, // the same, but its empty texels are not drawn
    COVERAGE_COUNT
} coverage;

// The materials that the program chooses by something other than a route.
#define MATERIAL_NODE "node.glsl"
#define MATERIAL_GEM "gem.glsl"
#define MATERIAL_ENTITY "entity.glsl"
#define MATERIAL_PLATE "plate.glsl"

typedef struct surface_style {
    coverage coverage;
    bool double_sided;
    bool holds_lamp;      // belongs to a light source, and so casts no lamp shadow
    const char *material; // a built-in file's name or a user's path; NULL for MATERIAL_NODE
    bool is_entity;
    bool casts_no_shadow;
    skink_route route;
    uint32_t tier;      // above 0, it is shaded as far terrain
    bool is_flat_color; // its tint is its whole albedo
} surface_style;

// The coverage and the material of one of the core's routes.
surface_style style_of_route(skink_route route, bool has_alpha);

// A node's material, under the plainest route that has that coverage.
surface_style style_of_coverage(coverage stated);

const char *material_of_style(surface_style style);
bool has_material(surface_style style, const char *material);

static inline bool has_holes(surface_style style) {
    return style.coverage == COVERAGE_CUT_OUT || style.coverage == COVERAGE_BLENDED_CUT_OUT;
}

// Whether its layers of gem take MATERIAL_GEM.
bool may_show_gems(surface_style style);

// An entity's style, once its texture is known to show a gem. What was blended already stays so.
surface_style style_of_gem_entity(surface_style plain, const settings *values);

#endif
