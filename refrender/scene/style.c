#include "scene/style.h"

#include <string.h>

// A kind of surface is a shader in shaders/materials and a row here. A route with no row is a
// node's.
static const struct {
    const char *material;
    coverage without_alpha; // in its art
    coverage with_alpha;
} kinds[] = {
    [SKINK_ROUTE_OPAQUE] = {MATERIAL_NODE, COVERAGE_OPAQUE, COVERAGE_OPAQUE},
    [SKINK_ROUTE_LAVA] = {"lava.glsl", COVERAGE_OPAQUE, COVERAGE_OPAQUE},
    [SKINK_ROUTE_CLEAR_GLASS] = {"glass.glsl", COVERAGE_BLENDED, COVERAGE_BLENDED},
    [SKINK_ROUTE_DOUBLE_SIDED_GLASS] = {"glass.glsl", COVERAGE_BLENDED, COVERAGE_BLENDED},
    [SKINK_ROUTE_STAINED_GLASS] = {"glass.glsl", COVERAGE_BLENDED, COVERAGE_BLENDED},
    [SKINK_ROUTE_ICE] = {"ice.glsl", COVERAGE_BLENDED, COVERAGE_BLENDED},
    [SKINK_ROUTE_WATER] = {"water.glsl", COVERAGE_OPAQUE, COVERAGE_BLENDED},
    [SKINK_ROUTE_PORTAL] = {"portal.glsl", COVERAGE_OPAQUE, COVERAGE_BLENDED},
    [SKINK_ROUTE_END_PORTAL] = {"end_portal.glsl", COVERAGE_OPAQUE, COVERAGE_CUT_OUT},
};

surface_style style_of_route(skink_route route, bool has_alpha) {
    // No light passes a liquid whose art has no alpha.
    bool has_row = (size_t)route < COUNT_OF(kinds) && kinds[route].material &&
                   (has_alpha || route != SKINK_ROUTE_WATER);
    if (!has_row) {
        // Between these two, the art decides.
        bool is_plain = route == SKINK_ROUTE_OPAQUE || route == SKINK_ROUTE_CUTOUT;
        route = !is_plain ? route : has_alpha ? SKINK_ROUTE_CUTOUT : SKINK_ROUTE_OPAQUE;
        return (surface_style){has_alpha ? COVERAGE_CUT_OUT : COVERAGE_OPAQUE, .route = route};
    }
    return (surface_style){has_alpha ? kinds[route].with_alpha : kinds[route].without_alpha,
                           .material = kinds[route].material, .route = route};
}

surface_style style_of_coverage(coverage stated) {
    return (surface_style){stated, .route = stated == COVERAGE_OPAQUE ? SKINK_ROUTE_OPAQUE
                                            : stated == COVERAGE_CUT_OUT
                                                ? SKINK_ROUTE_CUTOUT
                                                : SKINK_ROUTE_STAINED_GLASS};
}

const char *material_of_style(surface_style style) {
    return style.material ? style.material : MATERIAL_NODE;
}

bool has_material(surface_style style, const char *material) {
    return strcmp(material_of_style(style), material) == 0;
}

bool may_show_gems(surface_style style) {
    return has_material(style, MATERIAL_NODE) && style.coverage < COVERAGE_BLENDED &&
           style.route != SKINK_ROUTE_EMISSIVE;
}

surface_style style_of_gem_entity(surface_style plain, const settings *values) {
    if (!has_material(plain, MATERIAL_ENTITY) || plain.coverage == COVERAGE_BLENDED ||
        values->gem <= 0) {
        return plain;
    }
    surface_style style = plain;
    style.material = "gem_item.glsl";
    style.coverage = values->gem_transparency > 0 ? COVERAGE_BLENDED_CUT_OUT : plain.coverage;
    return style;
}
