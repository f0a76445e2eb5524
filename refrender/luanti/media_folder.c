#include "luanti/media_folder.h"

#include "luanti/minecraft_overlays.h"
#include "luanti/mod_order.h"
#include "support/files.h"
#include "support/name_table.h"
#include "support/sorted.h"
#include "support/text.h"
#include "support/zip_folder.h"

#include <ctype.h>
#include <errno.h>
#include <search.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define NO_MOD SIZE_MAX
#define ASSETS "/assets/"

typedef struct folder_identity {
    dev_t device;
    ino_t inode;
} folder_identity;

// A folder to enter, with what the folders above hand down to it.
typedef struct place {
    const char *path;
    bool in_minecraft_pack;
    media_role role;
    size_t mod;
    size_t folder_rank;
} place;

typedef struct place_queue {
    LIST(place) places;
    size_t next;
} place_queue;

typedef struct walk {
    media_folder *folder;
    size_t root_length;
    void *entered; // a tsearch tree of folder_identity
    // Real folders go first, then links, then ignored folders. So a folder that can be reached in
    // several ways is entered by the one that counts.
    place_queue real, linked, ignored;
    const char *game; // NULL if there is none
    LIST(const char *) mods;
    LIST(size_t) mod_of_file;
} walk;

static bool holds_file(const char *folder, const char *name) {
    char *path = format_text("%s/%s", folder, name);
    bool found = is_file(path);
    free(path);
    return found;
}

// Cuts an absolute path down to its parent's, which for the root is "". False if there is none.
static bool go_up(char *path) {
    char *slash = path ? strrchr(path, '/') : NULL;
    if (slash) {
        *slash = '\0';
    }
    return slash != NULL;
}

char *minecraft_pack_above(const char *folder) {
    char *path = resolve_path(folder);
    while (go_up(path)) {
        if (holds_file(path, MINECRAFT_MARKER)) {
            return path;
        }
    }
    free(path);
    return NULL;
}

char *minecraft_marker_over(const char *folder) {
    char *marker = format_text("%s/" MINECRAFT_MARKER, folder);
    if (is_file(marker)) {
        return marker;
    }
    free(marker);
    char *above = minecraft_pack_above(folder);
    marker = above ? format_text("%s/" MINECRAFT_MARKER, above) : NULL;
    free(above);
    return marker;
}

static int by_identity(const void *a, const void *b) {
    return memcmp(a, b, sizeof(folder_identity));
}

static bool enter_once(walk *state, const char *path) {
    struct stat about;
    if (stat(path, &about) != 0) {
        return true; // reading it will say what is wrong
    }
    folder_identity *identity = arena_allocate(&state->folder->text, 1, sizeof *identity);
    identity->device = about.st_dev;
    identity->inode = about.st_ino;
    return *(void **)or_exit(tsearch(identity, &state->entered, by_identity)) == identity;
}

// A link to a folder above the root is a loop too, and one that would take in its neighbours.
static void bar_ancestors(walk *state, const char *root) {
    char *path = realpath(root, NULL);
    bool is_top = path && strcmp(path, "/") == 0;
    while (!is_top && go_up(path)) {
        enter_once(state, *path ? path : "/");
    }
    free(path);
}

static char *with_lower_case_extension(const char *name) {
    char *copy = format_text("%s", name);
    for (char *c = strrchr(copy, '.'); c && *c; c++) {
        *c = (char)tolower((unsigned char)*c);
    }
    return copy;
}

static void add_file(walk *state, const char *path, const place *here, bool is_broken) {
    const char *name = arena_adopt(&state->folder->text, with_lower_case_extension(basename(path)));
    LIST_APPEND(&state->folder->files,
                (media_file){path, path + state->root_length + 1, name, here->in_minecraft_pack,
                             here->role, .folder_rank = here->folder_rank, .is_broken = is_broken});
    LIST_APPEND(&state->mod_of_file, here->mod);
}

// Higher for the one of a mod's folders that the server reads first, and 0 if it reads none.
static size_t rank_of_folder(const char *name) {
    static const char *const folders[] = {"models", "media", "sounds", "textures"};
    size_t rank = COUNT_OF(folders);
    while (rank > 0 && strcmp(name, folders[rank - 1]) != 0) {
        rank--;
    }
    return rank;
}

static place place_within(const walk *state, const place *outer, const char *path) {
    const char *name = basename(path);
    place inner = *outer;
    inner.path = path;
    if (*name == '_') {
        inner.role = MEDIA_IGNORED;
    } else if (inner.role == MEDIA_LOOSE && strcmp(name, "textures") == 0 &&
               holds_file(outer->path, "game.conf")) {
        inner.role = MEDIA_OF_GAME;
    } else if (inner.mod != NO_MOD && state->mods.items[inner.mod] == outer->path) {
        inner.folder_rank = rank_of_folder(name);
        inner.role = inner.folder_rank > 0 ? MEDIA_OF_MOD : MEDIA_LOOSE;
    }
    return inner;
}

static bool visit(walk *state, const char *path, const place *here, failure *why) {
    struct stat about;
    bool is_link = lstat(path, &about) == 0 && S_ISLNK(about.st_mode);
    int cause = stat(path, &about) == 0 ? 0 : errno;
    about.st_mode = cause == 0 ? about.st_mode : type_in_zip(path);
    bool is_broken = about.st_mode == 0;
    if (is_broken && !is_broken_link(path)) {
        return FAIL(why, "%s: %s", path, strerror(cause));
    }
    if (is_broken || S_ISREG(about.st_mode)) {
        add_file(state, path, here, is_broken);
    } else if (S_ISDIR(about.st_mode)) {
        place inner = place_within(state, here, path);
        place_queue *queue = is_link ? &state->linked : &state->real;
        queue = inner.role == MEDIA_IGNORED ? &state->ignored : queue;
        LIST_APPEND(&queue->places, inner);
    }
    return true;
}

static bool enter_folder(walk *state, place here, failure *why) {
    arena names = {0};
    if (!list_folder(here.path, &names, why)) {
        return false;
    }
    here.in_minecraft_pack |= holds_file(here.path, MINECRAFT_MARKER);
    if (here.role == MEDIA_LOOSE && here.mod == NO_MOD && holds_file(here.path, "init.lua")) {
        here.mod = state->mods.count;
        LIST_APPEND(&state->mods, here.path);
    }
    if (!state->game && holds_file(here.path, "game.conf")) {
        state->game = here.path;
    }
    bool ok = true;
    for (size_t i = 0; ok && i < names.count; i++) {
        char *path = format_text("%s/%s", here.path, (const char *)names.items[i]);
        ok = visit(state, arena_adopt(&state->folder->text, path), &here, why);
    }
    arena_free(&names);
    return ok;
}

static const place *next_place(walk *state) {
    place_queue *queues[] = {&state->real, &state->linked, &state->ignored};
    for (size_t i = 0; i < COUNT_OF(queues); i++) {
        if (queues[i]->next < queues[i]->places.count) {
            return &queues[i]->places.items[queues[i]->next++];
        }
    }
    return NULL;
}

static void rank_files_by_mod(const walk *state) {
    size_t *ranks = rank_mods(state->game, state->mods.items, state->mods.count);
    const char **names = allocate(state->mods.count, sizeof *names);
    for (size_t i = 0; i < state->mods.count; i++) {
        names[i] = name_of_mod(state->mods.items[i], &state->folder->text);
    }
    for (size_t i = 0; i < state->mod_of_file.count; i++) {
        size_t mod = state->mod_of_file.items[i];
        state->folder->files.items[i].mod_rank = mod == NO_MOD ? 0 : ranks[mod];
        state->folder->files.items[i].mod_name = mod == NO_MOD ? NULL : names[mod];
    }
    free(names);
    free(ranks);
}

static void leave_to_arena(void *identity) {
    (void)identity;
}

static bool walk_from(const char *root, media_folder *folder, failure *why) {
    walk state = {folder, strlen(root)};
    char *pack = minecraft_pack_above(root);
    LIST_APPEND(&state.real.places, (place){root, pack != NULL, MEDIA_LOOSE, NO_MOD});
    free(pack);
    bar_ancestors(&state, root);
    bool ok = true;
    for (const place *here; ok && (here = next_place(&state));) {
        ok = !enter_once(&state, here->path) || enter_folder(&state, *here, why);
    }
    rank_files_by_mod(&state);
    tdestroy(state.entered, leave_to_arena);
    free(state.real.places.items);
    free(state.linked.places.items);
    free(state.ignored.places.items);
    free(state.mods.items);
    free(state.mod_of_file.items);
    return ok;
}

static size_t depth_of(const char *path) {
    size_t depth = 0;
    for (; *path; path++) {
        depth += *path == '/';
    }
    return depth;
}

static const char *from_assets(const media_file *file) {
    const char *last = NULL;
    for (const char *at = file->path; file->in_minecraft_pack && (at = strstr(at, ASSETS)); at++) {
        last = at;
    }
    return last;
}

const char *resource_path(const media_file *file) {
    const char *assets = from_assets(file);
    return assets && assets + 1 > file->relative_path ? assets + 1 : file->relative_path;
}

bool is_of_other_namespace(const media_file *file) {
    const char *assets = from_assets(file);
    return assets && !starts_with(assets, ASSETS "minecraft/");
}

static int by_name_then_precedence(const void *first, const void *second) {
    const media_file *a = first;
    const media_file *b = second;
    int order = strcmp(a->name, b->name);
    if (order != 0) {
        return order;
    }
    if (a->role != b->role) {
        return a->role > b->role ? -1 : 1;
    }
    if (a->mod_rank != b->mod_rank) {
        return a->mod_rank > b->mod_rank ? -1 : 1;
    }
    if (a->folder_rank != b->folder_rank) {
        return a->folder_rank > b->folder_rank ? -1 : 1;
    }
    if (is_of_other_namespace(a) != is_of_other_namespace(b)) {
        return is_of_other_namespace(a) ? 1 : -1;
    }
    if (a->overlay != b->overlay) {
        return a->overlay > b->overlay ? -1 : 1;
    }
    size_t depth_a = depth_of(a->relative_path);
    size_t depth_b = depth_of(b->relative_path);
    if (depth_a != depth_b) {
        return depth_a < depth_b ? -1 : 1;
    }
    return strcmp(a->relative_path, b->relative_path);
}

// Whether a folder on the way to the file is among `marked`, each of which ends with a slash.
static bool is_under_any(const char *path, const name_table *marked) {
    char *folder = format_text("%s", path);
    size_t unused = 0;
    bool found = name_table_find(marked, "", &unused);
    for (char *slash; !found && (slash = strrchr(folder, '/')); *slash = '\0') {
        slash[1] = '\0';
        found = name_table_find(marked, folder, &unused);
    }
    free(folder);
    return found;
}

void media_folder_of_names(const char *root, const char *const *paths, size_t count,
                           media_folder *folder) {
    *folder = (media_folder){0};
    name_table marked = {0};
    for (size_t i = 0; i < count; i++) {
        const char *name = basename(paths[i]);
        if (strcmp(name, MINECRAFT_MARKER) == 0) {
            name_table_add(
                &marked,
                arena_adopt(&folder->text, format_text("%.*s", (int)(name - paths[i]), paths[i])));
        }
    }
    for (size_t i = 0; i < count; i++) {
        const char *path = arena_adopt(&folder->text, format_text("%s/%s", root, paths[i]));
        const char *name = arena_adopt(&folder->text, with_lower_case_extension(basename(path)));
        const char *hidden = strstr(path + strlen(root), "/_");
        LIST_APPEND(&folder->files,
                    (media_file){path, path + strlen(root) + 1, name,
                                 is_under_any(paths[i], &marked),
                                 hidden && strchr(hidden + 1, '/') ? MEDIA_IGNORED : MEDIA_LOOSE});
    }
    name_table_free(&marked);
    LIST_SORT(&folder->files, by_name_then_precedence);
}

bool media_folder_open(const char *path, media_folder *folder, failure *why) {
    *folder = (media_folder){0};
    char *root = is_file(path) ? top_of_zip(path, why) : format_text("%s", path);
    if (!root) {
        return false;
    }
    folder->root = arena_adopt(&folder->text, root);
    for (size_t length = strlen(root); length > 1 && root[length - 1] == '/'; length--) {
        root[length - 1] = '\0';
    }
    if (!walk_from(root, folder, why) || !mark_overlays(folder, why)) {
        media_folder_close(folder);
        return false;
    }
    LIST_SORT(&folder->files, by_name_then_precedence);
    return true;
}

void media_folder_close(media_folder *folder) {
    free(folder->files.items);
    arena_free(&folder->text);
    *folder = (media_folder){0};
}

bool may_be_lost_folder(const media_file *file) {
    return file->is_broken && file->role != MEDIA_IGNORED && *file->name != '_' &&
           !strchr(file->name, '.');
}

static bool is_usable_as(const media_file *file, const char *name) {
    return file->role != MEDIA_IGNORED && strcmp(file->name, name) == 0;
}

const media_file *media_folder_find(const media_folder *folder, const char *name) {
    char *key = with_lower_case_extension(name);
    const media_file *files = folder->files.items;
    size_t low = 0;
    for (size_t high = folder->files.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (strcmp(files[middle].name, key) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    bool found = low < folder->files.count && is_usable_as(&files[low], key);
    free(key);
    return found ? &files[low] : NULL;
}

const media_file *media_folder_next(const media_folder *folder, const media_file *file) {
    const media_file *next = file + 1;
    return next < folder->files.items + folder->files.count && is_usable_as(next, file->name)
               ? next
               : NULL;
}
