// How a surface is drawn: which visibility pass finds it, and which pipeline shades it.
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

// X(route, the file of its shader). There is room for sixteen.
#define SHADING_ROUTES(X)                                                                          \
    X(SHADING_NODE, "node.comp")                                                                   \
    X(SHADING_ENTITY, "entity.comp")                                                               \
    X(SHADING_PLATE, "plate.comp")                                                                 \
    X(SHADING_GEM, "gem.comp")                                                                     \
    X(SHADING_GEM_ITEM, "gem_item.comp")                                                           \
    X(SHADING_GLASS, "glass.comp")                                                                 \
    X(SHADING_ICE, "ice.comp")                                                                     \
    X(SHADING_LAVA, "lava.comp")                                                                   \
    X(SHADING_PORTAL, "portal.comp")                                                               \
    X(SHADING_END_PORTAL, "end_portal.comp")                                                       \
    X(SHADING_WATER, "water.comp")

#define NAME_ROUTE(route, file) route,
typedef enum shading_route {
    SHADING_ROUTES(NAME_ROUTE) SHADING_ROUTE_COUNT
} shading_route;
#undef NAME_ROUTE

typedef struct surface_style {
    coverage coverage;
    bool double_sided;
    bool holds_lamp; // belongs to a light source, and so casts no lamp shadow
    shading_route route;
    bool casts_no_shadow;
    bool glows;          // on the emissive route, which shows no gems
    uint32_t tier;       // above 0, it is shaded as far terrain
    bool is_flat_colour; // its tint is its whole albedo
} surface_style;

// The coverage and the pipeline of one of the core's routes.
surface_style style_of_route(skink_route route, bool has_alpha);

// An entity's style, once its texture is known to show a gem. What was blended already stays so.
surface_style style_of_gem_entity(surface_style plain, const settings *values);

#endif
