#include "luanti/media.h"

#include "formats/image_file.h"
#include "luanti/media_folder.h"
#include "luanti/minecraft_animation.h"
#include "luanti/minecraft_tint.h"
#include "luanti/pack_path.h"
#include "support/files.h"

#include <skink/relief.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef LIST(media_folder) folder_list;

struct media_library {
    folder_list game;
    folder_list fallback;
    media_folder pack;
    texture_map map;
    skink_media *store;
    media_log files_read;
    media_sources sources; // with its own copies of the two lists
    media_use use;
    bool is_idle; // what is read counts as no use
    name_table broken_links;
};

// The file for an albedo's name or path: under that name, or with any image's extension.
static const media_file *find_image(const media_folder *folder, const char *albedo,
                                    skink_image_kind kind, bool any_extension) {
    if (kind == SKINK_IMAGE_ALBEDO) {
        const media_file *exact = find_pack_path(folder, albedo);
        if (exact || !any_extension) {
            return exact;
        }
    }
    const char *suffix = kind == SKINK_IMAGE_ALBEDO ? "" : skink_companion_suffix(kind);
    int stem = (int)(strrchr(albedo, '.') - albedo);
    const media_file *found = NULL;
    for (const char *const *extension = image_extensions; *extension && !found; extension++) {
        char *path =
            format_text("%.*s%.*s%s", stem, albedo, (int)strcspn(suffix, "."), suffix, *extension);
        found = find_pack_path(folder, path);
        free(path);
    }
    return found;
}

static const media_file *find_in_list(const folder_list *folders, const char *name,
                                      skink_image_kind kind) {
    const media_file *found = NULL;
    for (size_t i = folders->count; i > 0 && !found; i--) {
        found = find_image(&folders->items[i - 1], name, kind, false);
    }
    return found;
}

// The file that the others of its texture lie beside: the albedo, unless that is a mod's namesake
// of a texture for which the pack has maps alone.
static const media_file *find_leading_file(const media_folder *pack, const char *path) {
    const media_file *albedo = find_image(pack, path, SKINK_IMAGE_ALBEDO, true);
    for (skink_image_kind kind = SKINK_IMAGE_NORMAL;
         albedo && is_of_other_namespace(albedo) && kind < SKINK_IMAGE_KIND_COUNT; kind++) {
        const media_file *map = find_image(pack, path, kind, true);
        if (map && !is_of_other_namespace(map)) {
            return map;
        }
    }
    return albedo;
}

const media_file *media_find_in_pack(const media_folder *pack, const char *path,
                                     skink_image_kind kind) {
    const media_file *leader = find_leading_file(pack, path);
    if (!leader || !leader->in_minecraft_pack) {
        return kind == SKINK_IMAGE_ALBEDO ? leader : find_image(pack, path, kind, true);
    }
    const char *resource = resource_path(leader);
    char *beside =
        format_text("%.*s%s", (int)(basename(resource) - resource), resource, basename(path));
    const media_file *found = find_image(pack, beside, kind, true);
    free(beside);
    return found;
}

static const media_file *find_in_pack(const media_library *library, const char *name,
                                      skink_image_kind kind) {
    const texture_map_row *row = texture_map_find(&library->map, name);
    return media_find_in_pack(&library->pack, row ? row->pack_path : name, kind);
}

static const media_file *find_in_game(const media_library *library, const char *name,
                                      skink_image_kind kind) {
    const media_file *found = find_in_list(&library->game, name, kind);
    if (found) {
        return found;
    }
    bool on_other_albedo =
        kind != SKINK_IMAGE_ALBEDO && (find_in_list(&library->game, name, SKINK_IMAGE_ALBEDO) ||
                                       find_in_pack(library, name, SKINK_IMAGE_ALBEDO));
    return on_other_albedo ? NULL : find_in_list(&library->fallback, name, kind);
}

const media_file *media_locate(const media_library *library, const skink_media_key *key) {
    if (!is_image_name(key->name) || strchr(key->name, '/')) {
        return NULL;
    }
    return key->source == SKINK_MEDIA_PACK ? find_in_pack(library, key->name, key->kind)
                                           : find_in_game(library, key->name, key->kind);
}

static bool is_green_down(const media_library *library, const skink_media_key *key,
                          const media_file *file) {
    if (key->kind != SKINK_IMAGE_NORMAL) {
        return false;
    }
    if (key->source == SKINK_MEDIA_PACK && library->sources.pack_normal_y != NORMAL_Y_AUTO) {
        return library->sources.pack_normal_y == NORMAL_Y_DOWN;
    }
    return file->in_minecraft_pack;
}

void media_warn_of_contradiction(const char *path, const skink_media_file *normal) {
    double agreement = skink_relief_agreement_of(&normal->image).green;
    if ((normal->green_down ? -agreement : agreement) < SKINK_RELIEF_CONTRADICTED) {
        say("warning: %s: its green is read as pointing %s, but its heights say %s", path,
            normal->green_down ? "down" : "up", normal->green_down ? "up" : "down");
    }
}

bool media_read_image(const media_library *library, const skink_media_key *key,
                      const media_file *from, skink_media_file *file, failure *why) {
    *file = (skink_media_file){.green_down = is_green_down(library, key, from)};
    image_meaning meaning = key->kind == SKINK_IMAGE_ALBEDO ? IMAGE_AS_COLOUR : IMAGE_AS_DATA;
    if (!image_read_file(from->path, meaning, &file->image, why)) {
        return false;
    }
    if (key->kind == SKINK_IMAGE_NORMAL) {
        media_warn_of_contradiction(from->path, file);
    }
    return true;
}

// Luanti would squash a whole strip onto a tile that it does not animate.
static bool show_as_minecraft(const media_library *library, const skink_media_key *key,
                              const media_file *from, skink_image *image, failure *why) {
    bool has_row = texture_map_find(&library->map, key->name) != NULL;
    if (key->source != SKINK_MEDIA_PACK || !(has_row || from->in_minecraft_pack)) {
        return true;
    }
    bool may_tint = key->kind == SKINK_IMAGE_ALBEDO && is_tinted_by_minecraft(from->name);
    const media_file *art_file = may_tint || image->width != image->height
                                     ? find_in_game(library, key->name, SKINK_IMAGE_ALBEDO)
                                     : NULL;
    skink_image art = {0};
    bool ok =
        (!art_file || image_read_file(art_file->path, IMAGE_AS_DATA, &art, why)) &&
        play_as_minecraft(&library->pack, from, art_file && art.width == art.height, image, why) &&
        (!may_tint || !art_file || is_grey(&art) ||
         tint_as_minecraft(&library->pack, from->name, image, why));
    skink_image_free(NULL, &art);
    return ok;
}

static bool holds(const media_folder *folder, const media_file *file) {
    return (uintptr_t)file - (uintptr_t)folder->files.items < folder->files.count * sizeof *file;
}

static void note_use_of(media_library *library, const media_file *file) {
    if (file && file->is_broken) {
        name_table_add(&library->broken_links, file->path);
    }
    if (library->is_idle) {
        return;
    }
    for (size_t i = 0; i < library->game.count; i++) {
        if (holds(&library->game.items[i], file)) {
            name_table_add(&library->use.sources, library->sources.folders[i]);
        }
    }
    for (size_t i = 0; i < library->fallback.count; i++) {
        if (holds(&library->fallback.items[i], file)) {
            name_table_add(&library->use.sources, library->sources.fallback_folders[i]);
        }
    }
    if (holds(&library->pack, file)) {
        name_table_add(&library->use.sources, library->sources.pack);
    }
}

// The game's image counts as used under a pack's too, which is fitted to it.
static void note_search(media_library *library, const skink_media_key *key) {
    char *name = image_name_of(key->name, key->kind);
    name_table_add(&library->use.sought, name);
    free(name);
    const media_file *found = media_locate(library, key);
    note_use_of(library, found);
    if (found && key->source == SKINK_MEDIA_PACK) {
        note_use_of(library, find_in_game(library, key->name, SKINK_IMAGE_ALBEDO));
        if (!library->is_idle && texture_map_find(&library->map, key->name)) {
            name_table_add(&library->use.sources, library->sources.texture_map);
        }
    }
}

void media_want_texture(media_library *library, const char *name, bool with_companions) {
    skink_image_kind end = with_companions ? SKINK_IMAGE_KIND_COUNT : SKINK_IMAGE_ALBEDO + 1;
    for (skink_image_kind kind = SKINK_IMAGE_ALBEDO; is_image_name(name) && kind < end; kind++) {
        note_search(library, &(skink_media_key){name, kind, SKINK_MEDIA_GAME});
        note_search(library, &(skink_media_key){name, kind, SKINK_MEDIA_PACK});
    }
}

static bool is_own_art(const media_library *library, const char *name) {
    return !find_in_list(&library->game, name, SKINK_IMAGE_ALBEDO);
}

static bool stands_in(const media_library *library, const skink_media_key *key) {
    return key->kind == SKINK_IMAGE_ALBEDO && is_own_art(library, key->name) &&
           !find_in_pack(library, key->name, key->kind);
}

static skink_status load(void *user, const skink_host *host, const skink_media_key *key,
                         skink_media_file *file, skink_error *error) {
    media_library *library = user;
    note_search(library, key);
    const media_file *found = media_locate(library, key);
    if (!found || found->is_broken) {
        bool is_blank = key->source == SKINK_MEDIA_GAME && key->kind == SKINK_IMAGE_ALBEDO &&
                        strcmp(key->name, ENGINE_BLANK) == 0;
        return is_blank ? skink_image_create(host, 1, 1, &file->image, error) : SKINK_ERROR_MISSING;
    }
    failure why;
    if (!media_read_image(library, key, found, file, &why) ||
        !show_as_minecraft(library, key, found, &file->image, &why)) {
        skink_image_free(host, &file->image);
        snprintf(error->message, sizeof error->message, "%.*s", SKINK_MESSAGE_BYTES - 1,
                 why.message);
        return SKINK_ERROR_INPUT;
    }
    media_log_add(&library->files_read, key, found, file, stands_in(library, key));
    return SKINK_OK;
}

static bool open_folders(const char *const *paths, size_t count, folder_list *folders,
                         failure *why) {
    for (size_t i = 0; i < count; i++) {
        media_folder folder;
        if (!media_folder_open(paths[i], &folder, why)) {
            return false;
        }
        LIST_APPEND(folders, folder);
    }
    return true;
}

static void close_folders(folder_list *folders) {
    for (size_t i = 0; i < folders->count; i++) {
        media_folder_close(&folders->items[i]);
    }
    free(folders->items);
}

static void warn_of_unmatched_rows(const media_library *library, const media_sources *sources) {
    if (sources->texture_map && library->map.rows.count == 0) {
        say("warning: %s has no rows", sources->texture_map);
    }
    const texture_map_row *first = NULL;
    size_t count = 0;
    for (size_t i = 0; i < library->map.rows.count; i++) {
        const texture_map_row *row = &library->map.rows.items[i];
        bool matched = false;
        for (int kind = 0; kind < SKINK_IMAGE_KIND_COUNT && !matched; kind++) {
            matched = find_image(&library->pack, row->pack_path, (skink_image_kind)kind, true);
        }
        count += !matched;
        if (!matched && (!first || row->line < first->line)) {
            first = row;
        }
    }
    if (first) {
        say("warning: %s:%zu: %s has no %s (rows that match nothing: %zu of %zu)",
            sources->texture_map, first->line, sources->pack, first->pack_path, count,
            library->map.rows.count);
    }
}

// Nothing else would show that the maps in one are missing.
static void note_lost_folders(media_library *library) {
    for (size_t i = 0; i < library->pack.files.count; i++) {
        if (may_be_lost_folder(&library->pack.files.items[i])) {
            name_table_add(&library->broken_links, library->pack.files.items[i].path);
        }
    }
}

static const char **copy_list(const char *const *paths, size_t count) {
    const char **copy = allocate(count, sizeof *copy);
    for (size_t i = 0; i < count; i++) {
        copy[i] = paths[i];
    }
    return copy;
}

media_library *media_open(const media_sources *sources, failure *why) {
    if (sources->texture_map && !sources->pack) {
        describe_failure(why, EXIT_BAD_INPUT, "%s: a texture map needs a pack, and none is given",
                         sources->texture_map);
        return NULL;
    }
    media_library *library = allocate(1, sizeof *library);
    library->sources = *sources;
    library->sources.folders = copy_list(sources->folders, sources->folder_count);
    library->sources.fallback_folders =
        copy_list(sources->fallback_folders, sources->fallback_count);
    skink_media_options options = {.load = load,
                                   .user = library,
                                   .texture_size = sources->texture_size,
                                   .withhold_companions = sources->withhold_companions};
    skink_error error;
    bool ok =
        open_folders(sources->folders, sources->folder_count, &library->game, why) &&
        open_folders(sources->fallback_folders, sources->fallback_count, &library->fallback, why) &&
        (!sources->pack || media_folder_open(sources->pack, &library->pack, why)) &&
        (!sources->texture_map || texture_map_read(sources->texture_map, &library->map, why)) &&
        (skink_media_create(NULL, &options, &library->store, &error) == SKINK_OK ||
         FAIL(why, "%s", error.message));
    if (!ok) {
        media_close(library);
        return NULL;
    }
    warn_of_unmatched_rows(library, sources);
    note_lost_folders(library);
    return library;
}

void media_close(media_library *library) {
    if (!library) {
        return;
    }
    skink_media_free(library->store);
    close_folders(&library->game);
    close_folders(&library->fallback);
    media_folder_close(&library->pack);
    texture_map_free(&library->map);
    media_log_free(&library->files_read);
    media_use_free(&library->use);
    name_table_free(&library->broken_links);
    free((void *)library->sources.folders);
    free((void *)library->sources.fallback_folders);
    free(library);
}

skink_media *media_store(media_library *library) {
    return library->store;
}

void media_forget_images(media_library *library) {
    for (size_t i = 0; i < library->use.sought.names.count; i++) {
        skink_media_forget(library->store, library->use.sought.names.items[i]);
    }
}

const media_folder *media_pack_files(const media_library *library) {
    return &library->pack;
}

const media_folder *media_game_files(const media_library *library, size_t index) {
    return index < library->game.count ? &library->game.items[index] : NULL;
}

const media_folder *media_fallback_files(const media_library *library, size_t index) {
    return index < library->fallback.count ? &library->fallback.items[index] : NULL;
}

static bool read_overrides_in(media_library *library, const media_folder *folder,
                              texture_overrides *overrides, failure *why) {
    for (const media_file *file = media_folder_find(folder, OVERRIDE_FILE); file;
         file = media_folder_next(folder, file)) {
        // A folder of media may itself be a game's textures folder. Mods have no overrides.
        size_t known = overrides->rules.count;
        bool counts = folder == &library->pack || file->role == MEDIA_OF_GAME ||
                      !strchr(file->relative_path, '/');
        if (counts && !texture_overrides_read(file->path, overrides, why)) {
            return false;
        }
        note_use_of(library, overrides->rules.count > known ? file : NULL);
    }
    return true;
}

bool media_read_overrides(media_library *library, texture_overrides *overrides, failure *why) {
    *overrides = (texture_overrides){0};
    bool ok = true;
    for (size_t i = 0; ok && i < library->game.count; i++) {
        ok = read_overrides_in(library, &library->game.items[i], overrides, why);
    }
    ok = ok && read_overrides_in(library, &library->pack, overrides, why);
    if (!ok) {
        texture_overrides_free(overrides);
    }
    return ok;
}

const texture_map *media_texture_map(const media_library *library) {
    return &library->map;
}

const media_file *media_find_model(const media_library *library, const char *name) {
    // In the game's folders, an albedo is simply the file of that name.
    return strchr(name, '/') ? NULL : find_in_game(library, name, SKINK_IMAGE_ALBEDO);
}

bool media_read_model(media_library *library, const media_file *file, model_use use,
                      skink_model *model, arena *memory, failure *why) {
    note_use_of(library, file);
    if (!model_read_file(file->path, use, model, memory, why)) {
        return false;
    }
    media_log_add_model(&library->files_read, file, model, is_own_art(library, file->name));
    return true;
}

const media_log *media_files_read(const media_library *library) {
    return &library->files_read;
}

void media_warn_of_stand_ins(const media_library *library) {
    name_table names = {0};
    list_stand_ins(&library->files_read, &names);
    if (library->game.count > 0 && names.names.count > 0) {
        char *list = join_names(&names);
        say("warning: the fixture's own art stands in for what the media lacks: %s", list);
        free(list);
    }
    name_table_free(&names);
}

const media_sources *media_sources_of(const media_library *library) {
    return &library->sources;
}

void list_broken_links(const media_library *library, name_table *paths) {
    for (size_t i = 0; i < library->broken_links.names.count; i++) {
        name_table_add(paths, library->broken_links.names.items[i]);
    }
}

bool check_links_lead_somewhere(const media_library *library, failure *why) {
    const name_table *links = &library->broken_links;
    return links->names.count == 0 || FAIL(why, "%s" LEADS_NOWHERE, links->names.items[0]);
}

void media_set_idle(media_library *library, bool is_idle) {
    library->is_idle = is_idle;
}

const media_use *media_use_so_far(const media_library *library) {
    return &library->use;
}

name_table *media_slips(media_library *library) {
    return &library->use.slips;
}

void media_want_model(media_library *library, const char *name) {
    note_use_of(library, media_find_model(library, name));
}

void media_use_free(media_use *use) {
    name_table_free(&use->sources);
    name_table_free(&use->sought);
    name_table_free(&use->slips);
}
