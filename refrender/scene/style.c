#include "scene/style.h"

surface_style style_of_route(skink_route route, bool has_alpha) {
    switch (route) {
    case SKINK_ROUTE_OPAQUE:
        return (surface_style){COVERAGE_OPAQUE};
    case SKINK_ROUTE_LAVA:
        return (surface_style){COVERAGE_OPAQUE, .route = SHADING_LAVA};
    case SKINK_ROUTE_CLEAR_GLASS:
    case SKINK_ROUTE_DOUBLE_SIDED_GLASS:
    case SKINK_ROUTE_STAINED_GLASS:
        return (surface_style){COVERAGE_BLENDED, .route = SHADING_GLASS};
    case SKINK_ROUTE_ICE:
        return (surface_style){COVERAGE_BLENDED, .route = SHADING_ICE};
    case SKINK_ROUTE_WATER:
        return (surface_style){has_alpha ? COVERAGE_BLENDED : COVERAGE_OPAQUE,
                               .route = has_alpha ? SHADING_WATER : SHADING_NODE};
    case SKINK_ROUTE_PORTAL:
        return (surface_style){has_alpha ? COVERAGE_BLENDED : COVERAGE_OPAQUE,
                               .route = SHADING_PORTAL};
    case SKINK_ROUTE_END_PORTAL:
        return (surface_style){has_alpha ? COVERAGE_CUT_OUT : COVERAGE_OPAQUE,
                               .route = SHADING_END_PORTAL};
    case SKINK_ROUTE_EMISSIVE:
        return (surface_style){has_alpha ? COVERAGE_CUT_OUT : COVERAGE_OPAQUE, .glows = true};
    default:
        return (surface_style){has_alpha ? COVERAGE_CUT_OUT : COVERAGE_OPAQUE};
    }
}

surface_style style_of_gem_entity(surface_style plain, const settings *values) {
    if (plain.route != SHADING_ENTITY || plain.coverage == COVERAGE_BLENDED || values->gem <= 0) {
        return plain;
    }
    surface_style style = plain;
    style.route = SHADING_GEM_ITEM;
    style.coverage = values->gem_transparency > 0 ? COVERAGE_BLENDED_CUT_OUT : plain.coverage;
    return style;
}
