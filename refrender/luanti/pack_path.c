#include "luanti/pack_path.h"

#include "support/near_miss.h"
#include "support/text.h"

#include <stdlib.h>
#include <string.h>

// `folders` is empty or ends with a slash.
static bool lies_in(const media_file *file, const char *folders, size_t length) {
    size_t before_name = (size_t)(basename(file->path) - file->path);
    if (length > before_name) {
        return false;
    }
    const char *start = file->path + before_name - length;
    return strncmp(start, folders, length) == 0 && (start == file->path || start[-1] == '/');
}

// Older packs call the folder "blocks".
static bool is_minecraft_block(const media_file *file) {
    return file->in_minecraft_pack && (lies_in(file, "block/", strlen("block/")) ||
                                       lies_in(file, "blocks/", strlen("blocks/")));
}

// Minecraft sorts textures into folders by what they are for, and reuses names between them.
static bool is_sorted_by_use(const media_file *file) {
    const char *textures = NULL;
    for (const char *at = file->path; (at = strstr(at, "textures/")); at++) {
        textures = at;
    }
    return file->in_minecraft_pack && textures && strchr(file->relative_path, '/') &&
           strchr(textures + strlen("textures/"), '/');
}

// How well a file's folders answer to a path's, from the worst.
typedef enum folder_fit {
    FITS_NOT,
    FITS_BY_NAME,
    FITS_AS_BLOCK,
    FITS_WHOLLY,
} folder_fit;

static folder_fit fit_of(const media_file *file, const char *path) {
    size_t folders_length = (size_t)(basename(path) - path);
    bool may_be_block = folders_length == 0 || starts_with(path, "block");
    if (folders_length > 0 && lies_in(file, path, folders_length)) {
        return FITS_WHOLLY;
    }
    if (may_be_block && is_minecraft_block(file)) {
        return FITS_AS_BLOCK;
    }
    return folders_length == 0 || !is_sorted_by_use(file) ? FITS_BY_NAME : FITS_NOT;
}

const media_file *find_pack_path(const media_folder *folder, const char *path) {
    const media_file *best = NULL;
    folder_fit best_fit = FITS_NOT;
    for (const media_file *file = media_folder_find(folder, basename(path)); file;
         file = media_folder_next(folder, file)) {
        folder_fit fit = fit_of(file, path);
        if (fit > best_fit && file->overlay != OVERLAY_OF_OTHER_FORMAT) {
            best = file;
            best_fit = fit;
        }
    }
    return best;
}

// Release it with free().
static char *last_folder_of(const char *path) {
    const char *end = basename(path) > path ? basename(path) - 1 : path;
    const char *start = end;
    while (start > path && start[-1] != '/') {
        start--;
    }
    return format_text("%.*s", (int)(end - start), start);
}

bool lies_near_pack_path(const media_file *file, const char *path) {
    char *own = last_folder_of(file->path);
    char *stated = last_folder_of(path);
    bool does = fit_of(file, path) != FITS_NOT || is_near_miss(stated, own);
    free(own);
    free(stated);
    return does;
}
