// Definitions that are written out field by field, for what no recorded server sent.
#include "support/copy_through.h"
#include "support/memory.h"
#include "support/sweep.h"
#include "unit/suite.h"

#include <float.h>
#include <stdlib.h>

#define TEXT(text)                                                                                 \
    { (const uint8_t *)(text), sizeof(text) - 1 }
#define BYTE(value)                                                                                \
    { &(uint8_t){(uint8_t)(value)}, 1 }

// Floats.
#define ZERO "\0\0\0\0"
#define TWO "\100\0\0\0"
#define FIVE "\100\240\0\0"
#define MINUS_FIVE "\300\240\0\0"

// The version, the name, the animation, the flags and what they call for.
#define TILE(name) "\6\0\1" name "\0\0\0"
#define NO_TILE "\6\0\0\0\0\0"
#define FIVE_BLANKS NO_TILE NO_TILE NO_TILE NO_TILE NO_TILE
#define FIRST_TILE(animation_and_flags) TEXT("\6\6\0\1t" animation_and_flags FIVE_BLANKS)
#define NO_SOUND "\0\0" ZERO ZERO ZERO

// In the order that they are sent.
typedef enum field {
    VERSION,
    NAME,
    GROUPS,
    PARAMTYPE,
    PARAMTYPE2,
    DRAWTYPE,
    MESH,
    VISUAL_SCALE,
    BASE_TILES,
    OVERLAY_TILES,
    SPECIAL_TILES,
    COLOR_TO_WAVING,
    CONNECT_SIDES,
    CONNECTS_TO,
    POST_EFFECT_COLOR,
    LEVELED,
    TRANSPARENCY,
    LIGHT_SOURCE,
    INTERACTION,
    LIQUID_TYPE,
    LIQUID_NAMES_TO_RENEWAL,
    LIQUID_RANGE,
    DROWNING,
    NODE_BOX,
    OTHER_BOXES,
    SOUNDS_TO_PREDICTION,
    LEVELED_MAX,
    ALPHA_MODE,
    FIELD_COUNT
} field;

// A field that is left out is that of `usual`.
typedef struct made_node {
    skink_bytes fields[FIELD_COUNT];
    uint16_t content;
} made_node;

static const made_node usual = {{
    [VERSION] = TEXT("\15"),
    [NAME] = TEXT("\0\1a"),
    [GROUPS] = TEXT("\0\0"),
    [PARAMTYPE] = TEXT("\0"),
    [PARAMTYPE2] = TEXT("\0"),
    [DRAWTYPE] = TEXT("\0"),
    [MESH] = TEXT("\0\0"),
    [VISUAL_SCALE] = TEXT(TWO),
    [BASE_TILES] = TEXT("\6" NO_TILE FIVE_BLANKS),
    [OVERLAY_TILES] = TEXT(NO_TILE FIVE_BLANKS),
    [SPECIAL_TILES] = TEXT("\6" NO_TILE FIVE_BLANKS),
    [COLOR_TO_WAVING] = TEXT("\377\377\377\377\0\0\0"),
    [CONNECT_SIDES] = TEXT("\0"),
    [CONNECTS_TO] = TEXT("\0\0"),
    [POST_EFFECT_COLOR] = TEXT(ZERO),
    [LEVELED] = TEXT("\0"),
    [TRANSPARENCY] = TEXT("\0\0"),
    [LIGHT_SOURCE] = TEXT("\0"),
    [INTERACTION] = TEXT("\0\1\1\1\0\0\0" ZERO),
    [LIQUID_TYPE] = TEXT("\0"),
    [LIQUID_NAMES_TO_RENEWAL] = TEXT("\0\0\0\0\0\0"),
    [LIQUID_RANGE] = TEXT("\10"),
    [DROWNING] = TEXT("\0\0"),
    [NODE_BOX] = TEXT("\6\0"),
    [OTHER_BOXES] = TEXT("\6\0\6\0"),
    [SOUNDS_TO_PREDICTION] = TEXT(NO_SOUND NO_SOUND NO_SOUND "\0\0\0\0"),
    [LEVELED_MAX] = TEXT("\177"),
    [ALPHA_MODE] = TEXT("\2"),
}};

static uint8_t packet[1 << 18];
static size_t packet_size;
static skink_host host;
static skink_bytes items;
static skink_definitions sent;
static skink_error error;

static void put_number(size_t number, size_t bytes) {
    while (bytes-- > 0) {
        packet[packet_size++] = (uint8_t)(number >> 8 * bytes);
    }
}

// Fills in the field at `start` with the length of all that has been put after it.
static void put_length(size_t start, size_t bytes) {
    size_t end = packet_size;
    packet_size = start;
    put_number(end - start - bytes, bytes);
    packet_size = end;
}

static void put_node(const made_node *node) {
    put_number(node->content, 2);
    size_t start = packet_size;
    put_number(0, 2);
    for (field i = 0; i < FIELD_COUNT; i++) {
        skink_bytes bytes = node->fields[i].start ? node->fields[i] : usual.fields[i];
        memcpy(packet + packet_size, bytes.start, bytes.size);
        packet_size += bytes.size;
    }
    put_length(start, 2);
}

enum {
    LIST_VERSION_AT = 4,
    NODE_COUNT_AT = 5,
    LIST_LENGTH_AT = 7,
};

static void put_nodes(const made_node *nodes, size_t count) {
    packet_size = LIST_VERSION_AT;
    put_number(1, 1);
    put_number(count, 2);
    put_number(0, 4);
    for (size_t i = 0; i < count; i++) {
        put_node(&nodes[i]);
    }
    put_length(LIST_LENGTH_AT, 4);
    put_length(0, 4);
}

#define PUT(...)                                                                                   \
    put_nodes((const made_node[]){__VA_ARGS__}, COUNT_OF(((const made_node[]){__VA_ARGS__})))

// The definitions last until the next call.
static skink_status decode(void) {
    skink_decoder *decoder = NULL;
    skink_definitions_free(&host, &sent);
    ck_assert(!skink_decoder_create(&host, &(skink_decoder_desc){copy_through}, &decoder, NULL));
    skink_status status = skink_decode_definitions(decoder, 41, (skink_bytes){packet, packet_size},
                                                   items, &sent, &error);
    skink_decoder_free(decoder);
    return status;
}

static const skink_node *decoded(void) {
    ck_assert_msg(decode() == SKINK_OK, "%s", error.message);
    return sent.nodes;
}

static void assert_refused(const char *cause) {
    ck_assert_int_eq(decode(), SKINK_ERROR_INPUT);
    ck_assert_msg(strstr(error.message, cause), "%s", error.message);
}

#define NODE_WITH(...) (PUT({{__VA_ARGS__}}), decoded())
#define ASSERT_REFUSED(cause, ...) (PUT({{__VA_ARGS__}}), assert_refused(cause))

START_TEST(an_unknown_choice_is_the_first_and_a_number_is_held_to_its_range) {
    for (unsigned byte = 0; byte <= UINT8_MAX; byte++) {
        const skink_node *node = NODE_WITH(
            [PARAMTYPE] = BYTE(byte), [PARAMTYPE2] = BYTE(byte), [DRAWTYPE] = BYTE(byte),
            [LIQUID_TYPE] = BYTE(byte), [LEVELED] = BYTE(byte), [LEVELED_MAX] = BYTE(byte),
            [LIGHT_SOURCE] = BYTE(byte), [LIQUID_RANGE] = BYTE(byte));
        unsigned positive = byte > 0 ? byte : 1; // since 0 would select the default
        ck_assert_uint_eq(node->paramtype, byte < SKINK_PARAM_COUNT ? byte : 0);
        ck_assert_uint_eq(node->paramtype2, byte < SKINK_PARAM2_COUNT ? byte : 0);
        ck_assert_uint_eq(node->drawtype, byte < SKINK_DRAW_COUNT ? byte : 0);
        ck_assert_uint_eq(node->liquid_type, byte < SKINK_LIQUID_COUNT ? byte : 0);
        ck_assert_uint_eq(node->leveled, byte < 127 ? byte : 127);
        ck_assert_uint_eq(node->leveled_max, byte < 127 ? positive : 127);
        ck_assert_uint_eq(node->light_source, byte < 14 ? byte : 14);
        ck_assert_uint_eq(node->liquid_range, byte < 8 ? positive : 8);
    }
}

START_TEST(the_legacy_alpha_mode_clips_and_an_unknown_one_is_opaque) {
    static const skink_alpha_mode modes[] = {SKINK_ALPHA_BLEND, SKINK_ALPHA_CLIP,
                                             SKINK_ALPHA_OPAQUE, SKINK_ALPHA_CLIP};
    for (size_t i = 0; i < 2 * COUNT_OF(modes); i++) {
        ck_assert_int_eq(NODE_WITH([ALPHA_MODE] = BYTE(i))->alpha_mode,
                         i < COUNT_OF(modes) ? modes[i] : SKINK_ALPHA_OPAQUE);
    }
}

START_TEST(a_float_is_always_finite) {
    ck_assert_float_eq(NODE_WITH([VISUAL_SCALE] = TEXT(MINUS_FIVE))->visual_scale, -5);
    ck_assert_float_eq(NODE_WITH([VISUAL_SCALE] = TEXT("\177\200\0\0"))->visual_scale, FLT_MAX);
    ck_assert_float_eq(NODE_WITH([VISUAL_SCALE] = TEXT("\377\200\0\0"))->visual_scale, -FLT_MAX);
    ck_assert_float_eq(NODE_WITH([VISUAL_SCALE] = TEXT("\177\300\0\0"))->visual_scale, 0); // NaN
}

#define TILE_WITH(bytes) NODE_WITH([BASE_TILES] = FIRST_TILE(bytes))->tiles[0].items[0]

START_TEST(each_flag_of_a_tile_stands_for_one_field) {
    const skink_tile tiles[] = {
        TILE_WITH("\0\0\1"),        TILE_WITH("\0\0\2"),    TILE_WITH("\0\0\4"),
        TILE_WITH("\0\0\10\1\2\3"), TILE_WITH("\0\0\20\7"), TILE_WITH("\0\0\40\2"),
    };
    for (size_t bit = 0; bit < COUNT_OF(tiles); bit++) {
        ck_assert(tiles[bit].double_sided == (bit != 0));
        ck_assert(tiles[bit].clamp_horizontal == (bit != 1));
        ck_assert(tiles[bit].clamp_vertical == (bit != 2));
        ck_assert(tiles[bit].color.is_set == (bit == 3));
        ck_assert_uint_eq(tiles[bit].scale, bit == 4 ? 7 : 0);
        ck_assert_int_eq(tiles[bit].align_style, bit == 5 ? SKINK_ALIGN_USER : SKINK_ALIGN_NODE);
    }
    ck_assert_mem_eq(tiles[3].color.rgba, "\1\2\3\377", 4);
}

START_TEST(an_animation_has_at_least_one_frame_each_way) {
    skink_tile_animation strip = TILE_WITH("\1\0\0\1\2" FIVE "\0\0").animation;
    ck_assert(strip.aspect_w == 1 && strip.aspect_h == 258 && strip.length == 5);
    skink_tile_animation sheet = TILE_WITH("\2\2\0" FIVE "\0\0").animation;
    ck_assert(sheet.frames_w == 2 && sheet.frames_h == 1 && sheet.frame_length == 5);
}

#define ASSERT_TILE_COUNTS(tiles_sent, repeating, special)                                         \
    assert_tile_counts(                                                                            \
        NODE_WITH([BASE_TILES] = TEXT("\6" tiles_sent), [OVERLAY_TILES] = TEXT(tiles_sent),        \
                  [SPECIAL_TILES] = TEXT("\6" tiles_sent)),                                        \
        repeating, special)

static void assert_tile_counts(const skink_node *node, size_t repeating, size_t special) {
    ck_assert_uint_eq(node->tiles[SKINK_TILES_BASE].count, repeating);
    ck_assert_uint_eq(node->tiles[SKINK_TILES_OVERLAY].count, repeating);
    ck_assert_uint_eq(node->tiles[SKINK_TILES_SPECIAL].count, special);
    ck_assert((node->tiles[SKINK_TILES_SPECIAL].items != NULL) == (special > 0));
}

START_TEST(one_blank_tile_is_kept_where_the_last_would_repeat) {
    ASSERT_TILE_COUNTS(NO_TILE FIVE_BLANKS, 0, 0);
    ASSERT_TILE_COUNTS(TILE("t") FIVE_BLANKS, 2, 1);
    ASSERT_TILE_COUNTS(FIVE_BLANKS TILE("t"), 6, 6);
}

START_TEST(each_bit_of_connect_sides_is_one_face) {
    static const skink_face faces[] = {SKINK_FACE_BOTTOM, SKINK_FACE_TOP,   SKINK_FACE_BACK,
                                       SKINK_FACE_RIGHT,  SKINK_FACE_FRONT, SKINK_FACE_LEFT};
    for (size_t bit = 0; bit < 8; bit++) {
        ck_assert_uint_eq(NODE_WITH([CONNECT_SIDES] = BYTE(1 << bit))->connect_sides,
                          bit < COUNT_OF(faces) ? 1U << faces[bit] : 0);
    }
}

START_TEST(a_connection_to_no_node_is_dropped) {
    const skink_node *node = NODE_WITH([CONNECTS_TO] = TEXT("\0\5\0\1\0\177\0\200\377\377\0\0"));
    ck_assert_uint_eq(node->connects_to_count, 2);
    ck_assert_str_eq(node->connects_to[0], "ignore");
    ck_assert_str_eq(node->connects_to[1], "a");
}

START_TEST(the_corners_of_a_box_may_come_in_either_order) {
    const skink_node_box *shape =
        NODE_WITH([NODE_BOX] = TEXT("\6\1\0\1" FIVE MINUS_FIVE ZERO MINUS_FIVE ZERO FIVE))
            ->node_box;
    const skink_box expected = {{-0.5F, -0.5F, 0}, {0.5F, 0, 0.5F}};
    ck_assert_uint_eq(shape->fixed.count, 1);
    ck_assert_mem_eq(shape->fixed.items, &expected, sizeof expected);
    ck_assert_ptr_null(NODE_WITH([NODE_BOX] = TEXT("\6\5"))->node_box);
}

// A list of `count` items, whose bytes are all 0. It lasts until the next call.
static skink_bytes list_of(const char *before, size_t count, size_t item_bytes) {
    static uint8_t bytes[1 << 16];
    size_t start = strlen(before);
    memcpy(memset(bytes, 0, sizeof bytes), before, start + 1);
    bytes[start] = (uint8_t)(count >> 8);
    bytes[start + 1] = (uint8_t)count;
    return (skink_bytes){bytes, start + 2 + count * item_bytes};
}

START_TEST(a_list_may_fill_its_definition) {
    ck_assert_uint_eq(NODE_WITH([GROUPS] = list_of("", 16000, 4))->group_count, 16000);
    ck_assert_uint_eq(NODE_WITH([CONNECTS_TO] = list_of("", 32000, 2))->connects_to_count, 32000);
    ck_assert_uint_eq(NODE_WITH([NODE_BOX] = list_of("\6\1", 2700, 24))->node_box->fixed.count,
                      2700);
}

static void *allocate_counted(void *total, size_t bytes) {
    *(size_t *)total += bytes;
    return malloc(bytes);
}

static void release_counted(void *total, void *block) {
    (void)total;
    free(block);
}

START_TEST(a_list_that_is_longer_than_its_bytes_gets_no_memory) {
    static size_t total;
    host.allocator = (skink_allocator){allocate_counted, release_counted, &total};
    PUT(usual);
    decoded();
    const size_t usual_bytes = total;
    ASSERT_REFUSED("ends too early", [GROUPS] = list_of("", 8000, 3));
    ASSERT_REFUSED("ends too early", [NODE_BOX] = list_of("\6\1", 4000, 8));
    ck_assert_uint_le(total, 3 * usual_bytes);
}

START_TEST(a_node_is_refused_by_name_for_its_first_fault) {
    ASSERT_REFUSED("node 0 is of the old version 12", [VERSION] = BYTE(12));
    ASSERT_REFUSED("'a' is corrupt: it ends too early", [ALPHA_MODE] = TEXT(""));
    ASSERT_REFUSED("'a' is corrupt: a box is of too old", [NODE_BOX] = TEXT("\5\0"));
    ASSERT_REFUSED("a tile is of too old", [OVERLAY_TILES] = TEXT("\5\0\0\0\0\0" FIVE_BLANKS));
    ASSERT_REFUSED(
        "six tiles", [SPECIAL_TILES] = TEXT("\5" NO_TILE FIVE_BLANKS), [NODE_BOX] = TEXT("\5\0"));
    ASSERT_REFUSED("ends too early", [GROUPS] = TEXT("\377\377")); // and so reads as version 0
    PUT(usual);
    packet[LIST_VERSION_AT] = 0;
    assert_refused("the nodes are of the old version 0");
}

START_TEST(a_long_name_leaves_room_for_the_fault) {
    uint8_t name[2 + 250] = {0, 250};
    memset(name + 2, 'n', 250);
    name[2 + 199] = 'z';
    ASSERT_REFUSED(
        "nz' is corrupt: it ends too early", [NAME] = {name, sizeof name}, [ALPHA_MODE] = TEXT(""));
}

START_TEST(every_server_has_unknown_air_and_ignore) {
    PUT({{[NAME] = TEXT("\0\3air")}, SKINK_CONTENT_AIR}, {.content = SKINK_CONTENT_IGNORE});
    const skink_node *air = &decoded()[SKINK_CONTENT_AIR];
    const skink_node *ignore = &sent.nodes[SKINK_CONTENT_IGNORE];
    ck_assert_uint_eq(sent.node_count, 128);
    ck_assert(air->drawtype == SKINK_DRAW_AIRLIKE && air->passable && air->sunlight_propagates);
    ck_assert_str_eq(ignore->name, "ignore");
    ck_assert(ignore->drawtype == SKINK_DRAW_AIRLIKE && ignore->passable);
    for (size_t i = 0; i <= SKINK_CONTENT_UNKNOWN; i++) {
        ck_assert_str_eq(sent.nodes[i].name, "unknown");
        ck_assert_uint_eq(sent.nodes[i].tiles[SKINK_TILES_BASE].count, 1);
        ck_assert_str_eq(sent.nodes[i].tiles[SKINK_TILES_BASE].items->name, "unknown_node.png");
    }
}

START_TEST(a_number_or_a_name_stays_with_its_first_owner) {
    PUT({{[LIGHT_SOURCE] = BYTE(3)}}, {{[NAME] = TEXT("\0\1b")}}, {.content = 1},
        {{[NAME] = TEXT("\0\0")}, 2}, {{[NAME] = TEXT("\0\7unknown")}, 3},
        {{[NAME] = TEXT("\0\1b")}, 4});
    ck_assert_str_eq(decoded()->name, "a");
    ck_assert_uint_eq(sent.nodes[0].light_source, 3);
    for (size_t i = 1; i <= 3; i++) {
        ck_assert_mem_eq(&sent.nodes[i].tiles, &sent.nodes[5].tiles, sizeof sent.nodes->tiles);
    }
    ck_assert_str_eq(sent.nodes[4].name, "b");
}

START_TEST(the_highest_number_sets_the_count_and_is_held_to_the_limit) {
    host.limits.node_kinds = 1000;
    PUT({.content = 999}, {{[NAME] = TEXT("\0\1b")}, 500});
    ck_assert_str_eq(decoded()[999].name, "a");
    ck_assert_uint_eq(sent.node_count, 1000);
    PUT({.content = 1000});
    ck_assert_int_eq(decode(), SKINK_ERROR_LIMIT);
}

START_TEST(the_count_says_how_many_nodes_are_read) {
    PUT(usual, {{[NAME] = TEXT("\0\1b")}, 200});
    packet[NODE_COUNT_AT + 1] = 1;
    decoded();
    ck_assert_uint_eq(sent.node_count, 128);
    packet[NODE_COUNT_AT + 1] = 3;
    assert_refused("ends too early");
}

// Its length, version and type, and a name and a description of one letter each.
#define ITEM(version, name, description) "\0\10" version "\1\0\1" name "\0\1" description

START_TEST(an_item_describes_the_node_of_its_name) {
    PUT({.content = 1}, {{[NAME] = TEXT("\0\1b")}, 0});
    items = (skink_bytes)TEXT("\0\0\0\41\0\0\3" ITEM("\6", "a", "A") ITEM("\7", "c", "C")
                                  ITEM("\6", "b", "B"));
    ck_assert_str_eq(decoded()[0].description, "B");
    ck_assert_str_eq(sent.nodes[1].description, "A");
    items = (skink_bytes)TEXT("\0\0\0\27\0\0\2" ITEM("\5", "a", "A") ITEM("\6", "b", "B"));
    assert_refused("items are of a version");
    items = (skink_bytes)TEXT("\0\0\0\15\1\0\1" ITEM("\6", "a", "A"));
    assert_refused("items are of a version");
    items = (skink_bytes)TEXT("\0\0\0\15\0\0\2" ITEM("\6", "a", "A"));
    assert_refused("ends too early");
    items.size = 1;
    assert_refused("ends too early");
}

static void decode_swept(const skink_host *swept) {
    skink_decoder *decoder = NULL;
    skink_definitions found = {0};
    SWEPT_INTO(&decoder, skink_decoder_create, swept, &(skink_decoder_desc){copy_through});
    SWEPT_INTO(&found, skink_decode_definitions, decoder, 41, (skink_bytes){packet, packet_size},
               items);
    for (size_t i = 0; i < found.node_count; i++) {
        sweep_record_text(found.nodes[i].name);
        SWEEP_RECORD(found.nodes[i].group_count);
    }
    skink_definitions_free(swept, &found);
    skink_decoder_free(decoder);
}

START_TEST(a_refusal_in_the_middle_of_a_node_is_survived) {
    PUT({{[GROUPS] = list_of("", 5000, 4)}});
    sweep_allocations(decode_swept);
}

TEST_SUITE(an_unknown_choice_is_the_first_and_a_number_is_held_to_its_range,
           the_legacy_alpha_mode_clips_and_an_unknown_one_is_opaque, a_float_is_always_finite,
           each_flag_of_a_tile_stands_for_one_field, an_animation_has_at_least_one_frame_each_way,
           one_blank_tile_is_kept_where_the_last_would_repeat,
           each_bit_of_connect_sides_is_one_face, a_connection_to_no_node_is_dropped,
           the_corners_of_a_box_may_come_in_either_order, a_list_may_fill_its_definition,
           a_list_that_is_longer_than_its_bytes_gets_no_memory,
           a_node_is_refused_by_name_for_its_first_fault, a_long_name_leaves_room_for_the_fault,
           every_server_has_unknown_air_and_ignore, a_number_or_a_name_stays_with_its_first_owner,
           the_highest_number_sets_the_count_and_is_held_to_the_limit,
           the_count_says_how_many_nodes_are_read, an_item_describes_the_node_of_its_name,
           a_refusal_in_the_middle_of_a_node_is_survived)
