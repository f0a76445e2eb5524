#include "skink/route.h"

#include "material/sprite.h"
#include "material/text.h"

#include <math.h>

#define FULL_LIGHT_EMISSION 0.45
#define MOST_EMISSION 0.998 // LabPBR reads 1 as none

enum {
    LEAST_GLOWING_LIGHT = 6
};

static const char *const route_names[SKINK_ROUTE_COUNT] = {
    [SKINK_ROUTE_OPAQUE] = "opaque",
    [SKINK_ROUTE_CUTOUT] = "cutout",
    [SKINK_ROUTE_DOUBLE_SIDED] = "double_sided",
    [SKINK_ROUTE_CLEAR_GLASS] = "clear_glass",
    [SKINK_ROUTE_DOUBLE_SIDED_GLASS] = "double_sided_glass",
    [SKINK_ROUTE_STAINED_GLASS] = "stained_glass",
    [SKINK_ROUTE_ICE] = "ice",
    [SKINK_ROUTE_WATER] = "water",
    [SKINK_ROUTE_LAVA] = "lava",
    [SKINK_ROUTE_PORTAL] = "portal",
    [SKINK_ROUTE_END_PORTAL] = "end_portal",
    [SKINK_ROUTE_EMISSIVE] = "emissive",
};

const char *skink_route_name(skink_route route) {
    return (unsigned)route < SKINK_ROUTE_COUNT ? route_names[route] : NULL;
}

double skink_emission_of_light(uint8_t light) {
    double share = (double)light / SKINK_MAX_LIGHT_SOURCE;
    return light < LEAST_GLOWING_LIGHT ? 0
                                       : fmin(MOST_EMISSION, FULL_LIGHT_EMISSION * share * share);
}

static bool is_named(const skink_node *node, const char *word) {
    return skink_text_has_word(skink_local_name(node->name), '_', skink_text_of(word));
}

static bool is_in(const skink_node *node, const char *group) {
    return skink_node_group(node, group) != 0;
}

static bool glows(const skink_node *node) {
    return node->light_source >= LEAST_GLOWING_LIGHT;
}

static bool is_drawn_as_liquid(const skink_node *node) {
    return node->drawtype == SKINK_DRAW_LIQUID || node->drawtype == SKINK_DRAW_FLOWINGLIQUID;
}

static bool is_block(const skink_node *node) {
    switch (node->drawtype) {
    case SKINK_DRAW_NORMAL:
    case SKINK_DRAW_NODEBOX:
    case SKINK_DRAW_LIQUID:
    case SKINK_DRAW_GLASSLIKE:
    case SKINK_DRAW_GLASSLIKE_FRAMED:
    case SKINK_DRAW_GLASSLIKE_FRAMED_OPTIONAL:
        return true;
    default:
        return false;
    }
}

// Real liquids are routed before this is asked, so one that is drawn as a liquid is a fake.
static bool is_clear_ice(const skink_node *node, bool is_see_through) {
    bool can_be_named_ice = is_block(node) && (skink_node_alpha_mode(node) == SKINK_ALPHA_BLEND ||
                                               is_drawn_as_liquid(node));
    return ((is_see_through || is_drawn_as_liquid(node)) && is_in(node, "ice")) ||
           (can_be_named_ice &&
            (is_named(node, "ice") ||
             skink_text_ends_with(skink_text_of(node->footstep), "_ice_footstep")));
}

static bool is_glass(const skink_node *node) {
    return !skink_is_sprite(node) && (is_in(node, "glass") || is_in(node, "material_glass") ||
                                      is_named(node, "glass") || is_named(node, "pane"));
}

// The glowing sheet that a player walks into, and not the frame around it.
static bool is_portal(const skink_node *node) {
    return node->light_source > 0 && (node->passable || is_in(node, "portal")) &&
           (is_in(node, "portal") || is_named(node, "portal")) && !is_named(node, "frame");
}

static skink_route liquid_route(const skink_node *node) {
    bool is_molten = glows(node) && skink_node_alpha_mode(node) != SKINK_ALPHA_BLEND;
    return is_molten || is_in(node, "lava") || is_named(node, "lava") ? SKINK_ROUTE_LAVA
                                                                      : SKINK_ROUTE_WATER;
}

skink_route skink_route_of(const skink_node *node, skink_tile_set set, size_t slot,
                           bool has_alpha) {
    if (is_drawn_as_liquid(node) && node->liquid_type != SKINK_LIQUID_NONE) {
        return liquid_route(node);
    }
    if (is_portal(node)) {
        return is_named(node, "end") || is_named(node, "gateway") ? SKINK_ROUTE_END_PORTAL
                                                                  : SKINK_ROUTE_PORTAL;
    }
    skink_alpha_mode alpha = skink_node_alpha_mode(node);
    // An overlay is cut out even of an opaque node.
    if (set == SKINK_TILES_OVERLAY && alpha == SKINK_ALPHA_OPAQUE) {
        alpha = SKINK_ALPHA_CLIP;
    }
    bool is_see_through = has_alpha && alpha != SKINK_ALPHA_OPAQUE;
    if (is_clear_ice(node, is_see_through)) {
        return SKINK_ROUTE_ICE;
    }
    if (is_see_through && alpha == SKINK_ALPHA_BLEND) {
        return SKINK_ROUTE_STAINED_GLASS;
    }
    if (glows(node)) {
        return SKINK_ROUTE_EMISSIVE;
    }
    if (!is_see_through) {
        return SKINK_ROUTE_OPAQUE;
    }
    const skink_tile *tile = skink_node_tile(node, set, slot);
    bool double_sided = tile && tile->double_sided;
    if (is_glass(node)) {
        return double_sided ? SKINK_ROUTE_DOUBLE_SIDED_GLASS : SKINK_ROUTE_CLEAR_GLASS;
    }
    return double_sided ? SKINK_ROUTE_DOUBLE_SIDED : SKINK_ROUTE_CUTOUT;
}
