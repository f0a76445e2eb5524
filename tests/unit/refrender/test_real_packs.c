#include "formats/image_file.h"
#include "luanti/media.h"
#include "luanti/media_folder.h"
#include "support/test_data.h"
#include "unit/suite.h"

#include <skink/skink.h>
#include <stdlib.h>
#include <string.h>

static arena paths;

static const char *data(const char *name) {
    return arena_adopt(&paths, test_data_path(name));
}

static const skink_image *image_of(media_library *library, const char *name,
                                   skink_image_kind kind) {
    skink_media_image found;
    skink_error error;
    skink_status status = skink_media_find(media_store(library), name, kind, &found, &error);
    ck_assert_msg(status == SKINK_OK || status == SKINK_ERROR_MISSING, "%s", error.message);
    return found.image;
}

static skink_layer layer_of(media_library *library, const char *name) {
    skink_layer_desc desc = {image_of(library, name, SKINK_IMAGE_ALBEDO),
                             image_of(library, name, SKINK_IMAGE_NORMAL),
                             image_of(library, name, SKINK_IMAGE_SPECULAR)};
    skink_layer layer;
    skink_error error;
    ck_assert_msg(skink_layer_create(NULL, &desc, &layer, &error) == SKINK_OK, "%s: %s", name,
                  error.message);
    return layer;
}

static media_library *open_pack(const char *pack, const char *map) {
    failure why;
    media_library *library = media_open(&(media_sources){.pack = pack, .texture_map = map}, &why);
    ck_assert_msg(library, "%s", why.message);
    return library;
}

START_TEST(a_texture_map_dresses_a_game_with_green_turned_up) {
    media_library *library =
        open_pack(data("games/labpbr/replete"), data("games/labpbr/replete-minetest_game.csv"));
    skink_layer cobble = layer_of(library, "default_cobble.png");
    ck_assert_uint_eq(cobble.level_count, 6);
    ck_assert_int_eq(cobble.normal_origin, SKINK_ORIGIN_AUTHORED);
    ck_assert_float_gt(cobble.depth, 0);
    ck_assert_double_gt(skink_relief_agreement_of(&cobble.mips[SKINK_IMAGE_NORMAL][0]).green, 0.3);
    // Its `_s` has alpha 0 throughout, which must not erase the other channels.
    ck_assert_float_lt(cobble.averages.roughness, 1);
    skink_layer_free(NULL, &cobble);
    media_close(library);
}

// The albedos whose `_n` contradicts its own heights, after making a layer of every albedo.
static char *contradictions_in(const char *pack) {
    media_library *library = open_pack(pack, NULL);
    media_folder folder;
    failure why;
    ck_assert(media_folder_open(pack, &folder, &why));
    char *names = arena_adopt(&paths, format_text("%s", ""));
    for (size_t i = 0; i < folder.files.count; i++) {
        const char *name = folder.files.items[i].name;
        size_t stem = 0;
        if (!is_image_name(name) || skink_kind_of_file(name, &stem) != SKINK_IMAGE_ALBEDO) {
            continue;
        }
        skink_layer layer = layer_of(library, name);
        skink_relief_agreement agreement =
            skink_relief_agreement_of(&layer.mips[SKINK_IMAGE_NORMAL][0]);
        ck_assert_double_gt(agreement.red, SKINK_RELIEF_CONTRADICTED);
        if (agreement.green < SKINK_RELIEF_CONTRADICTED) {
            names = arena_adopt(&paths, format_text("%s%.*s ", names, (int)stem, name));
        }
        skink_layer_free(NULL, &layer);
    }
    media_folder_close(&folder);
    media_close(library);
    return names;
}

START_TEST(four_maps_in_replete_contradict_their_pack) {
    ck_assert_str_eq(contradictions_in(data("games/labpbr/replete")),
                     "acacia_door_top rail stripped_bamboo_block_top tnt_side ");
}

START_TEST(every_texture_of_a_game_and_an_old_pack_makes_a_layer) {
    ck_assert_str_eq(contradictions_in(data("games/labpbr/rezcraft")), "");
    ck_assert_str_eq(contradictions_in(data("games/mineclone2/textures")), "");
}

TEST_SUITE_IF(has_test_data("games"), a_texture_map_dresses_a_game_with_green_turned_up,
              four_maps_in_replete_contradict_their_pack,
              every_texture_of_a_game_and_an_old_pack_makes_a_layer)
