#include "assets/media_use.h"

#include "assets/pack_usage.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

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

// Without its digits and its _n or _s. Release it with free().
static char *family_of(const char *name) {
    size_t stem = 0;
    skink_kind_of_file(name, &stem);
    const char *dot = strrchr(name, '.');
    char *family = format_text("%.*s%s", (int)stem, name, dot ? dot : "");
    char *end = family;
    for (const char *at = family; *at; at++) {
        *end = *at;
        end += !isdigit((unsigned char)*at);
    }
    *end = '\0';
    return family;
}

// stone2.png and stone_n.png are no slips for stone.png.
static bool is_slip_for(const char *name, const char *sought) {
    if (!is_near_miss(name, sought)) {
        return false;
    }
    char *families[] = {family_of(name), family_of(sought)};
    bool is_slip = strcmp(families[0], families[1]) != 0;
    free(families[0]);
    free(families[1]);
    return is_slip;
}

static void consider_as_map(near_miss *best, const media_folder *folder, const char *name,
                            const name_table *sought) {
    char *proper = proper_map_name(name);
    if (proper && has_name(sought, proper) && !media_folder_find(folder, proper)) {
        suggest_renaming(best, name, proper);
    }
    free(proper);
}

// No name in `known` is taken for a slip, nor any for a file that the folder has.
static survey survey_folder(const media_folder *folder, const name_table *sought,
                            const name_table *known) {
    survey found = {0};
    size_t comparisons = 0;
    for (size_t i = 0; i < folder->files.count; i++) {
        const media_file *file = &folder->files.items[i];
        found.images += is_image_name(file->name);
        found.is_minecraft_pack |= file->in_minecraft_pack;
        found.wanted = has_name(sought, file->name) ? file : found.wanted;
        if (has_name(known, file->name)) {
            continue;
        }
        consider_as_map(&found.meant, folder, file->name, sought);
        for (size_t j = 0; j < sought->names.count && comparisons++ < MOST_COMPARISONS; j++) {
            const char *name = sought->names.items[j];
            if (is_slip_for(file->name, name) && !media_folder_find(folder, name)) {
                consider_renaming(&found.meant, file->name, name);
            }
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

static bool refuse_folder(const char *path, bool is_pack, const media_sources *named,
                          const survey *found, failure *why) {
    return FAIL(why, "%s: nothing in the %s was used: %s%s", path, is_pack ? "pack" : "media",
                cause_of_disuse(found, named, is_pack), found->wanted ? "" : found->meant.hint);
}

static bool check_folder(const char *path, bool is_pack, const media_sources *named,
                         const media_use *use, failure *why) {
    media_folder folder;
    if (has_name(&use->sources, path)) {
        return true;
    }
    if (media_folder_open(path, &folder, why)) {
        survey found = survey_folder(&folder, &use->sought, &use->sought);
        refuse_folder(path, is_pack, named, &found, why);
        media_folder_close(&folder);
    }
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

bool is_all_media_used(const media_sources *named, const media_use *use) {
    bool is = (!named->texture_map || has_name(&use->sources, named->texture_map)) &&
              (!named->pack || has_name(&use->sources, named->pack));
    for (size_t i = 0; is && i < named->folder_count; i++) {
        is = has_name(&use->sources, named->folders[i]);
    }
    return is;
}

bool check_media_use(const media_sources *named, const media_use *use, failure *why) {
    bool ok = true;
    for (size_t i = 0; ok && i < named->folder_count; i++) {
        ok = check_folder(named->folders[i], false, named, use, why);
    }
    return ok && (!named->texture_map || check_map(named->texture_map, use, why)) &&
           (!named->pack || check_folder(named->pack, true, named, use, why));
}

void want_media_of_game(media_library *library, const node_dump *game) {
    bool with_companions = !media_sources_of(library)->withhold_companions;
    name_table images = list_tile_images(game);
    for (size_t i = 0; i < game->nodes.count; i++) {
        const skink_node *node = &game->nodes.items[i];
        if (node->palette) {
            name_table_add(&images, node->palette);
        }
        if (node->mesh) {
            media_want_model(library, node->mesh);
        }
    }
    for (size_t i = 0; i < images.names.count; i++) {
        media_want_texture(library, images.names.items[i], with_companions);
    }
    name_table_free(&images);
}

static void want_own_art(media_library *library) {
    const media_folder *folder = NULL;
    for (size_t i = 0; (folder = media_fallback_files(library, i)); i++) {
        for (size_t j = 0; j < folder->files.count; j++) {
            media_want_texture(library, folder->files.items[j].name, true);
        }
    }
}

// A large pack that is in use is bound to have names that are a few slips from others.
static void note_misnamed_file(const media_library *library, bool is_used, media_use *use) {
    const name_table *own_art = &media_use_so_far(library)->sought;
    near_miss meant = survey_folder(media_pack_files(library), &use->sought, own_art).meant;
    if (*meant.hint && (!is_used || meant.edits <= 1)) {
        name_table_add(&use->pack_hints, meant.hint);
    }
}

void note_own_dressing(const fixture *source, media_library *library, media_use *use) {
    const media_sources *own = &source->own;
    if (!own->pack && !own->texture_map) {
        return;
    }
    bool is_used = own->pack && has_name(&use->sources, own->pack);
    want_own_art(library);
    if (own->pack && own->pack == source->media.pack && !source->media.texture_map &&
        !(is_used && source->uses_built_in_art)) {
        note_misnamed_file(library, is_used, use);
    }
    const char *const sources[] = {own->pack, own->texture_map};
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        if (sources[i] && has_name(&media_use_so_far(library)->sources, sources[i])) {
            name_table_add(&use->sources, sources[i]);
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
            survey found = survey_folder(&folder, &use->sought, &use->sought);
            bool is_slip = folder.files.count == 0 || (!found.wanted && *found.meant.hint);
            ok = !is_slip || refuse_folder(path, false, own, &found, why);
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
