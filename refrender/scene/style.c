#include "scene/style.h"

#include <skink/shading.h>
#include <string.h>

surface_style style_of_route(skink_route route, bool has_alpha) {
    skink_route_style style = skink_style_of_route(route, has_alpha);
    bool is_node = strcmp(style.material, MATERIAL_NODE) == 0;
    // Art without alpha makes a cut-out opaque.
    return (surface_style){style.is_blended   ? COVERAGE_BLENDED
                           : style.is_cut_out ? COVERAGE_CUT_OUT
                                              : COVERAGE_OPAQUE,
                           .material = is_node ? NULL : style.material,
                           .route = route == SKINK_ROUTE_CUTOUT && !has_alpha ? SKINK_ROUTE_OPAQUE
                                                                              : route};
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
