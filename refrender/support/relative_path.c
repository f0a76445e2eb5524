#include "support/relative_path.h"

#include "support/files.h"
#include "support/text.h"

#include <string.h>

// By its text alone.
static const char *make_absolute(const char *path, arena *memory) {
    const char *whole = *path == '/' ? "/" : arena_adopt(memory, resolve_path("."));
    char *rest = arena_adopt(memory, format_text("%s", path));
    for (const char *name; (name = strsep(&rest, "/"));) {
        if (*name && strcmp(name, ".") != 0) {
            whole = arena_adopt(memory, strcmp(name, "..") == 0 ? folder_of_file(whole)
                                                                : join_path(whole, name));
        }
    }
    return whole;
}

char *path_from(const char *folder, const char *path) {
    arena memory = {0};
    const char *to = arena_adopt(&memory, join_path(make_absolute(path, &memory), ""));
    const char *from = arena_adopt(&memory, resolve_path(folder));
    const char *way = "";
    const char *shared = arena_adopt(&memory, join_path(from, ""));
    while (!starts_with(to, shared)) {
        way = arena_adopt(&memory, format_text("%s../", way));
        from = arena_adopt(&memory, folder_of_file(from));
        shared = arena_adopt(&memory, join_path(from, ""));
    }
    way = arena_adopt(&memory, format_text("%s%s", way, to + strlen(shared)));
    char *found = *way ? or_exit(strndup(way, strlen(way) - 1)) : format_text(".");
    arena_free(&memory);
    return found;
}
