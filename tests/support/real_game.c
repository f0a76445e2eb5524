#include "support/real_game.h"

#include "luanti/composer.h"
#include "support/test_data.h"

#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#define DEBIAN_MEDIA "/usr/share/games/minetest/games/minetest_game"

static const struct {
    const char *name;
    const char *media; // NULL where it is beside the dump
    grid_box box;
} games[REAL_GAMES] = {
    {"minetest_game", DEBIAN_MEDIA, {{-304, -32, 560}, {-49, 95, 815}}},
    {"mineclone2", NULL, {{-176, -64, 16}, {-49, 63, 143}}},
};

bool has_real_games(void) {
    return has_test_data("games/minetest_game") && has_test_data("games/mineclone2") &&
           access(DEBIAN_MEDIA, R_OK) == 0;
}

static void report_nothing(const char *stage, size_t done, size_t total) {
    (void)stage, (void)done, (void)total;
}

static bool read_files(int index, const char *folder, real_game *game, arena *paths, failure *why) {
    const char *media = games[index].media ? games[index].media : folder;
    game->media = media_open(&(media_sources){.folders = &media, .folder_count = 1}, why);
    world *map = world_open(arena_adopt(paths, format_text("%s/world", folder)), why);
    if (!map) {
        return false;
    }
    block_source blocks = blocks_of_world(map);
    bool ok =
        game->media &&
        node_dump_read_file(arena_adopt(paths, format_text("%s/nodes.json", folder)), &game->dump,
                            why) &&
        node_kinds_init(&game->dump, game->media, &game->kinds, why) &&
        voxel_region_load(&blocks, &(region_shape){games[index].box}, &(culling){0},
                          (skink_map_desc){0}, &game->kinds, report_nothing, &game->region, why);
    world_close(map);
    return ok;
}

static skink_status load_model(void *user, const char *name, skink_model *model,
                               skink_error *error) {
    (void)error;
    real_game *game = user;
    const media_file *file = media_find_model(game->media, name);
    return file && media_read_model(game->media, file, MODEL_FOR_NODE, model, &game->models,
                                    &(failure){0})
               ? SKINK_OK
               : SKINK_ERROR_MISSING;
}

// Of every node. It exits on a failure.
static skink_content *build_content(real_game *game) {
    const skink_content_desc desc = {game->kinds.dump.nodes.items,
                                     game->kinds.dump.nodes.count,
                                     .media = media_store(game->media),
                                     {load_model, decode_inline_image, .user = game},
                                     .one_layer_list = true,
                                     .earlier = game->content};
    skink_content *content = NULL;
    skink_error error;
    if (skink_content_create(NULL, &desc, &content, &error) != SKINK_OK ||
        skink_content_build(content, 0, &error) != SKINK_OK) {
        say("%s", error.message);
        exit(EXIT_FAILURE);
    }
    return content;
}

void rebuild_real_game(real_game *game) {
    skink_content *later = build_content(game);
    skink_content_free(game->content);
    game->content = later;
}

void read_real_game(int index, real_game *game) {
    *game = (real_game){.name = games[index].name};
    arena paths = {0};
    char *name = arena_adopt(&paths, format_text("games/%s", game->name));
    failure why;
    if (!read_files(index, arena_adopt(&paths, test_data_path(name)), game, &paths, &why)) {
        say("%s", why.message);
        exit(EXIT_FAILURE);
    }
    clock_t start = clock();
    game->content = build_content(game);
    game->content_seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    arena_free(&paths);
}

void real_game_free(real_game *game) {
    skink_content_free(game->content);
    voxel_region_free(&game->region);
    node_kinds_free(&game->kinds);
    node_dump_free(&game->dump);
    media_close(game->media);
    arena_free(&game->models);
}
