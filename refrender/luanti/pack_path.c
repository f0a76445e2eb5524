#include "luanti/pack_path.h"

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

const media_file *find_pack_path(const media_folder *folder, const char *path) {
    size_t folders_length = (size_t)(basename(path) - path);
    bool may_be_block = folders_length == 0 || strncmp(path, "block", strlen("block")) == 0;
    const media_file *as_block = NULL;
    const media_file *by_name = NULL;
    for (const media_file *file = media_folder_find(folder, basename(path)); file;
         file = media_folder_next(folder, file)) {
        if (folders_length > 0 && lies_in(file, path, folders_length)) {
            return file;
        }
        if (!as_block && may_be_block && is_minecraft_block(file)) {
            as_block = file;
        }
        if (!by_name && (folders_length == 0 || !is_sorted_by_use(file))) {
            by_name = file;
        }
    }
    return as_block ? as_block : by_name;
}
