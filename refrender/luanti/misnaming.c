#include "luanti/misnaming.h"

#include "formats/image_name.h"
#include "luanti/pack_path.h"
#include "luanti/pack_usage.h"
#include "luanti/spelling.h"
#include "support/files.h"

#include <stdlib.h>
#include <string.h>

// An image that is sought, and that a folder lacks.
typedef struct gap {
    const char *path;                // of its albedo, as the folder is asked for it
    const texture_map_row *idle_row; // that leads to no file at all; may be NULL
    spelling stem;
} gap;

typedef struct folder_search {
    const name_search *whole;
    const media_folder *folder;
    const char *name;
    LIST(gap) gaps[SKINK_IMAGE_KIND_COUNT];
} folder_search;

static bool is_albedo_name(const char *name) {
    size_t stem = 0;
    return is_image_name(name) && skink_kind_of_file(name, &stem) == SKINK_IMAGE_ALBEDO;
}

static bool is_sought(const name_table *sought, const char *albedo, skink_image_kind kind) {
    char *name = image_name_of(albedo, kind);
    bool is = is_albedo_name(albedo) && has_name(sought, name);
    free(name);
    return is;
}

static bool has_maps(const media_folder *folder, const char *path) {
    return media_find_in_pack(folder, path, SKINK_IMAGE_NORMAL) ||
           media_find_in_pack(folder, path, SKINK_IMAGE_SPECULAR);
}

static bool has_texture(const media_folder *folder, const char *path) {
    return media_find_in_pack(folder, path, SKINK_IMAGE_ALBEDO) || has_maps(folder, path);
}

// Takes over both texts.
static void report(misnamings *found, const char *place, char *message, char *proper_name) {
    arena_adopt(&found->text, message);
    arena_adopt(&found->text, proper_name);
    if (name_table_add(&found->places, place) == found->messages.count) {
        LIST_APPEND(&found->messages, message);
        LIST_APPEND(&found->proper_names, proper_name);
    }
}

// Takes over `cause`.
static void report_row(const name_search *search, const texture_map_row *row, char *cause,
                       misnamings *found) {
    char *place = format_text("%s:%zu", search->sources->texture_map, row->line);
    report(found, place, format_text("%s: the row goes unused: %s", place, cause), NULL);
    free(place);
    free(cause);
}

static bool is_in_pack(const folder_search *in) {
    return in->folder == in->whole->pack;
}

static bool is_named_by_row(const texture_map *map, const char *name) {
    bool is = false;
    for (size_t i = 0; !is && i < map->rows.count; i++) {
        is = strcmp(basename(map->rows.items[i].pack_path), name) == 0;
    }
    return is;
}

static bool is_drawn_or_on_node(const name_search *search, const char *name) {
    name_table images = search->nodes ? list_tile_images(search->nodes) : (name_table){0};
    bool is = has_name(&images, name) || (search->drawn && has_name(search->drawn, name));
    name_table_free(&images);
    return is;
}

// Whether anything but the file itself says that the start of its name is a texture's.
static bool names_art(const folder_search *in, const media_file *file, size_t length) {
    const name_search *search = in->whole;
    bool does = false;
    for (const char *const *extension = image_extensions; !does && *extension; extension++) {
        char *name = format_text("%.*s%s", (int)length, file->name, *extension);
        const media_file *art = media_locate(search->game, &(skink_media_key){name});
        does = (art && art != file) ||
               (is_in_pack(in) ? is_named_by_row(search->map, name)
                               : media_folder_find(search->pack, name) != NULL) ||
               is_drawn_or_on_node(search, name);
        free(name);
    }
    return does;
}

static bool has_both_albedos(const folder_search *in, const media_file *file, size_t length,
                             const gap *missed) {
    char *own = format_text("%.*s.png", (int)length, file->name);
    bool has = media_find_in_pack(in->folder, own, SKINK_IMAGE_ALBEDO) &&
               media_find_in_pack(in->folder, missed->path, SKINK_IMAGE_ALBEDO);
    free(own);
    return has;
}

static size_t stem_length(const char *image) {
    return (size_t)(strrchr(image, '.') - image);
}

static bool is_of_other_texture(const folder_search *in, const media_file *file,
                                const reading *read, const gap *missed) {
    size_t stem = read->stem.length;
    const char *meant = basename(missed->path);
    bool has_other_stem = stem != stem_length(meant) || strncmp(file->name, meant, stem) != 0;
    if (has_other_stem && (names_art(in, file, stem) || has_both_albedos(in, file, stem, missed))) {
        return true;
    }
    if (!is_albedo_name(file->name)) {
        return false;
    }
    size_t whole = stem_length(file->name);
    return whole == stem ? is_drawn_or_on_node(in->whole, file->name)
                         : has_maps(in->folder, file->name) || names_art(in, file, whole);
}

// --media may be the `textures` of one.
static bool is_in_mod_or_game(const media_file *file) {
    static const char *const markers[] = {"init.lua", "game.conf"};
    bool is = file->role != MEDIA_LOOSE;
    for (size_t i = 0; !is && i < COUNT_OF(markers); i++) {
        int folder = (int)(basename(file->path) - file->path);
        char *path = format_text("%.*s../%s", folder, file->path, markers[i]);
        is = is_file(path);
        free(path);
    }
    return is;
}

// Mods ship stone_normal.png for Luanti's old bump mapping, and old Minecraft packs have art called
// rail_normal.png. There it takes another file of the texture to show that an _n was meant.
static bool is_ending_in_doubt(const folder_search *in, const media_file *file, const gap *missed) {
    return missed->idle_row ||
           (!is_in_pack(in) && is_in_mod_or_game(file) && !has_maps(in->folder, missed->path));
}

static bool is_meant_for(const folder_search *in, const media_file *file, const reading *read,
                         const gap *missed) {
    likeness like = likeness_of(&read->stem, &missed->stem);
    // The albedos of the media are what says how a texture is spelt.
    bool may_slip = !read->is_doubtful && !in->whole->doubts_spelling &&
                    (is_in_pack(in) || read->kind != SKINK_IMAGE_ALBEDO);
    return like >= (may_slip ? ONE_SLIP : SAME_LETTERS) &&
           lies_near_pack_path(file, missed->path) &&
           !(read->is_doubtful && is_ending_in_doubt(in, file, missed)) &&
           (missed->idle_row || !is_of_other_texture(in, file, read, missed));
}

static void report_file(const folder_search *in, const media_file *file, skink_image_kind kind,
                        const gap *missed, misnamings *found) {
    const texture_map_row *row = missed->idle_row;
    if (row) {
        report_row(
            in->whole, row,
            format_text("the pack has no %s, but has %s", row->pack_path, file->relative_path),
            found);
        return;
    }
    char *proper = image_name_of(basename(missed->path), kind);
    near_miss meant;
    suggest_renaming(&meant, file->relative_path, proper);
    report(found, file->relative_path,
           format_text("%s: a file of the %s goes unused%s", in->name,
                       is_in_pack(in) ? "pack" : "media", meant.hint),
           proper);
}

static void judge_file(const folder_search *in, const media_file *file, misnamings *found) {
    readings all = readings_of(file->name);
    for (const reading *read = all.items; read < all.items + all.count; read++) {
        for (size_t i = 0; i < in->gaps[read->kind].count; i++) {
            const gap *missed = &in->gaps[read->kind].items[i];
            if (is_meant_for(in, file, read, missed)) {
                report_file(in, file, read->kind, missed, found);
                return;
            }
        }
    }
}

// Such a file is rightly named, but for another version of Minecraft, or for a mod's block of the
// same name as one of Minecraft's.
static bool is_passed_over(const media_folder *folder, const media_file *file) {
    bool is = file->overlay == OVERLAY_OF_OTHER_FORMAT;
    char *albedo = albedo_name(file->name);
    for (skink_image_kind kind = 0; is_of_other_namespace(file) && kind < SKINK_IMAGE_KIND_COUNT;
         kind++) {
        const media_file *used = media_find_in_pack(folder, albedo, kind);
        is |= used && !is_of_other_namespace(used);
    }
    free(albedo);
    return is;
}

// Frees the gaps.
static void judge_folder(folder_search *in, misnamings *found) {
    for (size_t i = 0; i < in->folder->files.count; i++) {
        const media_file *file = &in->folder->files.items[i];
        if (file->role != MEDIA_IGNORED && !file->is_broken && !is_passed_over(in->folder, file)) {
            judge_file(in, file, found);
        }
    }
    for (int kind = 0; kind < SKINK_IMAGE_KIND_COUNT; kind++) {
        free(in->gaps[kind].items);
    }
}

static void add_gaps_of_pack(folder_search *in, const name_table *sought, const char *texture) {
    const texture_map_row *row = texture_map_find(in->whole->map, texture);
    const char *path = row ? row->pack_path : texture;
    const media_file *albedo = media_find_in_pack(in->folder, path, SKINK_IMAGE_ALBEDO);
    path = albedo && albedo->in_minecraft_pack ? resource_path(albedo) : path; // maps lie beside it
    gap missed = {path, row && !has_texture(in->folder, path) ? row : NULL,
                  spelling_of_image(path)};
    for (skink_image_kind kind = 0; kind < SKINK_IMAGE_KIND_COUNT; kind++) {
        if (is_sought(sought, texture, kind) && !media_find_in_pack(in->folder, path, kind)) {
            LIST_APPEND(&in->gaps[kind], missed);
        }
    }
}

void find_misnamed_in_pack(const name_search *search, const name_table *sought, misnamings *found) {
    folder_search in = {search, search->pack, search->sources->pack};
    for (size_t i = 0; search->pack->files.count > 0 && i < sought->names.count; i++) {
        if (is_albedo_name(sought->names.items[i])) {
            add_gaps_of_pack(&in, sought, sought->names.items[i]);
        }
    }
    judge_folder(&in, found);
}

// An albedo that all the media lacks is a placeholder, which has its own message.
static bool is_gap_of_media(const folder_search *in, const char *texture, skink_image_kind kind) {
    if (kind != SKINK_IMAGE_ALBEDO) {
        return !media_find_in_pack(in->folder, texture, kind);
    }
    return !media_folder_find(in->folder, texture) &&
           media_locate(in->whole->game, &(skink_media_key){texture});
}

static void find_misnamed_in_media(const name_search *search, const media_folder *folder,
                                   const char *name, misnamings *found) {
    folder_search in = {search, folder, name};
    for (size_t i = 0; i < search->drawn->names.count; i++) {
        const char *texture = search->drawn->names.items[i];
        for (skink_image_kind kind = 0; kind < SKINK_IMAGE_KIND_COUNT; kind++) {
            if (is_sought(search->drawn, texture, kind) && is_gap_of_media(&in, texture, kind)) {
                LIST_APPEND(&in.gaps[kind], (gap){texture, NULL, spelling_of_image(texture)});
            }
        }
    }
    judge_folder(&in, found);
}

static void judge_row(const name_search *search, const texture_map_row *row, const gap *missed,
                      size_t count, misnamings *found) {
    bool is_swapped = !has_texture(search->pack, row->pack_path);
    if (is_swapped && !has_texture(search->pack, row->game_texture)) {
        return;
    }
    const char *given = is_swapped ? row->pack_path : row->game_texture;
    spelling stem = spelling_of_image(given);
    for (size_t i = 0; i < count; i++) {
        if (likeness_of(&stem, &missed[i].stem) != UNLIKE &&
            !is_drawn_or_on_node(search, row->game_texture)) {
            near_miss meant;
            suggest_renaming(&meant, row->game_texture, missed[i].path);
            report_row(search, row,
                       format_text("the game has no %s%s", row->game_texture,
                                   is_swapped ? "; are its columns swapped?" : meant.hint),
                       found);
        }
    }
}

void find_misnamed_rows(const name_search *search, const name_table *sought, misnamings *found) {
    LIST(gap) rowless = {0};
    for (size_t i = 0; search->map->rows.count > 0 && i < sought->names.count; i++) {
        const char *texture = sought->names.items[i];
        if (is_albedo_name(texture) && !texture_map_find(search->map, texture)) {
            LIST_APPEND(&rowless, (gap){texture, NULL, spelling_of_image(texture)});
        }
    }
    for (size_t i = 0; i < search->map->rows.count; i++) {
        const texture_map_row *row = &search->map->rows.items[i];
        if (is_albedo_name(row->game_texture) &&
            !media_locate(search->game, &(skink_media_key){row->game_texture})) {
            judge_row(search, row, rowless.items, rowless.count, found);
        }
    }
    free(rowless.items);
}

name_search search_of(const media_library *library, const node_dump *nodes) {
    return (name_search){library, media_pack_files(library), media_texture_map(library),
                         media_sources_of(library), nodes};
}

void list_slips(const media_library *library, const node_dump *nodes, name_table *messages) {
    const media_use *use = media_use_so_far(library);
    name_search search = search_of(library, nodes);
    search.drawn = &use->sought;
    misnamings found = {0};
    find_misnamed_in_pack(&search, search.drawn, &found);
    find_misnamed_rows(&search, search.drawn, &found);
    const media_folder *folder = NULL;
    for (size_t i = 0; (folder = media_game_files(library, i)); i++) {
        find_misnamed_in_media(&search, folder, search.sources->folders[i], &found);
    }
    for (size_t i = 0; (folder = media_fallback_files(library, i)); i++) {
        find_misnamed_in_media(&search, folder, search.sources->fallback_folders[i], &found);
    }
    for (size_t i = 0; i < found.messages.count; i++) {
        name_table_add(messages, found.messages.items[i]);
    }
    for (size_t i = 0; i < use->slips.names.count; i++) {
        name_table_add(messages, use->slips.names.items[i]);
    }
    misnamings_free(&found);
}

bool check_names_beside(const char *path, const char *albedo, failure *why) {
    arena names = {0};
    char *where = folder_of_file(path);
    list_folder(where, &names, &(failure){0});
    media_folder folder;
    media_folder_of_names(where, (const char *const *)names.items, names.count, &folder);
    name_table sought = {0};
    seek_texture(albedo, &sought);
    misnamings found = {0};
    media_library *no_game = media_open(&(media_sources){0}, why);
    if (no_game) {
        name_search search = search_of(no_game, NULL);
        search.drawn = &sought;
        find_misnamed_in_media(&search, &folder, where, &found);
    }
    bool ok = no_game && check_none_misnamed(&found, why);
    media_close(no_game);
    misnamings_free(&found);
    name_table_free(&sought);
    media_folder_close(&folder);
    free(where);
    arena_free(&names);
    return ok;
}

void seek_texture(const char *albedo, name_table *sought) {
    for (skink_image_kind kind = 0; is_albedo_name(albedo) && kind < SKINK_IMAGE_KIND_COUNT;
         kind++) {
        char *name = image_name_of(albedo, kind);
        name_table_add(sought, name);
        free(name);
    }
}

// A game and a pack each have a screenshot of their own.
void seek_game_textures(const media_library *library, name_table *sought) {
    const media_folder *game = NULL;
    for (size_t folder = 0; (game = media_game_files(library, folder)); folder++) {
        for (size_t i = 0; i < game->files.count; i++) {
            const media_file *file = &game->files.items[i];
            if (file->role != MEDIA_IGNORED && strcmp(file->name, "screenshot.png") != 0) {
                seek_texture(file->name, sought);
            }
        }
    }
}

bool check_none_misnamed(const misnamings *found, failure *why) {
    return found->messages.count == 0 || FAIL(why, "%s", found->messages.items[0]);
}

void misnamings_free(misnamings *found) {
    name_table_free(&found->places);
    free(found->messages.items);
    free(found->proper_names.items);
    arena_free(&found->text);
}
