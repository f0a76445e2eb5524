#include "luanti/appearance.h"

#include "formats/lua_text.h"
#include "formats/lua_value.h"

#include <skink/maths.h>
#include <stdlib.h>
#include <string.h>

// How large a visual_size of 1 is, in nodes.
#define ITEM_IMAGE_NODES 2.0
#define ITEM_NODE_NODES 1.5

#define DROPPED_LEAST_SIZE 0.2 // which grows with the cube root of how full its stack is
#define DROPPED_GROWTH 0.1
#define LARGEST_SIZE 1000.0

enum {
    USUAL_STACK = 99,
    MAX_SLOTS = 64,
    MAX_SHEET_SIDE = 4096,
    BOX_NUMBERS = 6,
};

// What a mob's framework saves goes over the definition, under a property's name or its own.
typedef struct properties {
    json_field registered;
    json_field saved;
} properties;

static json_field property(const properties *of, const char *name, const char *saved_name) {
    json_field found = lua_field(&of->saved, name);
    found = found.value || !saved_name ? found : lua_field(&of->saved, saved_name);
    return found.value ? found : lua_field(&of->registered, name);
}

static double part_of(const json_field *table, const char *key, double fallback, double most) {
    return lua_number(lua_field(table, key), fallback, -most, most);
}

static void read_size(json_field size, double scale, skink_entity_desc *desc) {
    double across = part_of(&size, "x", 1, LARGEST_SIZE);
    desc->visual_size[0] = scale * across;
    desc->visual_size[1] = scale * part_of(&size, "y", 1, LARGEST_SIZE);
    desc->visual_size[2] = scale * part_of(&size, "z", across, LARGEST_SIZE);
}

static void read_sheet(const properties *of, skink_entity_desc *desc) {
    json_field sheet = lua_field(&of->registered, "spritediv");
    json_field cell = lua_field(&of->registered, "initial_sprite_basepos");
    for (int i = 0; i < 2; i++) {
        const char *key = i == 0 ? "x" : "y";
        desc->sheet_size[i] = (uint32_t)lua_number(lua_field(&sheet, key), 1, 1, MAX_SHEET_SIDE);
        desc->sheet_cell[i] =
            (uint32_t)lua_number(lua_field(&cell, key), 0, 0, desc->sheet_size[i] - 1);
    }
}

// False if it names no image at all.
static bool read_textures(json_field list, appearance *shown) {
    bool has_image = false;
    for (size_t i = 0; i < MAX_SLOTS && lua_element(&list, i).value; i++) {
        const char *texture = lua_text(lua_element(&list, i));
        has_image |= texture && *texture;
        LIST_APPEND(&shown->textures, texture && *texture ? texture : NULL);
    }
    return has_image;
}

// The tile that stands for a node with no image of its own, or NULL if it is shown whole.
static const char *flat_tile_of(const skink_node *node) {
    bool is_rooted = node->drawtype == SKINK_DRAW_PLANTLIKE_ROOTED;
    bool is_flat =
        is_rooted || node->drawtype == SKINK_DRAW_PLANTLIKE ||
        node->drawtype == SKINK_DRAW_SIGNLIKE || node->drawtype == SKINK_DRAW_TORCHLIKE ||
        node->drawtype == SKINK_DRAW_RAILLIKE || node->drawtype == SKINK_DRAW_FLOWINGLIQUID;
    const skink_tile *tile =
        is_flat ? skink_node_tile(node, is_rooted ? SKINK_TILES_SPECIAL : SKINK_TILES_BASE, 0)
                : NULL;
    return tile ? tile->name : NULL;
}

// `stack` is a name, and perhaps a count after it.
static json_field item_of(const node_dump *game, const char *stack, json_reader *reader) {
    char *name = arena_adopt(reader->memory, or_exit(strndup(stack, strcspn(stack, " "))));
    return lua_field(&(json_field){game->items, reader}, name);
}

// A holder's definition names "air" or nothing until its mod fills it.
static void show_item(const node_dump *game, json_field item, json_field size, appearance *shown) {
    const char *name = item.steps[0].key;
    const skink_node *node = node_dump_find(game, name);
    const char *image = lua_text(lua_field(&item, "image"));
    image = image || !node ? image : flat_tile_of(node);
    shown->node = image || !node ? NULL : name;
    shown->kind = strcmp(name, "air") == 0 ? APPEARS_UNKNOWN
                  : image                  ? APPEARS_TEXTURED
                  : node                   ? APPEARS_AS_NODE
                                           : APPEARS_UNKNOWN;
    shown->desc.visual = SKINK_VISUAL_ITEM;
    double node_scale = shown->node && node->visual_scale > 0 ? node->visual_scale : 1;
    read_size(size, image ? ITEM_IMAGE_NODES : ITEM_NODE_NODES / node_scale, &shown->desc);
    json_field scale = lua_field(&item, "scale");
    for (int axis = 0; axis < 3; axis++) {
        shown->desc.visual_size[axis] *=
            part_of(&scale, (const char *[]){"x", "y", "z"}[axis], 1, LARGEST_SIZE);
    }
    LIST_APPEND(&shown->textures, image);
}

static void show_dropped_item(const node_dump *game, const properties *of, const char *state,
                              appearance *shown) {
    const char *stack = lua_text(lua_field(&of->saved, "itemstring"));
    stack = stack ? stack : state;
    json_field item = item_of(game, stack, of->saved.reader);
    show_item(game, item, (json_field){.reader = item.reader}, shown);
    double most = lua_number(lua_field(&item, "stack_max"), USUAL_STACK, 1, UINT16_MAX);
    double count = fmin(fmax(strtod(stack + strcspn(stack, " "), NULL), 1), most);
    for (int axis = 0; axis < 3; axis++) {
        shown->desc.visual_size[axis] *=
            DROPPED_LEAST_SIZE + DROPPED_GROWTH * skink_pow(count / most, 1.0 / 3);
    }
}

static void show_falling_node(const properties *of, appearance *shown) {
    json_field node = lua_field(&of->saved, "node");
    shown->node = lua_text(lua_field(&node, "name"));
    shown->param2 = (uint8_t)lua_number(lua_field(&node, "param2"), 0, 0, UINT8_MAX);
    shown->kind = shown->node ? APPEARS_AS_NODE : APPEARS_UNKNOWN;
    read_size((json_field){.reader = node.reader}, 1, &shown->desc);
}

static void show_visual(const node_dump *game, const properties *of, appearance *shown) {
    enum {
        ITEM = SKINK_VISUAL_ITEM,
        WIELD_ITEM,
    };
    static const char *const visuals[] = {[SKINK_VISUAL_SPRITE] = "sprite",
                                          [SKINK_VISUAL_UPRIGHT_SPRITE] = "upright_sprite",
                                          [SKINK_VISUAL_CUBE] = "cube",
                                          [SKINK_VISUAL_MESH] = "mesh",
                                          [ITEM] = "item",
                                          [WIELD_ITEM] = "wielditem"};
    int visual = lua_choice(lua_field(&of->registered, "visual"), visuals, COUNT_OF(visuals));
    json_field textures = property(of, "textures", "base_texture");
    json_field size = property(of, "visual_size", "base_size");
    if (visual >= ITEM) {
        const char *item = lua_text(property(of, "wield_item", NULL));
        item = item && *item ? item : lua_text(lua_element(&textures, 0));
        show_item(game, item_of(game, item ? item : "", size.reader), size, shown);
        return;
    }
    shown->desc.visual = (skink_visual)visual;
    shown->model = visual == SKINK_VISUAL_MESH ? lua_text(property(of, "mesh", "base_mesh")) : NULL;
    bool is_known = read_textures(textures, shown) && (shown->model || visual != SKINK_VISUAL_MESH);
    shown->kind = is_known ? APPEARS_TEXTURED : APPEARS_UNKNOWN;
    read_size(size, 1, &shown->desc);
    read_sheet(of, &shown->desc);
}

static void read_lighting(const properties *of, appearance *shown) {
    json_field box = lua_field(&of->registered, "collisionbox");
    for (size_t i = 0; i < BOX_NUMBERS; i++) {
        shown->light.collision_box[i] =
            lua_number(lua_element(&box, i), 0, -LARGEST_SIZE, LARGEST_SIZE);
    }
    shown->light.glow = (int32_t)lua_number(property(of, "glow", NULL), 0, INT8_MIN, INT8_MAX);
    shown->desc.blended = lua_flag(lua_field(&of->registered, "use_texture_alpha"), false);
    shown->is_double_sided = !lua_flag(lua_field(&of->registered, "backface_culling"), true);
}

static void place(const stored_entity *entity, appearance *shown) {
    vector at = entity->position;
    vector turn = entity->rotation;
    memcpy(shown->desc.position, (double[]){at.x, at.y, at.z}, sizeof shown->desc.position);
    memcpy(shown->desc.rotation, (double[]){turn.x, turn.y, turn.z}, sizeof shown->desc.rotation);
    memcpy(shown->light.position, shown->desc.position, sizeof shown->light.position);
}

appearance appearance_of(const node_dump *game, const stored_entity *entity, arena *memory) {
    failure unused;
    json_reader reader = {memory, &unused, .is_lenient = true};
    cJSON *state = lua_text_read(entity->state);
    properties of = {{cJSON_GetObjectItemCaseSensitive(game->entities, entity->name), &reader},
                     {cJSON_GetObjectItemCaseSensitive(state, LUA_RETURNED), &reader}};
    appearance shown = {APPEARS_UNKNOWN};
    if (strcmp(entity->name, "__builtin:item") == 0) {
        show_dropped_item(game, &of, entity->state, &shown);
    } else if (strcmp(entity->name, "__builtin:falling_node") == 0) {
        show_falling_node(&of, &shown);
    } else if (!lua_flag(lua_field(&of.registered, "is_visible"), true)) {
        shown.kind = APPEARS_INVISIBLE;
    } else if (of.registered.value) {
        show_visual(game, &of, &shown);
    }
    const double *size = shown.desc.visual_size;
    shown.kind =
        shown.kind > APPEARS_INVISIBLE && size[0] * size[1] == 0 ? APPEARS_INVISIBLE : shown.kind;
    read_lighting(&of, &shown);
    place(entity, &shown);
    arena_adopt(memory, shown.textures.items);
    free(reader.warnings.items);
    cJSON_Delete(state);
    return shown;
}
