#include "formats/godot_project.h"

#include "support/files.h"
#include "support/text.h"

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

static bool is_godot_root(const char *folder) {
    char *path = join_path(folder, GODOT_PROJECT_FILE);
    bool has = is_file(path);
    free(path);
    return has;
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
    if (is_godot_root(folder)) {
        return format_text("%s", folder);
    }
    char *over = folder_over(folder);
    char *root = is_folder(over) && !is_same_file(over, folder) ? find_godot_root(over) : NULL;
    free(over);
    return root;
}

char *resolve_godot_path(const char *from, const char *path) {
    bool is_absolute = starts_with(path, RESOURCE_SCHEME);
    char *folder = folder_of_file(from);
    char *root = is_absolute ? find_godot_root(folder) : NULL;
    char *found = !is_absolute ? join_path(folder, path)
                  : root       ? join_path(root, path + strlen(RESOURCE_SCHEME))
                               : NULL;
    free(root);
    free(folder);
    return found;
}
