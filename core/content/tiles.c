// Which of a definition's tiles each drawtype shows, and the materials that they are drawn with.
#include "content/builder.h"

#include "base/image.h"
#include "base/memory.h"
#include "material/sprite.h"

enum {
    BASE_LAYER,
    OVERLAY_LAYER,
    LIQUID_TOP_SLOT = 0,
    LIQUID_SIDE_SLOT = 1,
    TORCH_SLOTS = 3,
    RAIL_SLOTS = 4,
};

// A place in a definition.
typedef struct tile_place {
    skink_tile_set set;
    size_t slot; // SKINK_FACE_COUNT, which is always empty, where the kind shows nothing
} tile_place;

// How many of its tiles a drawtype shows. It shows the first wherever another is asked for.
static size_t slots_shown(skink_drawtype drawtype) {
    switch (drawtype) {
    case SKINK_DRAW_GLASSLIKE:
    case SKINK_DRAW_SIGNLIKE:
    case SKINK_DRAW_PLANTLIKE:
    case SKINK_DRAW_FENCELIKE:
    case SKINK_DRAW_FIRELIKE:
        return 1;
    case SKINK_DRAW_TORCHLIKE:
        return TORCH_SLOTS;
    case SKINK_DRAW_RAILLIKE:
        return RAIL_SLOTS;
    default:
        return SKINK_FACE_COUNT;
    }
}

static tile_place place_of(const node_kind *kind, unsigned slot) {
    if (slot == EXTRA_TILE) {
        bool is_tank = kind->drawtype == SKINK_DRAW_GLASSLIKE_FRAMED &&
                       kind->paramtype2 == SKINK_PARAM2_GLASSLIKELIQUIDLEVEL;
        bool has_extra = is_tank || kind->drawtype == SKINK_DRAW_PLANTLIKE_ROOTED;
        return (tile_place){SKINK_TILES_SPECIAL, has_extra ? 0 : SKINK_FACE_COUNT};
    }
    if (kind->drawtype == SKINK_DRAW_FLOWINGLIQUID) {
        return (tile_place){SKINK_TILES_SPECIAL,
                            slot <= SKINK_FACE_BOTTOM ? LIQUID_TOP_SLOT : LIQUID_SIDE_SLOT};
    }
    return (tile_place){SKINK_TILES_BASE, slot < slots_shown(kind->drawtype) ? slot : 0};
}

static sidedness sides_of(const node_kind *kind, const skink_tile *tile) {
    switch (kind->drawtype) {
    case SKINK_DRAW_NORMAL:
        return ONE_SIDED;
    case SKINK_DRAW_TORCHLIKE:
    case SKINK_DRAW_SIGNLIKE:
    case SKINK_DRAW_RAILLIKE:
        return TWO_SIDED;
    default:
        return tile->double_sided ? TWO_SIDED : ONE_SIDED;
    }
}

static skink_wave wave_of(const skink_node *node, skink_tile_set set) {
    skink_wave stated = node->waving < SKINK_WAVE_COUNT ? node->waving : SKINK_WAVE_NONE;
    switch (node->drawtype) {
    case SKINK_DRAW_ALLFACES_OPTIONAL:
        return node->waving > 0 ? SKINK_WAVE_LEAVES : SKINK_WAVE_NONE;
    case SKINK_DRAW_PLANTLIKE:
        return node->waving > 0 ? SKINK_WAVE_PLANT : SKINK_WAVE_NONE;
    case SKINK_DRAW_MESH:
    case SKINK_DRAW_NODEBOX:
        return stated;
    case SKINK_DRAW_LIQUID:
    case SKINK_DRAW_FLOWINGLIQUID:
        return stated == SKINK_WAVE_LIQUID ? stated : SKINK_WAVE_NONE;
    case SKINK_DRAW_PLANTLIKE_ROOTED:
        return set == SKINK_TILES_SPECIAL && stated != SKINK_WAVE_LIQUID ? stated : SKINK_WAVE_NONE;
    default:
        return SKINK_WAVE_NONE;
    }
}

// The drawtype and the neighbours may overrule a tile's own culling, so a layer has both routes.
static skink_route route_of(const skink_node *node, skink_tile_set set, sidedness sides,
                            bool has_alpha) {
    skink_tile tile = {.name = "tile", .double_sided = sides == TWO_SIDED};
    skink_node overruled = *node;
    overruled.tiles[set] = (skink_tile_list){&tile, 1};
    // An overlay on the opaque route could be drawn before a base that is cut out.
    return skink_route_of(&overruled, set, 0, has_alpha || set == SKINK_TILES_OVERLAY);
}

typedef struct alpha_counts {
    size_t clear;
    size_t veiled;
    size_t solid;
} alpha_counts;

static alpha_counts count_alphas(const skink_layer *layer) {
    const skink_image *albedo = &layer->mips[SKINK_IMAGE_ALBEDO][0];
    alpha_counts counts = {0};
    for (size_t i = 0; i < pixel_count(albedo); i++) {
        uint8_t alpha = albedo->rgba[i * SKINK_PIXEL_BYTES + ALPHA];
        ++*(alpha == 0 ? &counts.clear : alpha == UINT8_MAX ? &counts.solid : &counts.veiled);
    }
    return counts;
}

static bool is_drawn_as_glass(skink_drawtype drawtype) {
    return drawtype == SKINK_DRAW_GLASSLIKE || drawtype == SKINK_DRAW_GLASSLIKE_FRAMED ||
           drawtype == SKINK_DRAW_GLASSLIKE_FRAMED_OPTIONAL;
}

static bool is_glazed(skink_route route) {
    return route == SKINK_ROUTE_CLEAR_GLASS || route == SKINK_ROUTE_DOUBLE_SIDED_GLASS ||
           route == SKINK_ROUTE_STAINED_GLASS || route == SKINK_ROUTE_ICE;
}

// Glass would shine where such a tile is clear: a blank one, with which a model hides a part of
// itself; or a picture with holes, whose node says "blend" for want of knowing "clip".
static skink_route without_glaze(const skink_node *node, const skink_tile *tile, skink_tile_set set,
                                 sidedness sides, const skink_layer *layer, skink_route glazed) {
    alpha_counts counts = count_alphas(layer);
    if (counts.veiled + counts.solid == 0 && tile->animation.type == SKINK_ANIMATION_NONE) {
        return sides == TWO_SIDED ? SKINK_ROUTE_DOUBLE_SIDED : SKINK_ROUTE_CUTOUT;
    }
    skink_node clipped = *node;
    clipped.alpha_mode = SKINK_ALPHA_CLIP;
    skink_route route = route_of(&clipped, set, sides, true);
    bool is_picture = skink_is_sprite(node)
                          ? counts.solid > counts.veiled
                          : counts.veiled == 0 && !is_drawn_as_glass(node->drawtype);
    return glazed == SKINK_ROUTE_STAINED_GLASS && is_picture && counts.clear > 0 &&
                   !is_glazed(route)
               ? route
               : glazed;
}

static void show_placeholder(kind_tile *tile, sidedness sides) {
    *tile = (kind_tile){.layer_count = 1, .sides = sides};
    tile->layers[BASE_LAYER] = (tile_layer){
        .texture = PLACEHOLDER_LAYER,
        .routes = {SKINK_ROUTE_OPAQUE, SKINK_ROUTE_OPAQUE},
        .color = {true, {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX}},
    };
}

static void set_tile_layer(const content_builder *builder, uint32_t id, tile_place place,
                           uint32_t texture, kind_tile *tile) {
    const skink_node *node = &builder->desc.nodes[id];
    const skink_tile *given = skink_node_tile(node, place.set, place.slot);
    if (place.set != SKINK_TILES_OVERLAY) {
        tile->sides = sides_of(&builder->content->kinds[id], given);
        tile->wave = wave_of(node, place.set);
        if (place.set == SKINK_TILES_BASE && given->align_style != SKINK_ALIGN_NODE) {
            tile->world_span = given->scale > 0 ? given->scale : 1;
        }
    }
    tile_layer *layer = &tile->layers[tile->layer_count++];
    *layer = (tile_layer){.texture = texture, .color = given->color};
    layer->color.rgba[3] = UINT8_MAX;
    const skink_layer *shown = &builder->content->layers[texture];
    for (int sides = 0; sides < SIDEDNESS_COUNT; sides++) {
        skink_route route = route_of(node, place.set, (sidedness)sides, shown->has_alpha);
        if (is_glazed(route)) {
            route = without_glaze(node, given, place.set, (sidedness)sides, shown, route);
        }
        layer->routes[sides] = (uint8_t)route;
    }
}

skink_status skink_build_tile_layer(content_builder *builder, uint32_t id, unsigned slot,
                                    unsigned layer, bool *is_complete, skink_error *error) {
    const skink_node *node = &builder->desc.nodes[id];
    node_kind *kind = &builder->content->kinds[id];
    tile_place place = place_of(kind, slot);
    if (layer == OVERLAY_LAYER) {
        // Lava is opaque, so an overlay would hide it.
        bool is_lava = kind->tiles[slot].layers[BASE_LAYER].routes[ONE_SIDED] == SKINK_ROUTE_LAVA;
        place =
            (tile_place){SKINK_TILES_OVERLAY,
                         place.set == SKINK_TILES_BASE && !is_lava ? place.slot : SKINK_FACE_COUNT};
    }
    const skink_tile *given = skink_node_tile(node, place.set, place.slot);
    if (!given) {
        if (place.set != SKINK_TILES_BASE) {
            return SKINK_OK;
        }
        show_placeholder(&kind->tiles[slot], sides_of(kind, &(skink_tile){.double_sided = true}));
        return skink_builder_warn(builder, SKINK_PROBLEM_BAD_TILE, node->name,
                                  "the node has no tile for one of its sides", error);
    }
    uint32_t texture = 0;
    skink_status status = skink_build_layer(builder, node, given, &texture, is_complete, error);
    if (status == SKINK_OK && *is_complete) {
        set_tile_layer(builder, id, place, texture, &kind->tiles[slot]);
    }
    return status;
}

static void finish_tile(const content_builder *builder, const node_kind *kind, kind_tile *tile) {
    bool one_list = builder->desc.one_layer_list;
    for (unsigned i = 0; i < tile->layer_count; i++) {
        tile_layer *layer = &tile->layers[i];
        const skink_layer *shown = &builder->content->layers[layer->texture];
        bool is_portal = is_portal_route(layer->routes[ONE_SIDED]);
        uint32_t in_array = one_list ? layer->texture : shown->index_in_array;
        layer->uv_layer = is_portal ? 0 : (float)in_array;
        for (int sides = 0; sides < SIDEDNESS_COUNT; sides++) {
            skink_material material = {
                .array = one_list ? 0 : shown->array,
                .route = (skink_route)layer->routes[sides],
                .double_sided = sides == TWO_SIDED,
                .owns_light = kind->light_source > 0,
                .is_overlay = i == OVERLAY_LAYER,
                .portal_layer = is_portal ? layer->texture : 0,
                .wave = tile->wave,
            };
            layer->materials[sides] = skink_material_number(builder->content, &material);
        }
    }
}

static void list_portal_layers(skink_content *content, const kind_tile *tile) {
    for (const tile_layer *layer = tile->layers; layer < tile->layers + tile->layer_count;
         layer++) {
        if (is_portal_route(layer->routes[ONE_SIDED]) &&
            skink_portal_place(content, layer->texture) == content->portal_layer_count) {
            content->portal_layers[content->portal_layer_count++] = layer->texture;
        }
    }
}

skink_status skink_find_portal_layers(skink_content *content, skink_error *error) {
    if (content->portal_layers) {
        return SKINK_OK;
    }
    content->portal_layers =
        skink_allocate(&content->host, content->layer_count, sizeof(uint32_t), error);
    if (!content->portal_layers) {
        return SKINK_ERROR_MEMORY;
    }
    for (size_t i = 0; i < content->node_count * KIND_TILES; i++) {
        list_portal_layers(content, &content->kinds[i / KIND_TILES].tiles[i % KIND_TILES]);
    }
    return SKINK_OK;
}

void skink_finish_tiles(content_builder *builder) {
    skink_content *content = builder->content;
    for (int face = 0; face < SKINK_FACE_COUNT; face++) {
        show_placeholder(&content->kinds[content->node_count].tiles[face], ONE_SIDED);
    }
    for (node_kind *kind = content->kinds; kind <= unknown_kind(content); kind++) {
        for (int slot = 0; slot < KIND_TILES; slot++) {
            finish_tile(builder, kind, &kind->tiles[slot]);
        }
    }
}
