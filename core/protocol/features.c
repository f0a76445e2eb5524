#include "protocol/features.h"

#include <float.h>
#include <string.h>

enum {
    OLDEST_TILE_VERSION = 6,
    OLDEST_BOX_VERSION = 6,
};

// The sizes, in bytes, of fields that do not change a node's look.
enum {
    INTERACTION_BYTES = 5, // from `pointable` to `rightclickable`
    DROWNING_AND_FLOODING_BYTES = 2,
    SOUND_NUMBERS_BYTES = 12,
    LEGACY_FLAGS_BYTES = 2,
    BOX_BYTES = 24,
};

enum {
    TILE_CULLS_BACK = 1 << 0,
    TILE_REPEATS_ACROSS = 1 << 1,
    TILE_REPEATS_DOWN = 1 << 2,
    TILE_HAS_COLOR = 1 << 3,
    TILE_HAS_SCALE = 1 << 4,
    TILE_HAS_ALIGN_STYLE = 1 << 5,
};

// The order of a connected box's lists.
static const skink_face box_sides[] = {SKINK_FACE_TOP,  SKINK_FACE_BOTTOM, SKINK_FACE_FRONT,
                                       SKINK_FACE_LEFT, SKINK_FACE_BACK,   SKINK_FACE_RIGHT};
// The order of the bits of `connect_sides`.
static const skink_face side_bits[] = {SKINK_FACE_BOTTOM, SKINK_FACE_TOP,   SKINK_FACE_BACK,
                                       SKINK_FACE_RIGHT,  SKINK_FACE_FRONT, SKINK_FACE_LEFT};

static void expect(features_reader *reader, bool holds, const char *fault) {
    reader->fault = holds || reader->fault || reader->from.is_short ? reader->fault : fault;
}

static unsigned read_choice(wire *from, unsigned count) {
    unsigned value = wire_u8(from);
    return value < count ? value : 0;
}

static uint8_t read_within(wire *from, uint8_t least, uint8_t most) {
    uint8_t value = wire_u8(from);
    return value < least ? least : value > most ? most : value;
}

static uint32_t read_frames(wire *from, size_t size) {
    uint32_t count = wire_number(from, size);
    return count > 0 ? count : 1;
}

// Always finite.
static float read_float(wire *from) {
    uint32_t bits = wire_u32(from);
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value >= -FLT_MAX && value <= FLT_MAX ? value
           : value > 0                           ? FLT_MAX
           : value < 0                           ? -FLT_MAX
                                                 : 0;
}

static const char *read_text(features_reader *reader) {
    return skink_pool_text(reader->pool, wire_string(&reader->from));
}

// Room for a list whose length comes next. It is empty if the bytes cannot hold so many.
static void *start_list(features_reader *reader, size_t least_bytes, size_t size, size_t *count) {
    *count = wire_u16(&reader->from);
    reader->from.is_short |= *count * least_bytes > reader->from.rest.size;
    void *items = reader->from.is_short ? NULL : skink_pool_take(reader->pool, *count, size);
    *count = items ? *count : 0;
    return items;
}

static skink_tint read_color(wire *from, uint8_t alpha) {
    skink_tint tint = {true, .rgba[3] = alpha};
    for (size_t i = 0; i < 3; i++) {
        tint.rgba[i] = wire_u8(from);
    }
    return tint;
}

static void read_groups(features_reader *reader, skink_node *node) {
    skink_group *groups =
        start_list(reader, 2 * sizeof(uint16_t), sizeof *groups, &node->group_count);
    for (size_t i = 0; i < node->group_count; i++) {
        groups[i].name = read_text(reader);
        groups[i].rating = (int16_t)wire_u16(&reader->from);
    }
    node->groups = groups;
}

static skink_tile_animation read_animation(wire *from) {
    skink_tile_animation animation = {read_choice(from, SKINK_ANIMATION_COUNT)};
    if (animation.type == SKINK_ANIMATION_VERTICAL_FRAMES) {
        animation.aspect_w = read_frames(from, sizeof(uint16_t));
        animation.aspect_h = read_frames(from, sizeof(uint16_t));
        animation.length = read_float(from);
    } else if (animation.type == SKINK_ANIMATION_SHEET_2D) {
        animation.frames_w = read_frames(from, sizeof(uint8_t));
        animation.frames_h = read_frames(from, sizeof(uint8_t));
        animation.frame_length = read_float(from);
    }
    return animation;
}

static skink_tile read_tile(features_reader *reader) {
    wire *from = &reader->from;
    expect(reader, wire_u8(from) >= OLDEST_TILE_VERSION, "a tile is of too old a version");
    skink_tile tile = {read_text(reader)};
    tile.animation = read_animation(from);
    unsigned flags = wire_u16(from);
    tile.double_sided = !(flags & TILE_CULLS_BACK);
    tile.clamp_horizontal = !(flags & TILE_REPEATS_ACROSS);
    tile.clamp_vertical = !(flags & TILE_REPEATS_DOWN);
    tile.color = flags & TILE_HAS_COLOR ? read_color(from, UINT8_MAX) : (skink_tint){0};
    tile.scale = flags & TILE_HAS_SCALE ? wire_u8(from) : 0;
    tile.align_style = flags & TILE_HAS_ALIGN_STYLE ? read_choice(from, SKINK_ALIGN_COUNT) : 0;
    return tile;
}

// Six are always sent. Empty ones at the end are dropped, but for one that keeps the last real one
// from being repeated.
static skink_tile_list read_tiles(features_reader *reader, skink_tile_set set) {
    if (set != SKINK_TILES_OVERLAY) {
        expect(reader, wire_u8(&reader->from) == SKINK_FACE_COUNT, "it does not have six tiles");
    }
    skink_tile tiles[SKINK_FACE_COUNT];
    size_t count = 0;
    for (size_t i = 0; i < SKINK_FACE_COUNT; i++) {
        tiles[i] = read_tile(reader);
        count = *tiles[i].name ? i + 1 : count;
    }
    count += set != SKINK_TILES_SPECIAL && count > 0 && count < SKINK_FACE_COUNT;
    skink_tile *kept = skink_pool_take(reader->pool, count, sizeof *kept);
    return kept ? (skink_tile_list){memcpy(kept, tiles, count * sizeof *kept), count}
                : (skink_tile_list){0};
}

// The server has replaced groups and aliases with the numbers of their nodes.
static void read_connections(features_reader *reader, skink_node *node) {
    unsigned sides = wire_u8(&reader->from);
    for (size_t bit = 0; bit < SKINK_FACE_COUNT; bit++) {
        node->connect_sides |= (sides >> bit & 1) << side_bits[bit];
    }
    size_t count = 0;
    const char **names = start_list(reader, sizeof(uint16_t), sizeof *names, &count);
    for (size_t i = 0; i < count; i++) {
        size_t content = wire_u16(&reader->from);
        if (content < reader->node_count && reader->nodes[content].name) {
            names[node->connects_to_count++] = reader->nodes[content].name;
        }
    }
    node->connects_to = names;
}

static void read_look(features_reader *reader, skink_node *node) {
    wire *from = &reader->from;
    node->paramtype = read_choice(from, SKINK_PARAM_COUNT);
    node->paramtype2 = read_choice(from, SKINK_PARAM2_COUNT);
    node->drawtype = read_choice(from, SKINK_DRAW_COUNT);
    node->mesh = read_text(reader);
    node->visual_scale = read_float(from);
    for (skink_tile_set set = 0; set < SKINK_TILES_COUNT; set++) {
        node->tiles[set] = read_tiles(reader, set);
    }
    wire_u8(from); // alpha, for clients before 5.4
    node->color = read_color(from, UINT8_MAX);
    node->palette = read_text(reader);
    node->waving = wire_u8(from);
    read_connections(reader, node);
    uint8_t alpha = wire_u8(from);
    node->post_effect_color = read_color(from, alpha);
    node->leveled = read_within(from, 0, SKINK_MAX_LEVELED);
}

static void read_light_and_liquid(features_reader *reader, skink_node *node) {
    wire *from = &reader->from;
    wire_u8(from); // whether light passes, which `paramtype` has told
    node->sunlight_propagates = wire_u8(from);
    node->light_source = read_within(from, 0, SKINK_MAX_LIGHT_SOURCE);
    wire_u8(from); // `is_ground_content`
    node->passable = !wire_u8(from);
    wire_bytes(from, INTERACTION_BYTES);
    node->damage_per_second = (int32_t)wire_u32(from);
    node->liquid_type = read_choice(from, SKINK_LIQUID_COUNT);
    node->liquid_flowing = read_text(reader);
    node->liquid_source = read_text(reader);
    node->liquid_viscosity = wire_u8(from);
    wire_u8(from); // `liquid_renewable`
    node->liquid_range = read_within(from, 1, SKINK_MAX_LIQUID_RANGE);
    wire_bytes(from, DROWNING_AND_FLOODING_BYTES);
}

static skink_box read_box(wire *from) {
    skink_box box;
    for (size_t axis = 0; axis < 3; axis++) {
        box.min[axis] = read_float(from) / WIRE_UNITS_PER_NODE;
    }
    for (size_t axis = 0; axis < 3; axis++) {
        float first = box.min[axis];
        float second = read_float(from) / WIRE_UNITS_PER_NODE;
        box.min[axis] = first < second ? first : second;
        box.max[axis] = first < second ? second : first;
    }
    return box;
}

static skink_box_list read_boxes(features_reader *reader) {
    size_t count = 0;
    skink_box *boxes = start_list(reader, BOX_BYTES, sizeof *boxes, &count);
    for (size_t i = 0; i < count; i++) {
        boxes[i] = read_box(&reader->from);
    }
    return (skink_box_list){boxes, count};
}

static const skink_box *read_wall_box(features_reader *reader) {
    skink_box box = read_box(&reader->from);
    skink_box *kept = skink_pool_take(reader->pool, 1, sizeof box);
    return kept ? memcpy(kept, &box, sizeof box) : NULL;
}

static skink_node_box read_node_box(features_reader *reader) {
    expect(reader, wire_u8(&reader->from) >= OLDEST_BOX_VERSION, "a box is of too old a version");
    skink_node_box box = {read_choice(&reader->from, SKINK_BOX_COUNT)};
    if (box.type == SKINK_BOX_WALLMOUNTED) {
        box.wall_top = read_wall_box(reader);
        box.wall_bottom = read_wall_box(reader);
        box.wall_side = read_wall_box(reader);
    } else if (box.type != SKINK_BOX_REGULAR) {
        box.fixed = read_boxes(reader);
    }
    if (box.type == SKINK_BOX_CONNECTED) {
        for (size_t i = 0; i < SKINK_FACE_COUNT; i++) {
            box.connect[box_sides[i]] = read_boxes(reader);
        }
        for (size_t i = 0; i < SKINK_FACE_COUNT; i++) {
            box.disconnect[box_sides[i]] = read_boxes(reader);
        }
        box.disconnected = read_boxes(reader);
        box.disconnected_sides = read_boxes(reader);
    }
    return box;
}

static void read_shape(features_reader *reader, skink_node *node) {
    skink_node_box box = read_node_box(reader);
    skink_node_box *kept = skink_pool_take(reader->pool, box.type != SKINK_BOX_REGULAR, sizeof box);
    node->node_box = kept ? memcpy(kept, &box, sizeof box) : NULL;
    read_node_box(reader); // for selection
    read_node_box(reader); // for collision
}

static skink_bytes read_sound(wire *from) {
    skink_bytes name = wire_string(from);
    wire_bytes(from, SOUND_NUMBERS_BYTES);
    return name;
}

void skink_read_features(features_reader *reader, skink_node *node) {
    // Before 5.9, the last lets a node box or a model honour its tiles' alpha.
    static const skink_alpha_mode alpha_modes[] = {SKINK_ALPHA_BLEND, SKINK_ALPHA_CLIP,
                                                   SKINK_ALPHA_OPAQUE, SKINK_ALPHA_CLIP};
    wire *from = &reader->from;
    read_groups(reader, node);
    read_look(reader, node);
    read_light_and_liquid(reader, node);
    read_shape(reader, node);
    node->footstep = skink_pool_text(reader->pool, read_sound(from));
    read_sound(from); // of digging
    read_sound(from); // of being dug
    wire_bytes(from, LEGACY_FLAGS_BYTES);
    wire_string(from); // `node_dig_prediction`
    node->leveled_max = read_within(from, 1, SKINK_MAX_LEVELED);
    size_t alpha = wire_u8(from);
    node->alpha_mode =
        alpha < sizeof alpha_modes / sizeof *alpha_modes ? alpha_modes[alpha] : SKINK_ALPHA_OPAQUE;
}
