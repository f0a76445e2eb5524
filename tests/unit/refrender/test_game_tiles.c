// Every tile of two real games composes, and becomes a layer.
#include "formats/json.h"
#include "luanti/composer.h"
#include "support/files.h"
#include "support/test_data.h"
#include "unit/suite.h"

#include <stdio.h>
#include <stdlib.h>

#define MINETEST_GAME "/usr/share/games/minetest/games/minetest_game"

typedef struct tally {
    int tiles;
    int missing;
} tally;

static void name_missing(void *counts, const char *name) {
    ((tally *)counts)->missing++;
    printf("missing: %s\n", name);
}

static const char *expression_of(const cJSON *tile) {
    if (cJSON_IsObject(tile)) {
        tile = cJSON_GetObjectItem(tile, cJSON_HasObjectItem(tile, "name") ? "name" : "image");
    }
    return cJSON_IsString(tile) ? tile->valuestring : "";
}

static void compose_tiles(skink_composer *composer, const cJSON *tiles, tally *counts) {
    const cJSON *tile = NULL;
    cJSON_ArrayForEach (tile, tiles) {
        const char *expression = expression_of(tile);
        if (!*expression) {
            continue; // a face that has no overlay
        }
        failure why = {0};
        const skink_texture *texture =
            compose_texture(composer, expression, SKINK_COMPOSE_NODE_TILE, &why);
        ck_assert_msg(texture, "%s", why.message);
        skink_layer_desc desc = skink_texture_layer_desc(texture);
        skink_layer layer;
        ck_assert_int_eq(skink_layer_create(NULL, &desc, &layer, NULL), SKINK_OK);
        skink_layer_free(NULL, &layer);
        skink_composer_release(composer, texture);
        counts->tiles++;
    }
}

static tally compose_game(const char *nodes_file, const char *textures) {
    failure why = {0};
    tally counts = {0};
    char *path = test_data_path(nodes_file);
    cJSON *game = json_read_file(path, &why);
    media_library *library = media_open(&(media_sources){&textures, 1}, &why);
    ck_assert_msg(game && library, "%s", why.message);
    skink_composer *composer = composer_open(
        library, &(skink_composer_options){.missing = name_missing, .user = &counts}, &why);
    const cJSON *node = NULL;
    cJSON_ArrayForEach (node, cJSON_GetObjectItem(game, "nodes")) {
        compose_tiles(composer, cJSON_GetObjectItem(node, "tiles"), &counts);
        compose_tiles(composer, cJSON_GetObjectItem(node, "overlay_tiles"), &counts);
        compose_tiles(composer, cJSON_GetObjectItem(node, "special_tiles"), &counts);
    }
    printf("%s: %d tiles\n", nodes_file, counts.tiles);
    skink_composer_free(composer);
    media_close(library);
    cJSON_Delete(game);
    free(path);
    return counts;
}

START_TEST(minetest_game) {
    tally counts = compose_game("games/minetest_game/nodes.json", MINETEST_GAME);
    ck_assert_int_gt(counts.tiles, 0);
    ck_assert_int_eq(counts.missing, 0);
}

START_TEST(mineclone2) {
    char *textures = test_data_path("games/mineclone2/textures");
    tally counts = compose_game("games/mineclone2/nodes.json", textures);
    ck_assert_int_gt(counts.tiles, 0);
    ck_assert_int_eq(counts.missing, 0);
    free(textures);
}

TEST_SUITE_IF(has_test_data("games") && is_folder(MINETEST_GAME), minetest_game, mineclone2)
