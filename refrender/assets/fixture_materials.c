#include "assets/fixture_parts.h"

#include <string.h>

#define MAX_DEPTH_NODES 1.0
#define MAX_ANIMATION_FIGURE 65535.0

static fixture_companion read_companion(json_field field) {
    fixture_companion companion = {COMPANION_FROM_MEDIA, {0, 0, 0, UINT8_MAX}};
    if (cJSON_IsString(field.value)) {
        read_choice(field, "none", 0);
        companion.source = COMPANION_NONE;
    } else if (field.value) {
        read_rgba(field, companion.texel);
        companion.source = COMPANION_FLAT;
    }
    return companion;
}

static skink_class read_class(json_field field, skink_class absent) {
    skink_class found = absent;
    const char *name = read_text(field, NULL);
    if (name && !skink_class_from_name(name, &found)) {
        complain(field, "unknown class '%s'", name);
    }
    return found;
}

static skink_route read_route(json_field field) {
    const char *name = read_text(field, skink_route_name(SKINK_ROUTE_CUTOUT));
    for (skink_route route = 0; route < SKINK_ROUTE_COUNT; route++) {
        if (strcmp(name, skink_route_name(route)) == 0) {
            return route;
        }
    }
    complain(field, "unknown route '%s'", name);
    return SKINK_ROUTE_CUTOUT;
}

static double read_figure(json_field animation, const char *key) {
    return read_number(field_member(animation, key), 0, 0, MAX_ANIMATION_FIGURE);
}

static uint32_t read_count(json_field animation, const char *key) {
    return (uint32_t)read_whole(field_member(animation, key), 0, 0, MAX_ANIMATION_FIGURE);
}

// As a tile's `animation` is written for Luanti.
static skink_tile_animation read_animation(json_field field, skink_tile_animation absent) {
    if (!field.value) {
        return absent;
    }
    expect_keys(field, "type aspect_w aspect_h length frames_w frames_h frame_length");
    bool is_sheet =
        read_choice(required(field_member(field, "type")), "vertical_frames sheet_2d", 0);
    return (skink_tile_animation){
        .type = is_sheet ? SKINK_ANIMATION_SHEET_2D : SKINK_ANIMATION_VERTICAL_FRAMES,
        .aspect_w = read_count(field, "aspect_w"),
        .aspect_h = read_count(field, "aspect_h"),
        .length = (float)read_figure(field, "length"),
        .frames_w = read_count(field, "frames_w"),
        .frames_h = read_count(field, "frames_h"),
        .frame_length = (float)read_figure(field, "frame_length"),
    };
}

// What the classifier makes of one of a node's tiles.
static void take_from_node(json_field item, const fixture *read, fixture_material *material) {
    const char *name = read_text(field_member(item, "node"), NULL);
    material->node = name ? node_dump_find(&read->nodes, name) : NULL;
    material->tile = read_choice(field_member(item, "tile"), FACE_NAMES, SKINK_FACE_FRONT);
    if (!name && field_member(item, "tile").value) {
        complain(item, "'tile' needs a 'node'");
    }
    const skink_tile *tile =
        material->node ? skink_node_tile(material->node, SKINK_TILES_BASE, material->tile) : NULL;
    if (!tile || !read->node_materials) {
        if (name) {
            complain(item, material->node ? "the node '%s' has no tiles" : "unknown node '%s'",
                     name);
        }
        return;
    }
    const skink_node_material *of_node = skink_material_table_node(
        read->node_materials, (size_t)(material->node - read->nodes.nodes.items));
    const skink_texture_material *of_texture =
        skink_material_table_find(read->node_materials, tile->name);
    material->texture = tile->name;
    material->animation = tile->animation;
    material->double_sided = tile->double_sided;
    material->holds_lamp = of_node->owns_light;
    material->material_class = of_texture ? of_texture->material_class : of_node->material_class;
    material->emission =
        of_texture ? of_texture->emission : skink_emission_of_light(material->node->light_source);
    material->roughness_floor = of_texture ? of_texture->roughness_floor : 0;
}

static fixture_material read_material(json_field list, json_field item, const fixture *read) {
    expect_keys(item, "name texture color node tile normal specular class emission depth alpha "
                      "route double_sided holds_lamp animation");
    fixture_material m = {.name = read_unique_name(list, item), .color[3] = UINT8_MAX};
    json_field color = field_member(item, "color");
    json_field texture = field_member(item, "texture");
    if ((color.value != NULL) + (texture.value != NULL) +
            (field_member(item, "node").value != NULL) !=
        1) {
        complain(item, "expected one of 'texture', 'color' and 'node'");
    }
    take_from_node(item, read, &m);
    read_rgba(color, m.color);
    m.texture = read_text(texture, m.texture);
    m.normal = read_companion(field_member(item, "normal"));
    m.specular = read_companion(field_member(item, "specular"));
    m.material_class = read_class(field_member(item, "class"), m.material_class);
    m.emission = read_number(field_member(item, "emission"), m.emission, 0, 1);
    m.depth = read_number(field_member(item, "depth"), 0, 0, MAX_DEPTH_NODES);
    m.alpha = read_choice(field_member(item, "alpha"), "auto opaque clip blend", ALPHA_BY_TEXTURE);
    json_field route = field_member(item, "route");
    if (route.value && (m.node || m.alpha != ALPHA_BY_TEXTURE)) {
        complain(route, "'node' and 'alpha' each choose the route already");
    }
    m.route = read_route(route);
    m.double_sided = read_switch(field_member(item, "double_sided"), m.double_sided);
    m.holds_lamp = read_switch(field_member(item, "holds_lamp"), m.holds_lamp);
    m.animation = read_animation(field_member(item, "animation"), m.animation);
    return m;
}

void read_materials(json_field list, fixture *read) {
    ALLOCATE_SPAN(read->materials, list_size(list), list);
    FOR_EACH_FIELD(item, list) {
        read->materials.items[read->materials.count++] = read_material(list, item, read);
    }
}

size_t material_named(json_field blamed, const char *name, const fixture *read) {
    for (size_t i = 0; i < read->materials.count; i++) {
        if (strcmp(read->materials.items[i].name, name) == 0) {
            return i;
        }
    }
    complain(blamed, "unknown material '%s'", name);
    return NO_MATERIAL;
}

size_t read_material_name(json_field field, const fixture *read) {
    const char *name = read_text(field, NULL);
    return name ? material_named(field, name, read) : NO_MATERIAL;
}
