#include "assets/shader_folder.h"

#include "assets/text_lines.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool shader_folder_open(const char *path, shader_folder *folder, failure *why) {
    *folder = (shader_folder){0};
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

void warn_of_unused_shaders(const shader_folder *folder) {
    struct dirent **entries = NULL;
    int count = scandir(folder->path, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (*name != '.' && !already_read(folder, name)) {
            say("warning: no shader uses %s/%s; 'skink shaders' lists the built-in names",
                folder->path, name);
        }
        free(entries[i]);
    }
    free(entries);
}
