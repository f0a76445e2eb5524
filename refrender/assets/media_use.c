#include "assets/media_use.h"

#include <stdlib.h>
#include <string.h>

#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-."

enum {
    MOST_COMPARISONS = 1 << 21 // of names, which bounds the time that a hint takes
};

// What a folder holds, against what was looked for.
typedef struct survey {
    size_t images;
    const media_file *wanted; // one that was looked for, and yet not taken from here
    bool is_minecraft_pack;
    near_miss meant;
} survey;

static survey survey_folder(const media_folder *folder, const name_table *sought) {
    survey found = {0};
    size_t comparisons = 0;
    for (size_t i = 0; i < folder->files.count; i++) {
        const media_file *file = &folder->files.items[i];
        found.images += is_image_name(file->name);
        found.is_minecraft_pack |= file->in_minecraft_pack;
        found.wanted = has_name(sought, file->name) ? file : found.wanted;
        for (size_t j = 0; j < sought->names.count && comparisons++ < MOST_COMPARISONS; j++) {
            consider_renaming(&found.meant, file->name, sought->names.items[j]);
        }
    }
    return found;
}

static const char *cause_of_disuse(const survey *found, const media_sources *named, bool is_pack) {
    if (found->wanted) {
        return found->wanted->role == MEDIA_IGNORED
                   ? "a folder whose name starts with _ is not searched"
               : is_pack ? "--texture-map leads elsewhere"
                         : "a later --media has the same files";
    }
    if (found->images == 0) {
        return "it holds no image";
    }
    if (is_pack && found->is_minecraft_pack && !named->texture_map) {
        return "a Minecraft pack needs --texture-map";
    }
    return named->withhold_companions
               ? "none of its images is one that is drawn, and --no-companions reads no _n or _s"
               : "none of its images is one that is drawn";
}

static bool check_folder(const char *path, bool is_pack, const media_sources *named,
                         const media_use *use, failure *why) {
    media_folder folder;
    if (has_name(&use->sources, path)) {
        return true;
    }
    if (!media_folder_open(path, &folder, why)) {
        return false;
    }
    survey found = survey_folder(&folder, &use->sought);
    describe_failure(why, EXIT_BAD_INPUT, "%s: nothing in the %s was used: %s%s", path,
                     is_pack ? "pack" : "media", cause_of_disuse(&found, named, is_pack),
                     found.wanted ? "" : found.meant.hint);
    media_folder_close(&folder);
    return false;
}

static bool check_map(const char *path, const media_use *use, failure *why) {
    texture_map map;
    if (has_name(&use->sources, path)) {
        return true;
    }
    if (!texture_map_read(path, &map, why)) {
        return false;
    }
    near_miss meant = {0};
    size_t comparisons = 0;
    for (size_t i = 0; i < map.rows.count; i++) {
        for (size_t j = 0; j < use->sought.names.count && comparisons++ < MOST_COMPARISONS; j++) {
            consider_renaming(&meant, map.rows.items[i].game_texture, use->sought.names.items[j]);
        }
    }
    texture_map_free(&map);
    return FAIL(why, "%s: no row joins a texture that is drawn to a file of the pack%s", path,
                meant.hint);
}

bool check_media_use(const media_sources *named, const media_use *use, failure *why) {
    bool ok = true;
    for (size_t i = 0; ok && i < named->folder_count; i++) {
        ok = check_folder(named->folders[i], false, named, use, why);
    }
    return ok && (!named->texture_map || check_map(named->texture_map, use, why)) &&
           (!named->pack || check_folder(named->pack, true, named, use, why));
}

// Whatever an expression does with them, its images are runs of a file name's letters.
static void want_images_in(media_library *library, const char *expression) {
    for (const char *at = expression; at && *at;) {
        size_t length = strspn(at, NAME_LETTERS);
        char *name = or_exit(strndup(at, length));
        media_want_texture(library, name, !media_sources_of(library)->withhold_companions);
        free(name);
        at += length > 0 ? length : 1;
    }
}

void want_media_of_game(media_library *library, const node_dump *game) {
    for (size_t i = 0; i < game->nodes.count; i++) {
        const skink_node *node = &game->nodes.items[i];
        for (skink_tile_set set = 0; set < SKINK_TILES_COUNT; set++) {
            for (size_t slot = 0; slot < node->tiles[set].count; slot++) {
                want_images_in(library, node->tiles[set].items[slot].name);
            }
        }
        want_images_in(library, node->palette);
        if (node->mesh) {
            media_want_model(library, node->mesh);
        }
    }
}

void want_own_art(media_library *library) {
    const media_folder *folder = NULL;
    for (size_t i = 0; (folder = media_fallback_files(library, i)); i++) {
        for (size_t j = 0; j < folder->files.count; j++) {
            media_want_texture(library, folder->files.items[j].name, true);
        }
    }
}

// Fixtures often share one list of folders, and each reads only some. So a folder that gave nothing
// is an error only where it shows a slip.
bool check_own_folders(const media_sources *own, const media_use *use, failure *why) {
    bool ok = true;
    for (size_t i = 0; ok && use->sought.names.count > 0 && i < own->fallback_count; i++) {
        const char *path = own->fallback_folders[i];
        media_folder folder = {0};
        if (!has_name(&use->sources, path) && media_folder_open(path, &folder, why)) {
            survey found = survey_folder(&folder, &use->sought);
            bool is_slip = folder.files.count == 0 || (!found.wanted && *found.meant.hint);
            ok = !is_slip || check_folder(path, false, own, use, why);
        }
        media_folder_close(&folder);
    }
    return ok;
}

static void add_names(name_table *sum, const name_table *names) {
    for (size_t i = 0; i < names->names.count; i++) {
        name_table_add(sum, names->names.items[i]);
    }
}

void add_media_use(media_use *sum, const media_use *use) {
    add_names(&sum->sources, &use->sources);
    add_names(&sum->sought, &use->sought);
}

static void consider_folders(const char *const *paths, size_t count, const char *sought,
                             near_miss *meant) {
    for (size_t i = 0; i < count; i++) {
        media_folder folder;
        media_folder_open(paths[i], &folder, &(failure){0});
        for (size_t j = 0; j < folder.files.count; j++) {
            consider_name(meant, sought, folder.files.items[j].name);
        }
        media_folder_close(&folder);
    }
}

void consider_media_names(const media_sources *sources, const char *sought, near_miss *meant) {
    consider_folders(sources->folders, sources->folder_count, sought, meant);
    consider_folders(sources->fallback_folders, sources->fallback_count, sought, meant);
}
