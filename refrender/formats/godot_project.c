#include "formats/godot_project.h"

#include "support/files.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

static bool matches(const char *pattern, const char *path) {
    return path && fnmatch(pattern, path, FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}

bool is_godot_code(const char *path) {
    return matches("*.gdshader?(inc)", path);
}

bool is_godot_material(const char *path) {
    return matches("*.@(gdshader|gdshaderinc|tres)", path);
}

static bool has_file(const char *folder, const char *name) {
    char *path = join_path(folder, name);
    bool has = is_file(path);
    free(path);
    return has;
}

bool is_for_godot(const char *path) {
    if (!path || !is_folder(path)) {
        return is_godot_material(path);
    }
    arena names = {0};
    list_folder(path, &names, &(failure){0});
    bool is = has_file(path, GODOT_PROJECT_FILE) || has_file(path, "project/" GODOT_PROJECT_FILE);
    for (size_t i = 0; i < names.count; i++) {
        is |= is_godot_code(names.items[i]);
    }
    arena_free(&names);
    return is;
}

// It keeps to the path as it was given while that has folders left, for the sake of messages.
static char *folder_over(const char *folder) {
    char *parent = folder_of_file(folder);
    char *dotted = join_path(folder, "..");
    bool is_plain = is_same_file(parent, dotted);
    free(is_plain ? dotted : parent);
    return is_plain ? parent : dotted;
}

char *find_godot_root(const char *folder) {
    if (has_file(folder, GODOT_PROJECT_FILE)) {
        return format_text("%s", folder);
    }
    char *over = folder_over(folder);
    char *root = is_folder(over) && !is_same_file(over, folder) ? find_godot_root(over) : NULL;
    free(over);
    return root;
}

char *resolve_godot_path(const char *from, const char *path) {
    bool is_absolute = strncmp(path, RESOURCE_SCHEME, strlen(RESOURCE_SCHEME)) == 0;
    char *folder = folder_of_file(from);
    char *root = is_absolute ? find_godot_root(folder) : NULL;
    char *found = !is_absolute ? join_path(folder, path)
                  : root       ? join_path(root, path + strlen(RESOURCE_SCHEME))
                               : NULL;
    free(root);
    free(folder);
    return found;
}
