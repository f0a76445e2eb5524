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

static skink_class read_class(json_field field) {
    skink_class found = SKINK_CLASS_NONE;
    const char *name = read_text(field, NULL);
    if (name && !skink_class_from_name(name, &found)) {
        complain(field, "unknown class '%s'", name);
    }
    return found;
}

static double read_figure(json_field animation, const char *key) {
    return read_number(field_member(animation, key), 0, 0, MAX_ANIMATION_FIGURE);
}

// As a tile's `animation` is written for Luanti.
static skink_tile_animation read_animation(json_field field) {
    if (!field.value) {
        return (skink_tile_animation){0};
    }
    expect_keys(field, "type aspect_w aspect_h length frames_w frames_h frame_length");
    bool is_sheet =
        read_choice(required(field_member(field, "type")), "vertical_frames sheet_2d", 0);
    return (skink_tile_animation){
        .type = is_sheet ? SKINK_ANIMATION_SHEET_2D : SKINK_ANIMATION_VERTICAL_FRAMES,
        .aspect_w = (uint32_t)read_figure(field, "aspect_w"),
        .aspect_h = (uint32_t)read_figure(field, "aspect_h"),
        .length = (float)read_figure(field, "length"),
        .frames_w = (uint32_t)read_figure(field, "frames_w"),
        .frames_h = (uint32_t)read_figure(field, "frames_h"),
        .frame_length = (float)read_figure(field, "frame_length"),
    };
}

static fixture_material read_material(json_field list, json_field item) {
    expect_keys(item, "name texture color normal specular class emission depth alpha double_sided "
                      "holds_lamp animation");
    fixture_material material = {.name = read_unique_name(list, item), .color[3] = UINT8_MAX};
    json_field color = field_member(item, "color");
    material.texture = read_text(field_member(item, "texture"), NULL);
    if (!material.texture == !color.value) {
        complain(item, "expected either 'texture' or 'color'");
    }
    read_rgba(color, material.color);
    material.normal = read_companion(field_member(item, "normal"));
    material.specular = read_companion(field_member(item, "specular"));
    material.material_class = read_class(field_member(item, "class"));
    material.emission = read_number(field_member(item, "emission"), 0, 0, 1);
    material.depth = read_number(field_member(item, "depth"), 0, 0, MAX_DEPTH_NODES);
    material.alpha =
        read_choice(field_member(item, "alpha"), "auto opaque clip blend", ALPHA_BY_TEXTURE);
    material.double_sided = read_switch(field_member(item, "double_sided"), false);
    material.holds_lamp = read_switch(field_member(item, "holds_lamp"), false);
    material.animation = read_animation(field_member(item, "animation"));
    return material;
}

void read_materials(json_field list, fixture *read) {
    ALLOCATE_SPAN(read->materials, list_size(list), list);
    FOR_EACH_FIELD(item, list) {
        read->materials.items[read->materials.count++] = read_material(list, item);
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
