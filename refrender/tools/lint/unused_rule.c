// Images that dress nothing of the game. A pack may well dress mods that the game lacks, so only an
// image that seems meant for this game is a fault: one that nearly has a texture's name, or has the
// name of one of its mods in a pack that dresses little else.
#include "tools/lint/rules.h"

#include "formats/json_field.h"
#include "luanti/spelling.h"

#include <stdlib.h>
#include <string.h>

#define PACKS_OWN_IMAGES "screenshot.png pack.png"

enum {
    MOST_EXAMPLES = 8,
    FEW_STRAYS = 3, // and one for each so many textures
    TEXTURES_A_STRAY = 20,
};

typedef struct game_texture {
    const char *name;
    spelling stem;
} game_texture;

typedef struct game_names {
    LIST(game_texture) textures;
    name_table mods; // and in a folder without mods, the first words of the names
} game_names;

// Release it with free().
static char *first_word(const char *name) {
    return or_exit(strndup(name, strcspn(name, "_")));
}

static game_names list_game_names(const media_library *library) {
    game_names names = {0};
    const media_folder *game = NULL;
    for (size_t folder = 0; (game = media_game_files(library, folder)); folder++) {
        for (const media_file *file = game->files.items;
             file < game->files.items + game->files.count; file++) {
            if (file->role != MEDIA_IGNORED && is_image_name(file->name)) {
                LIST_APPEND(&names.textures,
                            (game_texture){file->name, spelling_of_image(file->name)});
                char *word = first_word(file->name);
                name_table_add(&names.mods, file->mod_name ? file->mod_name : word);
                free(word);
            }
        }
    }
    return names;
}

static const char *texture_meant_by(const game_names *names, const char *name) {
    readings all = readings_of(name);
    for (size_t i = 0; i < all.count; i++) {
        for (size_t j = 0; j < names->textures.count; j++) {
            if (likeness_of(&all.items[i].stem, &names->textures.items[j].stem) != UNLIKE) {
                return names->textures.items[j].name;
            }
        }
    }
    return NULL;
}

static bool is_of_mod(const game_names *names, const char *name) {
    bool is = false;
    for (const char *end = name; !is && (end = strchr(end + 1, '_'));) {
        char *mod = or_exit(strndup(name, (size_t)(end - name)));
        is = has_name(&names->mods, mod);
        free(mod);
    }
    return is;
}

// False if it may be another mod's.
static bool report_if_for_game(const game_names *names, const media_file *file, bool is_rare,
                               findings *found) {
    const char *meant = file->in_minecraft_pack ? NULL : texture_meant_by(names, file->name);
    bool is_for_game =
        meant || (is_rare && !file->in_minecraft_pack && is_of_mod(names, file->name));
    if (is_for_game) {
        add_finding(found, RULE_UNUSED, file->relative_path, "it dresses nothing: %s%s",
                    meant ? "its name is only nearly that of " : "its mod has no such texture",
                    meant ? meant : "");
    }
    return is_for_game;
}

static void report_others(size_t count, const name_table *examples, findings *found) {
    char *list = join_names(examples);
    if (count > 0) {
        add_finding(found, RULE_FOR_OTHER_MODS, ".",
                    "%zu textures dress nothing of this game: %s%s", count, list,
                    count > examples->names.count ? " and others" : "");
    }
    free(list);
}

void check_unused(const media_library *library, const texture_sets *sets, const name_table *named,
                  findings *found) {
    game_names names = list_game_names(library);
    name_table explained = {0};
    for (size_t i = 0; i < found->list.count; i++) {
        if (found->list.items[i].rule == RULE_MISNAMED) {
            name_table_add(&explained, found->list.items[i].file);
        }
    }
    LIST(const media_file *) strays = {0};
    for (size_t i = 0; names.textures.count > 0 && i < sets->count; i++) {
        const texture_set *set = &sets->items[i];
        const media_file *file = set->files[SKINK_IMAGE_ALBEDO];
        if (file && !media_locate(library, &(skink_media_key){file->name}) && !set->game_art &&
            !set->is_spare && !has_name(named, file->name) &&
            !has_name(&explained, file->relative_path) && !has_word(PACKS_OWN_IMAGES, file->name)) {
            LIST_APPEND(&strays, file);
        }
    }
    bool is_rare = strays.count <= FEW_STRAYS + sets->count / TEXTURES_A_STRAY;
    name_table examples = {0};
    size_t others = 0;
    for (size_t i = 0; i < strays.count; i++) {
        if (!report_if_for_game(&names, strays.items[i], is_rare, found) &&
            others++ < MOST_EXAMPLES) {
            name_table_add(&examples, strays.items[i]->relative_path);
        }
    }
    free(strays.items);
    report_others(others, &examples, found);
    name_table_free(&examples);
    name_table_free(&explained);
    name_table_free(&names.mods);
    free(names.textures.items);
}
