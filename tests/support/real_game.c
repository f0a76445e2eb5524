#include "support/real_game.h"

#include "scene/game_content.h"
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
    bool ok = game->media &&
              node_dump_read_file(arena_adopt(paths, format_text("%s/nodes.json", folder)),
                                  &game->dump, why) &&
              node_kinds_init(&game->dump, game->media, &game->kinds, why) &&
              voxel_region_load(&blocks, &(region_shape){games[index].box}, &(culling){0},
                                &game->kinds, report_nothing, &game->region, why);
    world_close(map);
    return ok;
}

void read_real_game(int index, real_game *game) {
    *game = (real_game){.name = games[index].name};
    arena paths = {0};
    char *name = arena_adopt(&paths, format_text("games/%s", game->name));
    failure why;
    if (read_files(index, arena_adopt(&paths, test_data_path(name)), game, &paths, &why)) {
        for (size_t i = 0; i < game->dump.nodes.count; i++) {
            kind_of(&game->kinds, game->dump.nodes.items[i].name);
        }
        settings values = default_settings(LOOK_GOANNA);
        clock_t start = clock();
        game->content =
            build_game_content(&game->kinds, game->media, &values, report_nothing, NULL, &why);
        game->content_seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    }
    if (!game->content) {
        say("%s", why.message);
        exit(EXIT_FAILURE);
    }
    arena_free(&paths);
}

void real_game_free(real_game *game) {
    skink_content_free(game->content);
    voxel_region_free(&game->region);
    node_kinds_free(&game->kinds);
    node_dump_free(&game->dump);
    media_close(game->media);
}
