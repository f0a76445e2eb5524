#include "formats/engine_folder.h"

#include "support/files.h"
#include "support/zip_folder.h"

#include <fnmatch.h>
#include <stdlib.h>

#define IRIS_PROGRAMS                                                                              \
    "@(gbuffers_*|final|@(shadow|deferred|composite|prepare|begin)*([0-9])).[vfc]sh"

bool folder_holds(const char *folder, const char *pattern) {
    arena names = {0};
    bool does = false;
    if (is_folder(folder)) {
        list_folder(folder, &names, &(failure){0});
    }
    for (size_t i = 0; i < names.count; i++) {
        does |= fnmatch(pattern, names.items[i], FNM_EXTMATCH) == 0;
    }
    arena_free(&names);
    return does;
}

static bool pack_holds(const char *root, const char *pattern) {
    char *overworld = join_path(root, "world0");
    bool does = folder_holds(root, pattern) || folder_holds(overworld, pattern);
    free(overworld);
    return does;
}

static engine_kind engine_at(const char *root) {
    if (!is_folder(root)) {
        return NO_ENGINE;
    }
    if (folder_holds(root, "nodes_shader")) {
        return LUANTI_ENGINE;
    }
    if (pack_holds(root, "gbuffers_*.fsh") || folder_holds(root, "dimension.properties")) {
        return IRIS_ENGINE;
    }
    return pack_holds(root, IRIS_PROGRAMS) || folder_holds(root, "shaders.properties")
               ? IRIS_COMPOSITOR
               : NO_ENGINE;
}

static bool is_zip(const char *path) {
    return path && is_file(path) && fnmatch("*.zip", path, FNM_CASEFOLD) == 0;
}

bool check_zipped_shaders(const char *path, failure *why) {
    if (!is_zip(path) || engine_of(path) != NO_ENGINE) {
        return true;
    }
    char *top = top_of_zip(path, why);
    bool ok = top && FAIL(why, "%s holds neither an Iris pack nor Luanti's shaders", path);
    free(top);
    return ok;
}

char *find_engine_root(const char *path) {
    static const char *const places[] = {"", "/shaders", "/client/shaders"};
    char *top = is_zip(path) ? top_of_zip(path, &(failure){0}) : NULL;
    char *root = NULL;
    for (size_t i = 0; (top || (path && is_folder(path))) && !root && i < COUNT_OF(places); i++) {
        root = *places[i] ? join_path(top ? top : path, places[i] + 1)
                          : format_text("%s", top ? top : path);
        if (engine_at(root) == NO_ENGINE) {
            free(root);
            root = NULL;
        }
    }
    free(top);
    return root;
}

engine_kind engine_of(const char *path) {
    char *root = find_engine_root(path);
    engine_kind kind = root ? engine_at(root) : NO_ENGINE;
    free(root);
    return kind;
}
