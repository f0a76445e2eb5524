#include "gpu/shader_folder.h"

#include "formats/text_lines.h"
#include "luanti/media_folder.h"
#include "support/near_miss.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool shader_folder_open(const char *path, shader_folder *folder, failure *why) {
    *folder = (shader_folder){0};
    if (!path) {
        return true;
    }
    size_t length = strlen(path);
    while (length > 1 && path[length - 1] == '/') {
        length--;
    }
    folder->path = arena_adopt(&folder->memory, or_exit(strndup(path, length)));
    DIR *listing = opendir(path);
    if (!listing) {
        return FAIL(why, "%s: cannot read a folder of shaders: %s", path, strerror(errno));
    }
    closedir(listing);
    return true;
}

void shader_folder_close(shader_folder *folder) {
    free(folder->read.items);
    arena_free(&folder->memory);
    *folder = (shader_folder){0};
}

static void use_unix_line_endings(char *text) {
    char *kept = text;
    for (const char *c = text; *c; c++) {
        if (*c != '\r') {
            *kept++ = *c;
        } else if (c[1] != '\n') {
            *kept++ = '\n';
        }
    }
    *kept = '\0';
}

static const user_shader *already_read(const shader_folder *folder, const char *name) {
    for (size_t i = 0; i < folder->read.count; i++) {
        if (strcmp(folder->read.items[i].name, name) == 0) {
            return &folder->read.items[i];
        }
    }
    return NULL;
}

bool shader_folder_find(shader_folder *folder, const char *name, user_shader *found, failure *why) {
    if (!folder->path) {
        *found = (user_shader){arena_adopt(&folder->memory, format_text("%s", name))};
        return true;
    }
    const user_shader *known = already_read(folder, name);
    if (known) {
        *found = *known;
        return true;
    }
    const char *path = arena_adopt(&folder->memory, format_text("%s/%s", folder->path, name));
    *found = (user_shader){path + strlen(folder->path) + 1, path};
    // A broken link is a file that cannot be read, not a wish for the built-in one.
    struct stat about;
    if (lstat(path, &about) != 0 && errno == ENOENT) {
        return true;
    }
    text_lines lines;
    if (!text_lines_open(path, &lines, why)) {
        return false;
    }
    arena_adopt(&folder->memory, lines.text);
    use_unix_line_endings(lines.rest);
    found->text = lines.rest;
    LIST_APPEND(&folder->read, *found);
    return true;
}

static bool has_shader_extension(const char *name) {
    static const char *const extensions[] = {".glsl",        ".comp", ".frag", ".vert",
                                             ".h",           ".inc",  ".hlsl", ".gdshader",
                                             ".gdshaderinc", ".fsh",  ".vsh",  ".spv"};
    const char *dot = strrchr(name, '.');
    for (size_t i = 0; dot && i < COUNT_OF(extensions); i++) {
        if (strcasecmp(dot, extensions[i]) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_backup_suffix(const char *suffix) {
    return fnmatch("@(*~|.bak|.orig|.old|.rej|.save|.swp|.tmp)", suffix,
                   FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}

// An editor's "x.glsl~" or "x.glsl.bak" is a backup beside x.glsl, and a slip in its place.
static bool check_stray(const shader_folder *folder, const media_file *file,
                        const name_table *known, failure *why) {
    const char *name = basename(file->path);
    bool is_nested = strchr(file->relative_path, '/') != NULL;
    if (is_nested && has_name(known, name)) {
        return FAIL(why, "no shader uses %s: only the files directly in %s are read", file->path,
                    folder->path);
    }
    near_miss meant = {0};
    for (size_t i = 0; i < known->names.count; i++) {
        const char *other = known->names.items[i];
        bool extends = strncasecmp(name, other, strlen(other)) == 0;
        if (extends && already_read(folder, other) && is_backup_suffix(name + strlen(other))) {
            return true;
        }
        if (extends || (strlen(name) == strcspn(other, ".") && strstr(other, name) == other)) {
            suggest_name(&meant, other);
        }
        consider_name(&meant, name, other);
    }
    return (!has_shader_extension(name) && !*meant.hint) ||
           FAIL(why, "no shader uses %s; 'skink shaders' lists the built-in names%s", file->path,
                meant.hint);
}

bool check_for_stray_shaders(const shader_folder *folder, const name_table *known, failure *why) {
    media_folder all;
    bool ok = media_folder_open(folder->path, &all, why);
    for (size_t i = 0; ok && i < all.files.count; i++) {
        const media_file *file = &all.files.items[i];
        ok = already_read(folder, file->relative_path) || check_stray(folder, file, known, why);
    }
    media_folder_close(&all);
    return ok && (folder->read.count > 0 ||
                  FAIL(why, "%s holds no shader; 'skink shaders FILE --out %s' copies one to edit",
                       folder->path, folder->path));
}
