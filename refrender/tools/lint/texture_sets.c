#include "tools/lint/texture_sets.h"

#include "formats/image_name.h"
#include "support/name_table.h"

#include <stdlib.h>
#include <string.h>

// What the game would use one of the pack's files as.
typedef struct file_use {
    const media_file *game_art; // NULL if it would not
    skink_image_kind kind;
} file_use;

static void note_uses(const media_library *library, const media_file *art, file_use *uses) {
    const media_folder *pack = media_pack_files(library);
    for (skink_image_kind kind = 0; kind < SKINK_IMAGE_KIND_COUNT; kind++) {
        const media_file *file =
            media_locate(library, &(skink_media_key){art->name, kind, SKINK_MEDIA_PACK});
        // A game's own "stone_n.png" does not make the pack's an albedo.
        file_use *use = file ? &uses[file - pack->files.items] : NULL;
        if (use && (!use->game_art || kind > use->kind)) {
            *use = (file_use){art, kind};
        }
    }
}

static file_use *find_uses(const media_library *library) {
    file_use *uses = allocate(media_pack_files(library)->files.count, sizeof *uses);
    const media_folder *game = NULL;
    for (size_t folder = 0; (game = media_game_files(library, folder)); folder++) {
        for (size_t i = 0; i < game->files.count; i++) {
            const media_file *art = &game->files.items[i];
            if (media_locate(library, &(skink_media_key){art->name}) == art) {
                note_uses(library, art, uses);
            }
        }
    }
    return uses;
}

// Of two namesakes the game takes the PNG. The other is checked on its own.
static void place_file(texture_set *set, skink_image_kind kind, const media_file *file,
                       texture_sets *spares) {
    const media_file *rival = set->files[kind];
    bool wins = !rival || strcmp(strrchr(file->name, '.'), ".png") == 0;
    if (rival) {
        texture_set spare = {.is_spare = true};
        spare.files[kind] = wins ? rival : file;
        LIST_APPEND(spares, spare);
    }
    set->files[kind] = wins ? file : rival;
}

// Beside "rune_w.png", and without "rune.png", "rune_n.png" is a letter or a point of the compass.
static bool is_of_series(const media_folder *pack, const media_file *file) {
    size_t stem = 0;
    bool is_map = skink_kind_of_file(file->name, &stem) != SKINK_IMAGE_ALBEDO;
    char *albedo = albedo_name(file->name);
    char *west = format_text("%.*s_w.png", (int)stem, file->name);
    bool is = is_map && media_folder_find(pack, west) && !media_folder_find(pack, albedo);
    free(west);
    free(albedo);
    return is;
}

texture_sets group_texture_sets(const media_library *library) {
    const media_folder *pack = media_pack_files(library);
    file_use *uses = find_uses(library);
    name_table stems = {0};
    texture_sets sets = {0};
    texture_sets spares = {0};
    for (size_t i = 0; i < pack->files.count; i++) {
        const media_file *file = &pack->files.items[i];
        if (file->role == MEDIA_IGNORED || !is_image_name(file->name)) {
            continue;
        }
        size_t stem_length = 0;
        skink_image_kind kind = skink_kind_of_file(file->relative_path, &stem_length);
        // "arrow_n.png" is art where the game has an image of that name and no "arrow.png".
        bool is_art = uses[i].game_art ? uses[i].kind != kind : is_of_series(pack, file);
        char *stem = or_exit(strndup(file->relative_path, is_art ? SIZE_MAX : stem_length));
        size_t number = name_table_add(&stems, stem);
        free(stem);
        while (sets.count <= number) {
            LIST_APPEND(&sets, (texture_set){0});
        }
        texture_set *set = &sets.items[number];
        place_file(set, is_art ? SKINK_IMAGE_ALBEDO : kind, file, &spares);
        set->game_art = set->game_art ? set->game_art : uses[i].game_art;
    }
    for (size_t i = 0; i < spares.count; i++) {
        LIST_APPEND(&sets, spares.items[i]);
    }
    free(spares.items);
    name_table_free(&stems);
    free(uses);
    return sets;
}

const char *name_of_set(const texture_set *set) {
    int kind = 0;
    while (kind + 1 < SKINK_IMAGE_KIND_COUNT && !set->files[kind]) {
        kind++;
    }
    return set->files[kind]->relative_path;
}

bool may_be_tile(const texture_set *set) {
    return !strstr(name_of_set(set), "assets/") || strstr(name_of_set(set), "/textures/block");
}

bool texel_shows(const loaded_set *loaded, const skink_image *map, size_t index) {
    const uint8_t *texel = &map->rgba[index * SKINK_PIXEL_BYTES];
    return (texel[0] | texel[1] | texel[2] | texel[3]) != 0 && albedo_shows(loaded, map, index);
}

bool albedo_shows(const loaded_set *loaded, const skink_image *map, size_t index) {
    const skink_image *albedo = &loaded->images[SKINK_IMAGE_ALBEDO];
    if (!albedo->rgba) {
        return true;
    }
    if (albedo->width != map->width || albedo->height != map->height) {
        index = index / map->width * albedo->height / map->height * albedo->width +
                index % map->width * albedo->width / map->width;
    }
    return albedo->rgba[index * SKINK_PIXEL_BYTES + 3] > 0;
}
