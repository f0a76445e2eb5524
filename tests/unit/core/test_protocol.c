#include "luanti/inflate.h"
#include "luanti/node_dump.h"
#include "support/copy_through.h"
#include "support/files.h"
#include "support/recording.h"
#include "support/sweep.h"
#include "unit/suite.h"

#include <stdlib.h>
#include <string.h>

#define SAME(field) ck_assert_msg(a->field == b->field, "%s: " #field, node_name)
#define SAME_TEXT(field)                                                                           \
    ck_assert_msg(strcmp(or_empty(a->field), or_empty(b->field)) == 0, "%s: " #field, node_name)

static const char *node_name;
static skink_decoder_desc inflater;
static skink_decoder *decoder;
static skink_definitions sent;
static skink_error error;

static void start_replay(void) {
    const recording *all = the_recording();
    inflater = inflater_open();
    ck_assert_int_eq(skink_decoder_create(NULL, &inflater, &decoder, NULL), SKINK_OK);
    ck_assert_msg(skink_decode_definitions(decoder, all->protocol, all->nodes, all->items, &sent,
                                           &error) == SKINK_OK,
                  "%s", error.message);
}

static void end_replay(void) {
    skink_definitions_free(NULL, &sent);
    skink_decoder_free(decoder);
    inflater_close(&inflater);
}

static const char *or_empty(const char *text) {
    return text ? text : "";
}

static void compare_tints(const skink_tint *a, const skink_tint *b) {
    SAME(is_set);
    for (size_t i = 0; a->is_set && i < sizeof a->rgba; i++) {
        SAME(rgba[i]);
    }
}

static void compare_tiles(const skink_tile *a, const skink_tile *b) {
    ck_assert_msg(!a == !b, "%s: only one has a tile", node_name);
    if (a && b) {
        SAME_TEXT(name);
        SAME(double_sided);
        SAME(clamp_horizontal);
        SAME(clamp_vertical);
        SAME(align_style);
        SAME(scale);
        SAME(animation.type);
        SAME(animation.aspect_w);
        SAME(animation.aspect_h);
        SAME(animation.length);
        SAME(animation.frames_w);
        SAME(animation.frames_h);
        SAME(animation.frame_length);
        compare_tints(&a->color, &b->color);
    }
}

// The server sends tenths of a node, which rounds.
static void compare_boxes(const skink_box_list *a, const skink_box_list *b) {
    SAME(count);
    for (size_t i = 0; i < 3 * a->count; i++) {
        ck_assert_float_eq_tol(a->items[i / 3].min[i % 3], b->items[i / 3].min[i % 3], 1e-7F);
        ck_assert_float_eq_tol(a->items[i / 3].max[i % 3], b->items[i / 3].max[i % 3], 1e-7F);
    }
}

static void compare_wall_boxes(const skink_box *a, const skink_box *b) {
    compare_boxes(&(skink_box_list){a, a != NULL}, &(skink_box_list){b, b != NULL});
}

static void compare_shapes(const skink_node_box *a, const skink_node_box *b) {
    SAME(type);
    compare_boxes(&a->fixed, &b->fixed);
    compare_wall_boxes(a->wall_top, b->wall_top);
    compare_wall_boxes(a->wall_bottom, b->wall_bottom);
    compare_wall_boxes(a->wall_side, b->wall_side);
    for (size_t face = 0; face < SKINK_FACE_COUNT; face++) {
        compare_boxes(&a->connect[face], &b->connect[face]);
        compare_boxes(&a->disconnect[face], &b->disconnect[face]);
    }
    compare_boxes(&a->disconnected, &b->disconnected);
    compare_boxes(&a->disconnected_sides, &b->disconnected_sides);
}

static bool connects(const skink_node *node, const skink_node *other) {
    bool found = false;
    for (size_t i = 0; i < node->connects_to_count; i++) {
        const char *name = node->connects_to[i];
        found |= strncmp(name, "group:", strlen("group:")) == 0
                     ? skink_node_group(other, name + strlen("group:")) != 0
                     : strcmp(name, other->name) == 0;
    }
    return found;
}

static void compare_values(const skink_node *a, const skink_node *b) {
    SAME_TEXT(description);
    SAME_TEXT(footstep);
    SAME_TEXT(palette);
    SAME_TEXT(mesh);
    SAME_TEXT(liquid_source);
    SAME_TEXT(liquid_flowing);
    SAME(drawtype);
    SAME(paramtype);
    SAME(paramtype2);
    if (a->drawtype != SKINK_DRAW_NORMAL) { // 5.18 resets a cube's, which is never drawn
        SAME(visual_scale);
    }
    SAME(light_source);
    SAME(sunlight_propagates);
    SAME(connect_sides);
    SAME(leveled);
    SAME(leveled_max);
    SAME(passable);
    SAME(damage_per_second);
    SAME(waving);
    SAME(liquid_viscosity);
    SAME(liquid_range);
    SAME(liquid_type);
    SAME(group_count);
}

static void compare_nodes(const skink_node *a, const skink_node *b) {
    static const skink_node_box whole = {SKINK_BOX_REGULAR};
    static const skink_tint white = {true, {255, 255, 255, 255}};
    node_name = a->name;
    compare_values(a, b);
    ck_assert_msg(skink_node_alpha_mode(a) == skink_node_alpha_mode(b), "%s: alpha", node_name);
    compare_tints(&a->color, b->color.is_set ? &b->color : &white);
    compare_tints(&a->post_effect_color, &b->post_effect_color);
    compare_shapes(a->node_box ? a->node_box : &whole, b->node_box ? b->node_box : &whole);
    for (size_t i = 0; i < (size_t)SKINK_TILES_COUNT * SKINK_FACE_COUNT; i++) {
        compare_tiles(skink_node_tile(a, i / SKINK_FACE_COUNT, i % SKINK_FACE_COUNT),
                      skink_node_tile(b, i / SKINK_FACE_COUNT, i % SKINK_FACE_COUNT));
    }
    for (size_t i = 0; i < b->group_count; i++) {
        ck_assert_int_eq(skink_node_group(a, b->groups[i].name), b->groups[i].rating);
    }
    for (size_t i = 0; i < sent.node_count; i++) {
        ck_assert_msg(connects(a, &sent.nodes[i]) == connects(b, &sent.nodes[i]), "%s", node_name);
    }
}

START_TEST(each_definition_is_that_of_the_dump) {
    start_replay();
    char *path = join_path(the_recording()->folder, "nodes.json");
    node_dump dump;
    failure why;
    ck_assert_msg(node_dump_read_file(path, &dump, &why), "%s", why.message);
    size_t compared = 0;
    for (size_t i = 0; i < sent.node_count; i++) {
        if (strchr(sent.nodes[i].name, ':')) {
            compare_nodes(&sent.nodes[i], node_dump_find(&dump, sent.nodes[i].name));
            compared++;
        }
    }
    ck_assert_uint_eq(compared + 2, dump.nodes.count); // with air and ignore
    ck_assert_str_eq(sent.nodes[SKINK_CONTENT_AIR].name, "air");
    ck_assert_str_eq(sent.nodes[compared].name, "unknown");
    node_dump_free(&dump);
    free(path);
    end_replay();
}

// ---- With the packets unpacked, so that they can be cut and spoilt

typedef struct plain_packet {
    uint8_t bytes[1 << 17];
    size_t size;
} plain_packet;

static plain_packet nodes, items;
static skink_compression last_compression;

static void write_length(uint8_t *at, size_t length) {
    for (size_t i = 0; i < 4; i++) {
        at[i] = (uint8_t)(length >> 8 * (3 - i));
    }
}

static skink_bytes first_of(plain_packet *packet, size_t size) {
    write_length(packet->bytes, size);
    return (skink_bytes){packet->bytes, 4 + size};
}

static void unpack(skink_bytes packet, plain_packet *plain) {
    skink_inflation job = {the_recording()->protocol >= 48 ? SKINK_COMPRESSION_ZSTD
                                                           : SKINK_COMPRESSION_ZLIB,
                           {packet.start + 4, packet.size - 4},
                           plain->bytes + 4,
                           sizeof plain->bytes - 4};
    ck_assert_int_eq(inflater.inflate(inflater.user, &job), SKINK_OK);
    plain->size = job.unpacked_size;
}

static void start_plain(const skink_host *host, size_t max_unpacked_bytes) {
    inflater = inflater_open();
    unpack(the_recording()->nodes, &nodes);
    unpack(the_recording()->items, &items);
    skink_decoder_desc desc = {copy_through, &last_compression, max_unpacked_bytes};
    ck_assert_int_eq(skink_decoder_create(host, &desc, &decoder, NULL), SKINK_OK);
}

static skink_status try_plain(uint32_t protocol, size_t node_bytes, size_t item_bytes) {
    skink_definitions_free(NULL, &sent);
    skink_status status = skink_decode_definitions(decoder, protocol, first_of(&nodes, node_bytes),
                                                   first_of(&items, item_bytes), &sent, &error);
    ck_assert((status == SKINK_OK) == (sent.nodes != NULL));
    return status;
}

START_TEST(the_protocol_chooses_the_compression) {
    start_plain(NULL, 0);
    ck_assert_int_eq(try_plain(40, nodes.size, items.size), SKINK_ERROR_INPUT);
    for (uint32_t protocol = 41; protocol <= 53; protocol++) {
        ck_assert_int_eq(try_plain(protocol, nodes.size, items.size), SKINK_OK);
        ck_assert_int_eq(last_compression,
                         protocol < 48 ? SKINK_COMPRESSION_ZLIB : SKINK_COMPRESSION_ZSTD);
    }
    end_replay();
}

START_TEST(a_packet_that_is_cut_short_is_refused) {
    start_plain(NULL, 0);
    for (size_t size = 0; size < nodes.size; size += 1 + size / 8) {
        ck_assert_int_eq(try_plain(41, size, items.size), SKINK_ERROR_INPUT);
        ck_assert_str_eq(error.message, "corrupt: it ends too early");
    }
    for (size_t size = 0; size < items.size / 2; size += 1 + size / 8) {
        ck_assert_int_eq(try_plain(41, nodes.size, size), SKINK_ERROR_INPUT);
    }
    end_replay();
}

START_TEST(a_spoilt_byte_is_refused_or_gives_values_in_range) {
    start_plain(NULL, 0);
    size_t refused = 0;
    for (size_t at = 4; at < 1200; at++) {
        uint8_t sound = nodes.bytes[at];
        nodes.bytes[at] = sound == 0 ? UINT8_MAX : 0;
        refused += try_plain(41, nodes.size, items.size) != SKINK_OK;
        bool is_in_range = true;
        for (size_t i = 0; i < sent.node_count; i++) {
            const skink_node *node = &sent.nodes[i];
            is_in_range &= node->name && node->drawtype < SKINK_DRAW_COUNT &&
                           node->paramtype2 < SKINK_PARAM2_COUNT &&
                           node->liquid_type < SKINK_LIQUID_COUNT &&
                           node->light_source <= SKINK_MAX_LIGHT_SOURCE;
        }
        ck_assert(is_in_range);
        nodes.bytes[at] = sound;
    }
    ck_assert(refused > 0);
    end_replay();
}

START_TEST(the_limits_hold) {
    start_plain(NULL, 1000);
    ck_assert_int_eq(try_plain(41, nodes.size, items.size), SKINK_ERROR_LIMIT);
    ck_assert_str_eq(error.message, "past the limit of 1000 bytes once it is unpacked");
    end_replay();
    start_plain(&(skink_host){.limits.node_kinds = 127}, 0);
    ck_assert_int_eq(try_plain(41, nodes.size, items.size), SKINK_ERROR_LIMIT);
    end_replay();
    ck_assert_int_eq(skink_decoder_create(NULL, NULL, &decoder, NULL), SKINK_ERROR_ARGUMENT);
}

static void decode_the_definitions(const skink_host *host) {
    const skink_decoder_desc desc = {copy_through};
    skink_decoder *swept = NULL;
    skink_definitions found = {0};
    SWEPT_INTO(&swept, skink_decoder_create, host, &desc);
    SWEPT_INTO(&found, skink_decode_definitions, swept, 41, first_of(&nodes, nodes.size),
               first_of(&items, items.size));
    for (size_t i = 0; i < found.node_count; i++) {
        sweep_record_text(found.nodes[i].name);
        sweep_record_text(or_empty(found.nodes[i].description));
    }
    skink_definitions_free(host, &found);
    skink_decoder_free(swept);
}

START_TEST(decoding_survives_each_refusal) {
    start_plain(NULL, 0);
    sweep_allocations(decode_the_definitions);
    end_replay();
}

TEST_SUITE(each_definition_is_that_of_the_dump, the_protocol_chooses_the_compression,
           a_packet_that_is_cut_short_is_refused, a_spoilt_byte_is_refused_or_gives_values_in_range,
           the_limits_hold, decoding_survives_each_refusal)
