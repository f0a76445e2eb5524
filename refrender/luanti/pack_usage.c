#include "luanti/pack_usage.h"

#include "formats/image_name.h"

#include <stdlib.h>
#include <string.h>

static bool is_usable_image(const media_file *file) {
    return file->role != MEDIA_IGNORED && is_image_name(file->name);
}

static const media_file *first_image(const media_folder *folder) {
    for (size_t i = 0; i < folder->files.count; i++) {
        if (is_usable_image(&folder->files.items[i])) {
            return &folder->files.items[i];
        }
    }
    return NULL;
}

static bool gives_any(const media_library *library, const media_folder *game) {
    bool found = false;
    for (size_t i = 0; !found && i < game->files.count; i++) {
        const media_file *file = &game->files.items[i];
        found = file == media_locate(library, &(skink_media_key){file->name});
    }
    return found;
}

bool check_media_is_of_game(const media_sources *sources, const media_library *library,
                            failure *why) {
    for (size_t i = 0; i < sources->folder_count; i++) {
        const media_folder *folder = media_game_files(library, i);
        if (!gives_any(library, folder)) {
            return FAIL(why, "--media %s %s", sources->folders[i],
                        first_image(folder)
                            ? "goes unused: a later --media has the same files"
                            : "holds no images, outside folders that start with _ or .");
        }
    }
    return true;
}

near_miss nearest_in_game(const media_library *library, const char *name) {
    near_miss best = {0};
    const media_folder *game = NULL;
    for (size_t folder = 0; (game = media_game_files(library, folder)); folder++) {
        for (size_t i = 0; i < game->files.count; i++) {
            if (is_usable_image(&game->files.items[i])) {
                consider_renaming(&best, name, game->files.items[i].name);
            }
        }
    }
    return best;
}

near_miss nearest_in_pack(const media_folder *pack, const char *path) {
    near_miss best = {0};
    for (size_t i = 0; i < pack->files.count; i++) {
        if (is_usable_image(&pack->files.items[i])) {
            char *name = albedo_name(pack->files.items[i].name);
            consider_renaming(&best, basename(path), name);
            free(name);
        }
    }
    return best;
}

static bool is_dressed(const media_library *library, const char *name) {
    bool in_pack = false;
    for (skink_image_kind kind = 0; !in_pack && kind < SKINK_IMAGE_KIND_COUNT; kind++) {
        in_pack = media_locate(library, &(skink_media_key){name, kind, SKINK_MEDIA_PACK}) != NULL;
    }
    return in_pack && media_locate(library, &(skink_media_key){name});
}

static bool check_map_is_used(const media_sources *sources, const media_library *library,
                              failure *why) {
    const texture_map *map = media_texture_map(library);
    for (size_t i = 0; i < map->rows.count; i++) {
        if (is_dressed(library, map->rows.items[i].game_texture)) {
            return true;
        }
    }
    if (map->rows.count == 0) {
        return FAIL(why, "%s has no rows", sources->texture_map);
    }
    const texture_map_row *row = &map->rows.items[0];
    bool in_game = media_locate(library, &(skink_media_key){row->game_texture}) != NULL;
    near_miss near = in_game ? nearest_in_pack(media_pack_files(library), row->pack_path)
                             : nearest_in_game(library, row->game_texture);
    return FAIL(why, "%s: no row dresses a texture; line %zu: the %s has no %s%s",
                sources->texture_map, row->line, in_game ? "pack" : "game",
                in_game ? row->pack_path : row->game_texture, near.hint);
}

static bool dresses_any(const media_library *library) {
    bool found = false;
    const media_folder *game = NULL;
    for (size_t folder = 0; (game = media_game_files(library, folder)); folder++) {
        for (size_t i = 0; !found && i < game->files.count; i++) {
            found = is_dressed(library, game->files.items[i].name);
        }
    }
    return found;
}

static bool refuse_unused_pack(const media_sources *sources, const media_library *library,
                               failure *why) {
    const media_file *example = first_image(media_pack_files(library));
    if (!example) {
        return FAIL(why, "%s holds no images", sources->pack);
    }
    char *name = albedo_name(example->name);
    near_miss near = nearest_in_game(library, name);
    describe_failure(why, EXIT_BAD_INPUT, "%s dresses nothing of the media, which has no %s%s",
                     sources->pack, name,
                     *near.hint ? near.hint : "; a pack with other names needs --texture-map");
    free(name);
    return false;
}

bool check_pack_dresses_media(const media_sources *sources, const media_library *library,
                              failure *why) {
    return check_media_is_of_game(sources, library, why) &&
           (!sources->texture_map || check_map_is_used(sources, library, why)) &&
           (dresses_any(library) || refuse_unused_pack(sources, library, why));
}

void add_images_of_tile(const char *tile, name_table *images) {
    char *parts = format_text("%s", tile ? tile : "");
    char *rest = parts;
    for (const char *part; (part = strsep(&rest, "^():=,\\{}&"));) {
        if (is_image_name(part)) {
            name_table_add(images, part);
        }
    }
    free(parts);
}

name_table list_tile_images(const node_dump *nodes) {
    name_table images = {0};
    for (size_t node = 0; node < nodes->nodes.count; node++) {
        for (int set = 0; set < SKINK_TILES_COUNT; set++) {
            for (size_t i = 0; i < nodes->nodes.items[node].tiles[set].count; i++) {
                add_images_of_tile(nodes->nodes.items[node].tiles[set].items[i].name, &images);
            }
        }
    }
    return images;
}

bool check_nodes_use_media(const media_library *library, const node_dump *nodes, failure *why) {
    name_table images = list_tile_images(nodes);
    bool is_used = false;
    for (size_t i = 0; !is_used && i < images.names.count; i++) {
        is_used = media_locate(library, &(skink_media_key){images.names.items[i]}) != NULL;
    }
    if (images.names.count == 0) {
        describe_failure(why, EXIT_BAD_INPUT, "--nodes holds no node with a texture");
    } else if (!is_used) {
        near_miss near = nearest_in_game(library, images.names.items[0]);
        describe_failure(
            why, EXIT_BAD_INPUT,
            "--nodes is of another game: the media has none of its textures, such as %s%s",
            images.names.items[0], near.hint);
    }
    name_table_free(&images);
    return is_used;
}
