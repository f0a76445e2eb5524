#include "assets/pack_output.h"

#include "support/files.h"

#include <stdlib.h>
#include <string.h>

// Where a path leads, or would once its missing folders were made.
static char *resolved(const char *path) {
    char *so_far = realpath(*path == '/' ? "/" : ".", NULL);
    char *parts = format_text("%s", path);
    char *rest = NULL;
    so_far = so_far ? so_far : format_text(".");
    for (char *part = strtok_r(parts, "/", &rest); part; part = strtok_r(NULL, "/", &rest)) {
        char *slash = strrchr(so_far, '/');
        if (strcmp(part, "..") == 0 && slash) {
            slash[slash == so_far] = '\0';
        } else if (strcmp(part, ".") != 0) {
            char *joined = format_text("%s/%s", strcmp(so_far, "/") == 0 ? "" : so_far, part);
            char *real = realpath(joined, NULL);
            free(so_far);
            so_far = real ? real : format_text("%s", joined);
            free(joined);
        }
    }
    free(parts);
    return so_far;
}

// A folder is within itself.
static bool is_within(const char *path, const char *folder) {
    char *inner = resolved(path);
    char *outer = resolved(folder);
    size_t length = strcmp(outer, "/") == 0 ? 0 : strlen(outer);
    bool within = strncmp(inner, outer, length) == 0 && (!inner[length] || inner[length] == '/');
    free(inner);
    free(outer);
    return within;
}

static char *folder_of(const char *path) {
    return format_text("%.*s", (int)(basename(path) - path), path);
}

static bool check_apart(const char *out, const char *input, failure *why) {
    if (is_within(out, input)) {
        return FAIL(why, "%s: the output would be written into the input %s", out, input);
    }
    return !is_within(input, out) ||
           FAIL(why, "%s: the output folder holds the input %s", out, input);
}

// A link may lead out of its source: to a folder that holds the output, or to a file in it.
static bool check_links(const char *out, const media_folder *source, failure *why) {
    bool ok = true;
    for (size_t i = 0; ok && i < source->files.count; i++) {
        const char *path = source->files.items[i].path;
        char *folder = folder_of(path);
        ok = check_apart(out, folder, why) && check_apart(out, path, why);
        free(folder);
    }
    return ok;
}

bool pack_output_check(const char *out, const media_sources *sources, const media_library *library,
                       failure *why) {
    bool ok = check_apart(out, sources->pack, why);
    for (size_t i = 0; ok && i < sources->folder_count; i++) {
        ok = check_apart(out, sources->folders[i], why) &&
             check_links(out, media_game_files(library, i), why);
    }
    return ok && check_links(out, media_pack_files(library), why);
}

char *pack_output_path(const char *out, const char *relative_path, failure *why) {
    char *path = format_text("%s/%s", out, relative_path);
    char *folder = folder_of(path);
    bool ok = is_within(folder, out)
                  ? make_folders(folder, why)
                  : FAIL(why, "%s: a link leads out of the output folder", folder);
    free(folder);
    if (!ok) {
        free(path);
        return NULL;
    }
    return path;
}

bool pack_output_copy(const char *out, const char *relative_path, const char *from, failure *why) {
    size_t size = 0;
    char *bytes = read_file(from, &size, why);
    char *path = bytes ? pack_output_path(out, relative_path, why) : NULL;
    bool ok = path && write_file(path, bytes, size, why);
    free(path);
    free(bytes);
    return ok;
}

bool is_attribution_name(const char *name) {
    static const char *const words[] = {"licen",  "copying", "copyright", "attribut", "credit",
                                        "author", "legal",   "notice",    "readme"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (strcasestr(name, words[i])) {
            return !is_image_name(name);
        }
    }
    return false;
}
