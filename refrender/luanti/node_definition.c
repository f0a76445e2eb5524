#include "luanti/node_definition.h"

#include <float.h>
#include <math.h>
#include <skink/color.h>
#include <stdio.h>
#include <string.h>

#define CHOICE(value, names) lua_choice(value, names, COUNT_OF(names))

enum {
    DEFAULT_FRAME_ASPECT = 16,
    BOX_NUMBERS = 6,
};

// Each list is in the order of its enum.
static const char *const paramtypes[SKINK_PARAM_COUNT] = {"none", "light"};
static const char *const paramtypes2[SKINK_PARAM2_COUNT] = {
    "none",           "full",         "flowingliquid",    "facedir",
    "wallmounted",    "leveled",      "degrotate",        "meshoptions",
    "color",          "colorfacedir", "colorwallmounted", "glasslikeliquidlevel",
    "colordegrotate", "4dir",         "color4dir",
};
static const char *const liquid_types[SKINK_LIQUID_COUNT] = {"none", "flowing", "source"};
static const char *const alpha_modes[SKINK_ALPHA_COUNT] = {NULL, "opaque", "clip", "blend"};
static const char *const align_styles[SKINK_ALIGN_COUNT] = {"node", "world", "user"};
static const char *const animations[SKINK_ANIMATION_COUNT] = {"none", "vertical_frames",
                                                              "sheet_2d"};
static const char *const box_types[SKINK_BOX_COUNT] = {"regular", "fixed", "wallmounted", "leveled",
                                                       "connected"};
static const char *const tile_sets[SKINK_TILES_COUNT] = {"tiles", "overlay_tiles", "special_tiles"};
// After a gap, for the side that is none of them.
static const char *const sides[1 + SKINK_FACE_COUNT] = {NULL,   "top",  "bottom", "right",
                                                        "left", "back", "front"};

static void *allocate_for(const json_field *field, size_t count, size_t size) {
    return arena_allocate(field->reader->memory, count, size);
}

static uint8_t read_byte(json_field field, uint8_t fallback, uint8_t least, uint8_t most) {
    return (uint8_t)lua_number(field, fallback, least, most);
}

static int32_t read_integer(json_field field) {
    return (int32_t)lua_number(field, 0, INT32_MIN, INT32_MAX);
}

static uint32_t read_count(json_field field, uint32_t fallback) {
    return (uint32_t)lua_number(field, fallback, 1, UINT16_MAX);
}

static float read_float(json_field field, float fallback) {
    return (float)lua_number(field, fallback, -FLT_MAX, FLT_MAX);
}

// A ColorSpec: a ColorString, a number 0xAARRGGBB or a table of channels.
static skink_tint read_tint(json_field field) {
    if (cJSON_IsString(field.value)) {
        const char *text = field.value->valuestring;
        skink_tint tint = {0};
        tint.is_set = skink_color_parse(text, tint.rgba);
        if (!tint.is_set && *text) {
            warn_of(field, "the unknown colour '%s' is ignored", text);
        }
        return tint;
    }
    if (cJSON_IsNumber(field.value)) {
        uint32_t argb = (uint32_t)lua_number(field, 0, 0, UINT32_MAX);
        return (skink_tint){true, {argb >> 16 & 0xFF, argb >> 8 & 0xFF, argb & 0xFF, argb >> 24}};
    }
    if (!lua_expect_table(&field)) {
        return (skink_tint){0};
    }
    return (skink_tint){true,
                        {read_byte(lua_field(&field, "r"), 0, 0, UINT8_MAX),
                         read_byte(lua_field(&field, "g"), 0, 0, UINT8_MAX),
                         read_byte(lua_field(&field, "b"), 0, 0, UINT8_MAX),
                         read_byte(lua_field(&field, "a"), UINT8_MAX, 0, UINT8_MAX)}};
}

static skink_tile_animation read_animation(json_field field) {
    skink_tile_animation animation = {0};
    if (lua_expect_table(&field)) {
        animation.type = CHOICE(lua_field(&field, "type"), animations);
    }
    if (animation.type == SKINK_ANIMATION_VERTICAL_FRAMES) {
        animation.aspect_w = read_count(lua_field(&field, "aspect_w"), DEFAULT_FRAME_ASPECT);
        animation.aspect_h = read_count(lua_field(&field, "aspect_h"), DEFAULT_FRAME_ASPECT);
        animation.length = read_float(lua_field(&field, "length"), 1);
    } else if (animation.type == SKINK_ANIMATION_SHEET_2D) {
        animation.frames_w = read_count(lua_field(&field, "frames_w"), 1);
        animation.frames_h = read_count(lua_field(&field, "frames_h"), 1);
        animation.frame_length = read_float(lua_field(&field, "frame_length"), 1);
    }
    return animation;
}

static skink_tile default_tile(skink_drawtype drawtype, skink_tile_set set) {
    bool is_sprite = drawtype == SKINK_DRAW_PLANTLIKE || drawtype == SKINK_DRAW_FIRELIKE ||
                     (drawtype == SKINK_DRAW_PLANTLIKE_ROOTED && set == SKINK_TILES_SPECIAL);
    return (skink_tile){
        .double_sided = is_sprite || drawtype == SKINK_DRAW_MESH || drawtype == SKINK_DRAW_LIQUID,
        .clamp_horizontal = is_sprite,
        .clamp_vertical = is_sprite,
    };
}

static skink_tile read_tile(json_field field, skink_tile tile) {
    if (!lua_is_table(&field)) {
        tile.name = lua_text(field);
        return tile;
    }
    json_field image = lua_field(&field, "image"); // the old name of the field
    tile.name = lua_text(image.value ? image : lua_field(&field, "name"));
    tile.double_sided = !lua_flag(lua_field(&field, "backface_culling"), !tile.double_sided);
    tile.clamp_horizontal =
        !lua_flag(lua_field(&field, "tileable_horizontal"), !tile.clamp_horizontal);
    tile.clamp_vertical = !lua_flag(lua_field(&field, "tileable_vertical"), !tile.clamp_vertical);
    tile.color = read_tint(lua_field(&field, "color"));
    tile.align_style = CHOICE(lua_field(&field, "align_style"), align_styles);
    tile.scale = read_byte(lua_field(&field, "scale"), 0, 0, UINT8_MAX);
    tile.animation = read_animation(lua_field(&field, "animation"));
    return tile;
}

// For tiles, names, sides or sounds a mod sometimes writes a lone string.
static bool has_table(const json_field *field) {
    if (cJSON_IsString(field->value)) {
        warn_of(*field, "ignored, as it is a string and not a table");
        return false;
    }
    return lua_expect_table(field);
}

static size_t list_length(const json_field *list) {
    return has_table(list) ? lua_length(list) : 0;
}

static skink_tile_list read_tiles(json_field list, skink_tile defaults) {
    size_t length = list_length(&list);
    size_t count = length < SKINK_FACE_COUNT ? length : SKINK_FACE_COUNT;
    skink_tile *tiles = count > 0 ? allocate_for(&list, count, sizeof *tiles) : NULL;
    for (size_t i = 0; i < count; i++) {
        tiles[i] = read_tile(lua_element(&list, i), defaults);
    }
    return (skink_tile_list){tiles, count};
}

static skink_box read_box(json_field field) {
    skink_box box = {0};
    if (lua_expect_table(&field) && lua_length(&field) != BOX_NUMBERS) {
        warn_of(field, "a box has %d numbers, not %zu", BOX_NUMBERS, lua_length(&field));
    }
    for (size_t axis = 0; axis < 3; axis++) {
        float from = read_float(lua_element(&field, axis), 0);
        float to = read_float(lua_element(&field, axis + 3), 0);
        box.min[axis] = fminf(from, to);
        box.max[axis] = fmaxf(from, to);
    }
    return box;
}

// One box or a list of them.
static skink_box_list read_boxes(json_field field) {
    if (!lua_expect_table(&field)) {
        return (skink_box_list){0};
    }
    bool is_single = cJSON_IsNumber(lua_element(&field, 0).value);
    size_t count = is_single ? 1 : lua_length(&field);
    skink_box *boxes = count > 0 ? allocate_for(&field, count, sizeof *boxes) : NULL;
    for (size_t i = 0; i < count; i++) {
        boxes[i] = read_box(is_single ? field : lua_element(&field, i));
    }
    return (skink_box_list){boxes, count};
}

static skink_box_list read_side_boxes(const json_field *field, const char *state, skink_face face) {
    char key[sizeof "disconnected_bottom"];
    snprintf(key, sizeof key, "%s_%s", state, sides[1 + face]);
    return read_boxes(lua_field(field, key));
}

static const skink_node_box *read_node_box(json_field field) {
    if (!lua_expect_table(&field)) {
        return NULL;
    }
    skink_node_box *box = allocate_for(&field, 1, sizeof *box);
    box->type = CHOICE(lua_field(&field, "type"), box_types);
    box->fixed = read_boxes(lua_field(&field, "fixed"));
    box->wall_top = read_boxes(lua_field(&field, "wall_top")).items;
    box->wall_bottom = read_boxes(lua_field(&field, "wall_bottom")).items;
    box->wall_side = read_boxes(lua_field(&field, "wall_side")).items;
    for (skink_face face = 0; face < SKINK_FACE_COUNT; face++) {
        box->connect[face] = read_side_boxes(&field, "connect", face);
        box->disconnect[face] = read_side_boxes(&field, "disconnected", face);
    }
    box->disconnected = read_boxes(lua_field(&field, "disconnected"));
    box->disconnected_sides = read_boxes(lua_field(&field, "disconnected_sides"));
    return box;
}

static void read_connections(const json_field *definition, skink_node *node) {
    json_field list = lua_field(definition, "connects_to");
    size_t length = list_length(&list);
    const char **names = length > 0 ? allocate_for(&list, length, sizeof *names) : NULL;
    for (size_t i = 0; i < length; i++) {
        names[node->connects_to_count] = lua_text(lua_element(&list, i));
        node->connects_to_count += names[node->connects_to_count] != NULL;
    }
    node->connects_to = names;

    list = lua_field(definition, "connect_sides");
    length = list_length(&list);
    for (size_t i = 0; i < length; i++) {
        node->connect_sides |= (1U << CHOICE(lua_element(&list, i), sides)) >> 1;
    }
}

static void read_groups(json_field table, skink_node *node) {
    if (!lua_expect_table(&table) || !table.value->child) {
        return;
    }
    if (cJSON_IsArray(table.value)) {
        (table.reader->is_lenient ? warn_of
                                  : complain)(table, "expected an object of ratings by group name");
        return;
    }
    skink_group *groups = allocate_for(&table, cJSON_GetArraySize(table.value), sizeof *groups);
    const cJSON *group = NULL;
    cJSON_ArrayForEach (group, table.value) {
        groups[node->group_count++] = (skink_group){
            arena_adopt(table.reader->memory, or_exit(strdup(group->string))),
            read_integer(lua_field(&table, group->string)),
        };
    }
    node->groups = groups;
}

static const char *read_footstep(const json_field *definition) {
    json_field sounds = lua_field(definition, "sounds");
    // Goanna's dump has the sound's name alone.
    json_field sound = has_table(&sounds) ? lua_field(&sounds, "footstep")
                                          : lua_field(definition, "sound_footstep");
    return lua_text(lua_is_table(&sound) ? lua_field(&sound, "name") : sound);
}

static skink_drawtype read_drawtype(json_field field) {
    const char *names[SKINK_DRAW_COUNT];
    for (skink_drawtype drawtype = 0; drawtype < SKINK_DRAW_COUNT; drawtype++) {
        names[drawtype] = skink_drawtype_name(drawtype);
    }
    return CHOICE(field, names);
}

// Before Luanti 5.4 a mod had `alpha`, and `use_texture_alpha` was a flag.
static skink_alpha_mode read_alpha_mode(const json_field *definition, skink_drawtype drawtype) {
    json_field mode = lua_field(definition, "use_texture_alpha");
    if (cJSON_IsTrue(mode.value)) {
        return drawtype == SKINK_DRAW_NORMAL ? SKINK_ALPHA_CLIP : SKINK_ALPHA_BLEND;
    }
    skink_alpha_mode chosen = CHOICE(mode, alpha_modes);
    uint8_t alpha = read_byte(lua_field(definition, "alpha"), UINT8_MAX, 0, UINT8_MAX);
    return chosen == SKINK_ALPHA_BY_DRAWTYPE && alpha < UINT8_MAX ? SKINK_ALPHA_BLEND : chosen;
}

static void read_look(const json_field *definition, skink_node *node) {
    node->drawtype = read_drawtype(lua_field(definition, "drawtype"));
    node->paramtype = CHOICE(lua_field(definition, "paramtype"), paramtypes);
    node->paramtype2 = CHOICE(lua_field(definition, "paramtype2"), paramtypes2);
    node->alpha_mode = read_alpha_mode(definition, node->drawtype);
    for (skink_tile_set set = 0; set < SKINK_TILES_COUNT; set++) {
        node->tiles[set] =
            read_tiles(lua_field(definition, tile_sets[set]), default_tile(node->drawtype, set));
    }
    node->color = read_tint(lua_field(definition, "color"));
    node->palette = lua_text(lua_field(definition, "palette"));
    node->mesh = lua_text(lua_field(definition, "mesh"));
    node->visual_scale = read_float(lua_field(definition, "visual_scale"), 1);
    node->waving = read_byte(lua_field(definition, "waving"), 0, 0, UINT8_MAX);
    node->place_param2 = read_byte(lua_field(definition, "place_param2"), 0, 0, UINT8_MAX);
    node->node_box = read_node_box(lua_field(definition, "node_box"));
    node->leveled = read_byte(lua_field(definition, "leveled"), 0, 0, SKINK_MAX_LEVELED);
    node->leveled_max =
        read_byte(lua_field(definition, "leveled_max"), SKINK_MAX_LEVELED, 1, SKINK_MAX_LEVELED);
}

static void read_liquid(const json_field *definition, skink_node *node) {
    node->liquid_type = CHOICE(lua_field(definition, "liquidtype"), liquid_types);
    node->liquid_source = lua_text(lua_field(definition, "liquid_alternative_source"));
    node->liquid_flowing = lua_text(lua_field(definition, "liquid_alternative_flowing"));
    node->liquid_viscosity = read_byte(lua_field(definition, "liquid_viscosity"), 0, 0, UINT8_MAX);
    node->liquid_range = read_byte(lua_field(definition, "liquid_range"), SKINK_MAX_LIQUID_RANGE, 1,
                                   SKINK_MAX_LIQUID_RANGE);
    node->post_effect_color = read_tint(lua_field(definition, "post_effect_color"));
}

skink_node read_node_definition(const char *name, const json_field *definition) {
    skink_node node = {.name = name};
    json_field description = lua_field(definition, "description");
    // Letters and digits are often described by a number.
    node.description = cJSON_IsNumber(description.value) ? NULL : lua_text(description);
    node.footstep = read_footstep(definition);
    read_groups(lua_field(definition, "groups"), &node);
    read_look(definition, &node);
    read_connections(definition, &node);
    read_liquid(definition, &node);
    node.light_source =
        read_byte(lua_field(definition, "light_source"), 0, 0, SKINK_MAX_LIGHT_SOURCE);
    node.sunlight_propagates = lua_flag(lua_field(definition, "sunlight_propagates"), false);
    node.passable = !lua_flag(lua_field(definition, "walkable"), true);
    node.damage_per_second = read_integer(lua_field(definition, "damage_per_second"));
    return node;
}
