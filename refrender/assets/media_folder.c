#include "assets/media_folder.h"

#include "support/files.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <search.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

const char *const image_extensions[] = {".png", ".jpg", ".jpeg", ".tga", NULL};

typedef struct folder_identity {
    dev_t device;
    ino_t inode;
} folder_identity;

typedef struct walk {
    media_folder *folder;
    size_t root_length;
    void *entered; // a tsearch tree of folder_identity
} walk;

// What a folder hands down to all that is under it.
typedef struct place {
    bool in_minecraft_pack;
    size_t rank;
} place;

static bool holds_file(const char *folder, const char *name) {
    char *path = format_text("%s/%s", folder, name);
    bool found = is_file(path);
    free(path);
    return found;
}

static bool is_under_minecraft_pack(const char *folder) {
    char *path = realpath(folder, NULL);
    bool found = false;
    for (char *slash; path && !found && (slash = strrchr(path, '/'));) {
        *slash = '\0';
        found = holds_file(path, "pack.mcmeta");
    }
    free(path);
    return found;
}

static int by_identity(const void *a, const void *b) {
    return memcmp(a, b, sizeof(folder_identity));
}

static bool enter_once(walk *state, const struct stat *about) {
    folder_identity *identity = allocate(1, sizeof *identity);
    identity->device = about->st_dev;
    identity->inode = about->st_ino;
    bool is_new = *(void **)or_exit(tsearch(identity, &state->entered, by_identity)) == identity;
    if (!is_new) {
        free(identity);
    }
    return is_new;
}

static char *with_lower_case_extension(const char *name) {
    char *copy = format_text("%s", name);
    for (char *c = strrchr(copy, '.'); c && *c; c++) {
        *c = (char)tolower((unsigned char)*c);
    }
    return copy;
}

static void add_file(walk *state, const char *path, place here) {
    arena *text = &state->folder->text;
    const char *kept = arena_adopt(text, format_text("%s", path));
    const char *name = arena_adopt(text, with_lower_case_extension(basename(path)));
    LIST_APPEND(&state->folder->files, (media_file){kept, kept + state->root_length + 1, name,
                                                    here.in_minecraft_pack, here.rank});
}

static int is_visible(const struct dirent *item) {
    return item->d_name[0] != '.';
}

static bool walk_folder(walk *state, const char *path, place here, failure *why);

static bool visit(walk *state, const char *path, place here, failure *why) {
    struct stat about;
    if (stat(path, &about) != 0) { // a link that leads nowhere is no file
        return errno == ENOENT || errno == ELOOP || FAIL(why, "%s: %s", path, strerror(errno));
    }
    if (S_ISREG(about.st_mode)) {
        add_file(state, path, here);
    } else if (S_ISDIR(about.st_mode) && *basename(path) != '_' && enter_once(state, &about)) {
        return walk_folder(state, path, here, why);
    }
    return true;
}

static bool walk_folder(walk *state, const char *path, place here, failure *why) {
    struct dirent **items = NULL;
    int count = scandir(path, &items, is_visible, alphasort);
    if (count < 0) {
        return FAIL(why, "%s: %s", path, strerror(errno));
    }
    here.in_minecraft_pack |= holds_file(path, "pack.mcmeta");
    bool ok = true;
    for (int i = 0; i < count; i++) {
        char *inner = format_text("%s/%s", path, items[i]->d_name);
        ok = ok && visit(state, inner, here, why);
        free(inner);
        free(items[i]);
    }
    free(items);
    return ok;
}

static size_t depth_of(const char *path) {
    size_t depth = 0;
    for (; *path; path++) {
        depth += *path == '/';
    }
    return depth;
}

static int by_name_then_precedence(const void *first, const void *second) {
    const media_file *a = first;
    const media_file *b = second;
    int order = strcmp(a->name, b->name);
    if (order != 0) {
        return order;
    }
    if (a->rank != b->rank) {
        return a->rank > b->rank ? -1 : 1;
    }
    size_t depth_a = depth_of(a->relative_path);
    size_t depth_b = depth_of(b->relative_path);
    if (depth_a != depth_b) {
        return depth_a < depth_b ? -1 : 1;
    }
    return strcmp(a->relative_path, b->relative_path);
}

bool media_folder_open(const char *path, media_folder *folder, failure *why) {
    *folder = (media_folder){0};
    struct stat about;
    if (stat(path, &about) != 0) {
        return FAIL(why, "%s: %s", path, strerror(errno));
    }
    if (!S_ISDIR(about.st_mode)) {
        return FAIL(why, "%s: not a folder; if it is an archive, unpack it first", path);
    }
    char *root = format_text("%s", path);
    walk state = {folder, strlen(root)};
    while (state.root_length > 1 && root[state.root_length - 1] == '/') {
        root[--state.root_length] = '\0';
    }
    enter_once(&state, &about);
    bool ok = walk_folder(&state, root, (place){is_under_minecraft_pack(root)}, why);
    tdestroy(state.entered, free);
    free(root);
    if (!ok) {
        media_folder_close(folder);
    } else if (folder->files.count > 0) {
        qsort(folder->files.items, folder->files.count, sizeof(media_file),
              by_name_then_precedence);
    }
    return ok;
}

void media_folder_close(media_folder *folder) {
    free(folder->files.items);
    arena_free(&folder->text);
    *folder = (media_folder){0};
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
    bool found = low < folder->files.count && strcmp(files[low].name, key) == 0;
    free(key);
    return found ? &files[low] : NULL;
}

// `folders` is empty or ends with a slash.
static bool lies_in(const media_file *file, const char *folders, size_t length) {
    size_t before_name = (size_t)(basename(file->path) - file->path);
    if (length > before_name) {
        return false;
    }
    const char *start = file->path + before_name - length;
    return strncmp(start, folders, length) == 0 && (start == file->path || start[-1] == '/');
}

const media_file *media_folder_find_path(const media_folder *folder, const char *path) {
    const media_file *first = media_folder_find(folder, basename(path));
    size_t folders_length = (size_t)(basename(path) - path);
    const media_file *as_block = NULL;
    for (const media_file *file = first; file && file < folder->files.items + folder->files.count &&
                                         strcmp(file->name, first->name) == 0;
         file++) {
        if (folders_length > 0 && lies_in(file, path, folders_length)) {
            return file;
        }
        bool is_block = lies_in(file, "block/", strlen("block/")) ||
                        lies_in(file, "blocks/", strlen("blocks/"));
        if (!as_block && file->in_minecraft_pack && is_block) {
            as_block = file;
        }
    }
    return as_block ? as_block : first;
}

bool is_image_name(const char *name) {
    const char *dot = strrchr(name, '.');
    for (const char *const *extension = image_extensions; dot && *extension; extension++) {
        if (strcasecmp(dot, *extension) == 0) {
            return true;
        }
    }
    return false;
}
