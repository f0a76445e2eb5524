// Which material draws a surface, and how its alpha is read.
#include "content/content.h"
#include "skink/shading.h"

#include <string.h>

typedef enum alpha_use {
    IGNORED,
    CUT_OUT,
    BLENDED,
} alpha_use;

typedef struct route_row {
    const char *shader;
    const char *material;
    alpha_use without_alpha; // in its art
    alpha_use with_alpha;
} route_row;

#define MATERIAL(name) name, name ".glsl"

// A kind of surface is a shader in shaders/materials and a row here. A route with no row is a
// node's.
static const route_row node_row = {MATERIAL("node"), IGNORED, CUT_OUT};
static const route_row rows[SKINK_ROUTE_COUNT] = {
    [SKINK_ROUTE_OPAQUE] = {MATERIAL("node"), IGNORED, IGNORED},
    [SKINK_ROUTE_LAVA] = {MATERIAL("lava"), IGNORED, IGNORED},
    [SKINK_ROUTE_CLEAR_GLASS] = {MATERIAL("glass"), BLENDED, BLENDED},
    [SKINK_ROUTE_DOUBLE_SIDED_GLASS] = {MATERIAL("glass"), BLENDED, BLENDED},
    [SKINK_ROUTE_STAINED_GLASS] = {MATERIAL("glass"), BLENDED, BLENDED},
    [SKINK_ROUTE_ICE] = {MATERIAL("ice"), BLENDED, BLENDED},
    [SKINK_ROUTE_WATER] = {MATERIAL("water"), IGNORED, BLENDED},
    [SKINK_ROUTE_PORTAL] = {MATERIAL("portal"), IGNORED, BLENDED},
    [SKINK_ROUTE_END_PORTAL] = {MATERIAL("end_portal"), IGNORED, CUT_OUT},
};

// No light passes a liquid whose art has no alpha.
static const route_row *row_of(skink_route route, bool has_alpha) {
    bool has_row = (unsigned)route < SKINK_ROUTE_COUNT && rows[route].material &&
                   (has_alpha || route != SKINK_ROUTE_WATER);
    return has_row ? &rows[route] : &node_row;
}

skink_route_style skink_style_of_route(skink_route route, bool has_alpha) {
    const route_row *row = row_of(route, has_alpha);
    alpha_use use = has_alpha ? row->with_alpha : row->without_alpha;
    return (skink_route_style){row->material, use == CUT_OUT, use == BLENDED};
}

// The words of a draw's style, and the bits of its flags, as client_style.glsl has them.
enum {
    STYLE_FLAGS,
    STYLE_WAVE,
    STYLE_PORTAL_PLACE,
};

enum {
    DRAW_CUT_OUT = 1 << 0,
    DRAW_BLENDED = 1 << 1,
    DRAW_FAR = 1 << 2,
    DRAW_FLAT_COLOR = 1 << 3,
    DRAW_PORTAL = 1 << 4,
    DRAW_FLOWING = 1 << 5,
    DRAW_NO_GEMS = 1 << 6,
    DRAW_ONLY_GEMS = 1 << 7,
};

typedef struct art_survey {
    bool has_alpha;
    bool has_gems;
    bool has_others;
} art_survey;

static uint32_t layer_at(const skink_content *content, const skink_material *material, float uv2) {
    return is_portal_route(material->route)  ? material->portal_layer
           : content->lineage.one_layer_list ? (uint32_t)uv2
                                             : content->arrays[material->array].layers[(size_t)uv2];
}

static art_survey survey_art(const skink_content *content, const skink_material_surface *part) {
    art_survey art = {0};
    const float *uv2s = part->surface.uv2s;
    for (size_t i = 0; i < part->surface.vertex_count; i++) {
        if (i == 0 || uv2s[2 * i] != uv2s[2 * (i - 1)]) {
            uint32_t layer = layer_at(content, &part->material, uv2s[2 * i]);
            art.has_alpha |= content->layers[layer].has_alpha;
            *(content->sources[layer].gem_code ? &art.has_gems : &art.has_others) = true;
        }
    }
    return art;
}

static skink_draw draw_of(const skink_content *content, const skink_material_surface *part,
                          bool has_alpha) {
    const skink_material *material = &part->material;
    skink_route_style style = skink_style_of_route(material->route, has_alpha);
    skink_draw draw = {row_of(material->route, has_alpha)->shader, material->array,
                       .is_blended = style.is_blended, .is_double_sided = material->double_sided};
    draw.style[STYLE_WAVE] = material->wave;
    draw.style[STYLE_FLAGS] =
        (style.is_cut_out ? DRAW_CUT_OUT : 0) | (style.is_blended ? DRAW_BLENDED : 0) |
        (material->is_far ? DRAW_FAR : 0) | (material->is_flat_color ? DRAW_FLAT_COLOR : 0) |
        (part->surface.custom1 ? DRAW_FLOWING : 0);
    if (is_portal_route(material->route)) {
        draw.array = content->layers[material->portal_layer].array;
        draw.style[STYLE_PORTAL_PLACE] = content->layers[material->portal_layer].index_in_array;
        draw.style[STYLE_FLAGS] |= DRAW_PORTAL;
    }
    return draw;
}

size_t skink_surface_draws(const skink_content *content, const skink_material_surface *surface,
                           skink_draw draws[SKINK_MOST_DRAWS]) {
    const art_survey art = survey_art(content, surface);
    const skink_draw plain = draw_of(content, surface, art.has_alpha);
    bool shows_gems = art.has_gems && strcmp(plain.shader, node_row.shader) == 0 &&
                      surface->material.route != SKINK_ROUTE_EMISSIVE;
    size_t count = 0;
    if (art.has_others || !shows_gems) {
        draws[count] = plain;
        draws[count++].style[STYLE_FLAGS] |= shows_gems ? DRAW_NO_GEMS : 0;
    }
    if (shows_gems) {
        draws[count] = plain;
        draws[count].shader = "gem";
        draws[count++].style[STYLE_FLAGS] |= DRAW_ONLY_GEMS;
    }
    return count;
}
