#include "formats/image_file.h"
#include "luanti/composer.h"
#include "luanti/inflate.h"
#include "luanti/node_dump.h"
#include "luanti/world.h"
#include "support/copy_through.h"
#include "support/files.h"
#include "support/made_images.h"
#include "support/recording.h"
#include "support/shown_pieces.h"
#include "support/sweep.h"
#include "unit/suite.h"

#include <skink/client.h>
#include <stdio.h>
#include <stdlib.h>

#define MUST(call) ck_assert_msg((call) == SKINK_OK, "%s", error.message)
#define BYTES(...) ((skink_bytes){(const uint8_t[]){__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__})})
#define TEXT(text) ((skink_bytes){(const uint8_t *)(text), sizeof(text) - 1})

enum {
    MEDIA = 0x38,
};

static skink_error error;
static failure why;
static arena memory;
static skink_decoder_desc inflater;
static skink_client *client;
static const skink_content *content;
static shown_pieces shown;
static size_t files_heard;
static size_t warnings;
static size_t models_decoded;

static const char *recorded(const char *name) {
    return arena_adopt(&memory, join_path(the_recording()->folder, name));
}

static const char *media_path(const char *name) {
    return arena_adopt(&memory, join_path(recorded("media"), name));
}

static skink_status decode_image(void *user, const skink_host *host, skink_bytes file,
                                 skink_image_kind kind, skink_image *image, skink_error *cause) {
    (void)user;
    return image_decode(host, file.start, file.size, kind ? IMAGE_AS_DATA : IMAGE_AS_COLOUR, image,
                        cause);
}

static skink_status load_model(void *user, const char *name, skink_model *model,
                               skink_error *cause) {
    (void)user, (void)cause;
    ck_assert_msg(model_read_file(media_path(name), MODEL_FOR_NODE, model, &memory, &why), "%s",
                  why.message);
    return SKINK_OK;
}

static void hear_file(void *user, const char *name, skink_bytes file) {
    (void)user;
    size_t size = 0;
    const char *bytes = arena_adopt(&memory, read_file(media_path(name), &size, &why));
    ck_assert(bytes && size == file.size && memcmp(bytes, file.start, size) == 0);
    files_heard++;
}

// The readers of models take a path.
static skink_status decode_model(void *user, const char *name, skink_bytes file, skink_model *model,
                                 skink_error *cause) {
    models_decoded++;
    return file.size > 0 ? load_model(user, name, model, cause) : SKINK_ERROR_INPUT;
}

static void warn(void *user, skink_problem problem, const char *name, const char *message) {
    (void)user, (void)problem, (void)name, (void)message;
    warnings++;
}

static void prepare(void) {
    const skink_content *fresh = NULL;
    MUST(skink_client_prepare(client, 0, &fresh, &error));
    content = fresh ? fresh : content;
}

static void replay(bool withholds_media) {
    inflater = inflater_open();
    const skink_client_desc desc = {inflater.inflate, decode_image, decode_model, warn,
                                    hear_file,        inflater.user};
    MUST(skink_client_create(NULL, &desc, &client, &error));
    for (size_t i = 0; i < the_recording()->packets.count; i++) {
        skink_bytes packet = the_recording()->packets.items[i];
        if (!withholds_media || packet.start[1] != MEDIA) {
            MUST(skink_client_receive(client, packet, &error));
        }
        if (skink_map_count(skink_client_map(client)).blocks > 0) {
            prepare();
            settle(skink_client_map(client), &shown);
        }
    }
}

static void end_replay(void) {
    skink_client_free(client);
    inflater_close(&inflater);
    free_shown(&shown);
    arena_free(&memory);
}

// ---- The same world from its files, with the server's numbers for its nodes

static uint16_t number_of(const char *name) {
    const skink_definitions *sent = skink_client_definitions(client);
    size_t number = 0;
    while (number < sent->node_count && strcmp(sent->nodes[number].name, name) != 0) {
        number++;
    }
    return (uint16_t)number;
}

static void insert_stored_blocks(skink_map *map) {
    world *stored = world_open(recorded("map.sqlite"), &why);
    block_list blocks = {0};
    ck_assert_msg(stored && world_list_blocks(stored, whole_map, &blocks, &why), "%s", why.message);
    ck_assert_uint_eq(blocks.count, skink_map_count(skink_client_map(client)).blocks);
    for (const grid_point *at = blocks.items; at < blocks.items + blocks.count; at++) {
        static skink_voxel voxels[SKINK_BLOCK_VOXELS];
        const int32_t place[] = {at->x, at->y, at->z};
        ck_assert(world_read_block(stored, *at, voxels, &why));
        for (size_t i = 0; i < SKINK_BLOCK_VOXELS; i++) {
            voxels[i].content = number_of(world_names(stored)->names.items[voxels[i].content]);
        }
        ck_assert_msg(
            memcmp(voxels, skink_map_voxels(skink_client_map(client), place), sizeof voxels) == 0,
            "block %d,%d,%d differs", at->x, at->y, at->z);
        MUST(skink_map_insert(map, place, voxels, SKINK_BLOCK_LIVE, &error));
    }
    free(blocks.items);
    world_close(stored);
}

static skink_content *content_of_files(const skink_node *nodes, size_t count) {
    const char *folder = recorded("media");
    media_library *media =
        media_open(&(media_sources){.folders = &folder, .folder_count = 1}, &why);
    ck_assert_msg(media, "%s", why.message);
    skink_content *made = NULL;
    skink_content_desc desc = {
        nodes, count, .media = media_store(media), {load_model, decode_inline_image}};
    MUST(skink_content_create(NULL, &desc, &made, &error));
    MUST(skink_content_build(made, 0, &error));
    media_close(media);
    return made;
}

static bool layers_alike(const skink_layer *one, const skink_layer *other) {
    bool alike = one->material_class == other->material_class;
    for (int kind = 0; kind < SKINK_IMAGE_KIND_COUNT; kind++) {
        alike &= images_match(&one->mips[kind][0], &other->mips[kind][0]);
    }
    return alike;
}

START_TEST(the_replay_gives_the_meshes_of_the_database_and_the_dump) {
    replay(false);
    ck_assert_uint_gt(files_heard, 20);
    node_dump dump;
    ck_assert_msg(node_dump_read_file(recorded("nodes.json"), &dump, &why), "%s", why.message);
    const skink_definitions *sent = skink_client_definitions(client);
    skink_node *nodes = arena_adopt(&memory, allocate(sent->node_count, sizeof *nodes));
    for (size_t i = 0; i < sent->node_count; i++) {
        const char *name = sent->nodes[i].name;
        nodes[i] = strchr(name, ':') ? *node_dump_find(&dump, name) : sent->nodes[i];
    }
    skink_content *own = content_of_files(nodes, sent->node_count);
    size_t count = 0;
    const skink_layer *layers = skink_content_layers(own, &count);
    for (size_t i = 0; i < count; i++) {
        ck_assert_msg(layers_alike(&layers[i], &skink_content_layers(content, &(size_t){0})[i]),
                      "layer %zu, of %s, differs", i,
                      skink_content_layer_source(own, i)->expression);
    }

    skink_map *map = NULL;
    MUST(skink_map_create(NULL, &(skink_map_desc){nodes, sent->node_count}, &map, &error));
    MUST(skink_map_set_content(map, own, &error));
    skink_content_free(own);
    insert_stored_blocks(map);
    shown_pieces expected = {0};
    for (int far = 0; far < 2; far++) {
        const skink_lod_view view = {{0, 8, -30}, far * 100};
        skink_map_set_view(map, &view);
        skink_map_set_view(skink_client_map(client), &view);
        settle(map, &expected);
        settle(skink_client_map(client), &shown);
        ck_assert(shown.count >= 6 && shown_alike(&shown, &expected));
    }
    free_shown(&expected);
    skink_map_free(map);
    node_dump_free(&dump);
    end_replay();
}

// ---- Late media

static size_t count_vertices(void) {
    size_t count = 0;
    for (const skink_piece *piece = shown.items; piece < shown.items + shown.count; piece++) {
        for (size_t i = 0; i < piece->mesh.surface_count; i++) {
            const skink_material_surface *part = &piece->mesh.surfaces[i];
            count += part->surface.vertex_count * (size_t)(1 + part->material.route);
        }
    }
    return count;
}

START_TEST(media_may_come_after_the_meshes) {
    replay(false);
    const size_t vertices = count_vertices();
    const size_t unavoidable = warnings; // of the engine's own images
    end_replay();
    replay(true);
    ck_assert(count_vertices() != vertices && warnings > 2 * unavoidable);
    for (size_t i = 0; i < the_recording()->packets.count; i++) {
        if (the_recording()->packets.items[i].start[1] == MEDIA) {
            MUST(skink_client_receive(client, the_recording()->packets.items[i], &error));
            MUST(skink_client_prepare(client, 5, &(const skink_content *){0}, &error));
        }
    }
    prepare();
    prepare();
    settle(skink_client_map(client), &shown);
    ck_assert_uint_eq(count_vertices(), vertices);
    end_replay();
}

// Returns how many layers are new, and sets how many pieces.
static size_t change_image(skink_media_source source, const char *name, uint32_t side,
                           size_t *pieces) {
    skink_image image = flat_image(side, side, TEXEL(1, 2, 3, 255));
    size_t size = 0;
    uint8_t *file = arena_adopt(&memory, png_encode(&image, PNG_QUICK, &size));
    skink_image_free(NULL, &image);
    const skink_content *before = content;
    MUST(skink_client_add_file(client, source, name, (skink_bytes){file, size}, &error));
    prepare();
    *pieces = settle(skink_client_map(client), &shown);
    size_t count = 0;
    size_t fresh = 0;
    skink_content_layers(content, &count);
    for (size_t i = 0; content != before && i < count; i++) {
        fresh += skink_content_layer_is_new(content, i);
    }
    return fresh;
}

START_TEST(a_changed_file_makes_again_only_what_it_touches) {
    replay(false);
    const size_t models = models_decoded;
    size_t pieces = 0;
    ck_assert(change_image(SKINK_MEDIA_GAME, "gallery_rings.png", 16, &pieces) == 1 && pieces == 0);
    ck_assert(change_image(SKINK_MEDIA_GAME, "gallery_rings.png", 16, &pieces) == 0);
    ck_assert(change_image(SKINK_MEDIA_GAME, "gallery_rings_n.png", 16, &pieces) == 1 &&
              pieces == 0);
    ck_assert(change_image(SKINK_MEDIA_PACK, "gallery_rings.png", 32, &pieces) == 1 && pieces > 0);
    ck_assert(change_image(SKINK_MEDIA_GAME, "sound.ogg", 16, &pieces) == 0);
    ck_assert(change_image(SKINK_MEDIA_GAME, "gallery_water.png", 32, &pieces) > 0 &&
              pieces > 0); // now opaque

    skink_map_set_view(skink_client_map(client), &(skink_lod_view){{0, 8, -30}, 100});
    settle(skink_client_map(client), &shown);
    ck_assert(change_image(SKINK_MEDIA_GAME, "gallery_bark.png", 16, &pieces) > 0 && pieces > 0);

    ck_assert_uint_eq(models_decoded, models);
    const size_t before = warnings;
    MUST(skink_client_add_file(client, SKINK_MEDIA_GAME, "wedge.obj", (skink_bytes){0}, &error));
    MUST(skink_client_add_file(client, SKINK_MEDIA_GAME, "default_sand.png", TEXT("no"), &error));
    prepare();
    ck_assert_uint_ge(warnings, before + 2);
    skink_media_image found;
    ck_assert_int_eq(
        skink_media_find(skink_client_media(client), "default_sand.png", 0, &found, &error),
        SKINK_ERROR_INPUT);
    ck_assert_ptr_nonnull(strstr(error.message, "default_sand.png"));
    end_replay();
}

// ---- Packets that are made up, and not packed

#define HELLO(protocol) BYTES(0, 0x02, 29, 0, 0, 0, protocol)
#define NO_NODES BYTES(0, 0x3a, 0, 0, 0, 7, 1, 0, 0, 0, 0, 0, 0)
#define NO_ITEMS BYTES(0, 0x3d, 0, 0, 0, 5, 0, 0, 0, 0, 0)
#define ONE_FILE                                                                                   \
    BYTES(0, MEDIA, 0, 1, 0, 0, 0, 0, 0, 1, 0, 5, 'a', '.', 'p', 'n', 'g', 0, 0, 0, 1, 9)
#define AIR_AT_ORIGIN BYTES(0, 0x22, 0, 0, 0, 0, 0, 0)
#define NODE_AT_ORIGIN BYTES(0, 0x21, 0, 0, 0, 0, 0, 0, 0, 5, 0, 3)

static skink_status decode_any(void *user, const skink_host *host, skink_bytes file,
                               skink_image_kind kind, skink_image *image, skink_error *cause) {
    (void)user, (void)file, (void)kind;
    return skink_image_create(host, 2, 2, image, cause);
}

static skink_bytes plain_block(void) {
    static const uint8_t bytes[13 + 4 * SKINK_BLOCK_VOXELS] = {0, 0x20, [11] = 2, 2};
    return (skink_bytes){bytes, sizeof bytes};
}

static void assert_refused(skink_bytes packet, const char *cause) {
    ck_assert_int_eq(skink_client_receive(client, packet, &error), SKINK_ERROR_INPUT);
    ck_assert_msg(strstr(error.message, cause), "%s", error.message);
}

static void receive_after_cuts(skink_bytes packet) {
    for (size_t size = 2; size < packet.size; size += 1 + size / 32) {
        assert_refused((skink_bytes){packet.start, size}, "TOCLIENT_");
    }
    MUST(skink_client_receive(client, packet, &error));
}

START_TEST(a_packet_that_is_early_or_cut_short_is_refused_by_name) {
    skink_compression asked = SKINK_COMPRESSION_ZLIB;
    ck_assert_int_eq(skink_client_create(NULL, NULL, &client, NULL), SKINK_ERROR_ARGUMENT);
    MUST(skink_client_create(NULL, &(skink_client_desc){copy_through, decode_any, .user = &asked},
                             &client, &error));
    assert_refused(BYTES(0), "no command");
    assert_refused(NO_NODES, "NODEDEF came before TOCLIENT_HELLO");
    MUST(skink_client_receive(client, HELLO(1), &error));
    assert_refused(NO_NODES, "protocol 1 is older");
    receive_after_cuts(HELLO(41));
    prepare();
    ck_assert_ptr_null(content);
    assert_refused(plain_block(), "BLOCKDATA came before TOCLIENT_NODEDEF");
    static const skink_voxel early[SKINK_BLOCK_VOXELS];
    ck_assert_int_eq(skink_map_insert(skink_client_map(client), (int32_t[3]){0}, early, 0, NULL),
                     SKINK_ERROR_ARGUMENT);
    receive_after_cuts(NO_NODES);
    assert_refused(NO_NODES, "already");
    receive_after_cuts(NODE_AT_ORIGIN); // whose block has yet to come
    receive_after_cuts(ONE_FILE);
    assert_refused(
        BYTES(0, MEDIA, 0, 1, 0, 0, 0, 0, 0, 2, 0, 1, 0, 0, 0, 0, 0, 0, 1, 'b', 0, 0, 0, 0),
        "name");
    MUST(skink_media_find(skink_client_media(client), "b", 0, &(skink_media_image){0}, &error));
    ck_assert_int_eq(asked, SKINK_COMPRESSION_ZLIB);
    MUST(skink_client_receive(client, HELLO(48), &error));
    MUST(skink_client_receive(client, ONE_FILE, &error));
    ck_assert_int_eq(asked, SKINK_COMPRESSION_ZSTD);
    receive_after_cuts(plain_block());
    receive_after_cuts(AIR_AT_ORIGIN);
    ck_assert_int_eq(skink_map_voxels(skink_client_map(client), (int32_t[3]){0})->content,
                     SKINK_CONTENT_AIR);
    skink_client_free(client);
}

START_TEST(files_are_held_to_the_limits) {
    char name[257] = {0};
    // Each file counts for 256 bytes more.
    const skink_host host = {.limits.media_bytes =
                                 2 * (size_t)256 + strlen("one") + strlen("other")};
    MUST(skink_client_create(&host, &(skink_client_desc){copy_through, decode_any}, &client,
                             &error));
    MUST(skink_client_add_file(client, SKINK_MEDIA_GAME, "a.png", TEXT("one"), &error));
    MUST(skink_client_add_file(client, SKINK_MEDIA_GAME, "b.png", TEXT("two"), &error));
    MUST(skink_client_add_file(client, SKINK_MEDIA_GAME, "b.png", TEXT("other"), &error));
    MUST(skink_client_add_file(client, SKINK_MEDIA_PACK, "c.png", TEXT("three"), &error));
    ck_assert_int_eq(skink_client_add_file(client, SKINK_MEDIA_GAME, "a.png", TEXT("four"), NULL),
                     SKINK_ERROR_LIMIT);
    ck_assert_int_eq(skink_client_add_file(client, SKINK_MEDIA_GAME, "c.png", TEXT(""), NULL),
                     SKINK_ERROR_LIMIT);
    ck_assert_int_eq(
        skink_client_add_file(client, SKINK_MEDIA_PACK, memset(name, 'a', 256), TEXT(""), &error),
        SKINK_ERROR_LIMIT);
    ck_assert_ptr_nonnull(strstr(error.message, "limit of 255 bytes"));
    ck_assert_int_eq(
        skink_media_find(skink_client_media(client), name, 0, &(skink_media_image){0}, NULL),
        SKINK_ERROR_MISSING);
    skink_client_free(client);
}

static char heard[16];

static void note_file(void *user, const char *name, skink_bytes file) {
    (void)user;
    snprintf(heard + strlen(heard), sizeof heard - strlen(heard), "%s:%zu ", name, file.size);
}

static skink_status decode_red(void *user, const skink_host *host, skink_bytes file,
                               skink_image_kind kind, skink_image *image, skink_error *cause) {
    (void)user, (void)kind;
    return skink_image_copy(host, &(skink_image){1, 1, (uint8_t[]){file.start[0], 0, 0, 255}},
                            image, cause);
}

static void greet(void) {
    const skink_client_desc desc = {copy_through, decode_red, .hear_file = note_file};
    MUST(skink_client_create(NULL, &desc, &client, &error));
    MUST(skink_client_receive(client, HELLO(41), &error));
}

START_TEST(a_file_needs_a_name_a_source_and_its_bytes) {
    greet();
    ck_assert_int_eq(skink_client_add_file(client, SKINK_MEDIA_PACK, NULL, TEXT(""), NULL),
                     SKINK_ERROR_ARGUMENT);
    ck_assert_int_eq(skink_client_add_file(client, SKINK_MEDIA_SOURCE_COUNT, "a", TEXT(""), NULL),
                     SKINK_ERROR_ARGUMENT);
    ck_assert_int_eq(
        skink_client_add_file(client, SKINK_MEDIA_PACK, "a", (skink_bytes){NULL, 1}, NULL),
        SKINK_ERROR_ARGUMENT);
    skink_client_free(client);
}

START_TEST(a_bad_file_costs_no_other_and_the_first_fault_is_told) {
    greet();
    assert_refused(TEXT("\0\70\0\1\0\0\0\0\0\4"
                        "\0\1\0\0\0\0\0" // its name is a NUL
                        "\0\0\0\0\0\0"
                        "\0\1b\0\0\0\1x"),
                   "impossible name");
    ck_assert_str_eq(heard, ":0 b:1 ");
    skink_media_image found;
    MUST(skink_media_find(skink_client_media(client), "b", 0, &found, &error));
    ck_assert_uint_eq(found.image->rgba[0], 'x');
    skink_client_free(client);
}

static bool gives_fresh_content(void) {
    const skink_content *fresh = NULL;
    MUST(skink_client_prepare(client, 0, &fresh, &error));
    return fresh != NULL;
}

START_TEST(content_is_made_again_only_once_a_file_has_changed) {
    greet();
    MUST(skink_client_receive(client, NO_NODES, &error));
    ck_assert(gives_fresh_content());
    ck_assert(!gives_fresh_content());
    MUST(skink_client_receive(client, ONE_FILE, &error));
    ck_assert(gives_fresh_content());
    MUST(skink_client_receive(client, ONE_FILE, &error));
    ck_assert(!gives_fresh_content());
    skink_client_free(client);
}

static void play_a_session(const skink_host *host) {
    const skink_bytes packets[] = {HELLO(41), NO_ITEMS,      NO_NODES,
                                   ONE_FILE,  plain_block(), AIR_AT_ORIGIN};
    const char *const needed[] = {"unknown"};
    const skink_client_desc desc = {copy_through, decode_any,
                                    .content = {.needed = needed, .needed_count = 1}};
    skink_client *swept = NULL;
    SWEPT_INTO(&swept, skink_client_create, host, &desc);
    for (size_t i = 0; i < COUNT_OF(packets); i++) {
        SWEPT(skink_client_receive, swept, packets[i]);
    }
    for (int late = 0; late < 2; late++) {
        const skink_content *fresh = NULL;
        SWEPT(skink_client_add_file, swept, SKINK_MEDIA_GAME, late ? "unknown_node.png" : "b.png",
              TEXT("new"));
        SWEPT(skink_client_prepare, swept, 0, &fresh);
        size_t count = 0;
        const skink_layer *layers = fresh ? skink_content_layers(fresh, &count) : NULL;
        for (size_t i = 0; i < count; i++) {
            sweep_record_layer(&layers[i]);
        }
    }
    skink_client_free(swept);
}

START_TEST(a_client_survives_each_refusal) {
    sweep_allocations(play_a_session);
}

START_TEST(only_a_pack_s_normal_maps_are_turned_green_up) {
    const skink_client_desc desc = {copy_through, decode_any, .pack_is_green_down = true};
    MUST(skink_client_create(NULL, &desc, &client, &error));
    MUST(skink_client_add_file(client, SKINK_MEDIA_GAME, "a_n.png", TEXT("one"), &error));
    MUST(skink_client_add_file(client, SKINK_MEDIA_PACK, "b_n.png", TEXT("two"), &error));
    skink_media_image own;
    skink_media_image packed;
    MUST(skink_media_find(skink_client_media(client), "a.png", SKINK_IMAGE_NORMAL, &own, &error));
    MUST(
        skink_media_find(skink_client_media(client), "b.png", SKINK_IMAGE_NORMAL, &packed, &error));
    ck_assert_uint_eq(own.image->rgba[1], 0);
    ck_assert_uint_eq(packed.image->rgba[1], 255);
    skink_client_free(client);
}

TEST_SUITE(the_replay_gives_the_meshes_of_the_database_and_the_dump,
           media_may_come_after_the_meshes, a_changed_file_makes_again_only_what_it_touches,
           a_packet_that_is_early_or_cut_short_is_refused_by_name, files_are_held_to_the_limits,
           a_file_needs_a_name_a_source_and_its_bytes,
           a_bad_file_costs_no_other_and_the_first_fault_is_told,
           content_is_made_again_only_once_a_file_has_changed, a_client_survives_each_refusal,
           only_a_pack_s_normal_maps_are_turned_green_up)
