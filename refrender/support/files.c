#include "support/files.h"

#include "support/inputs.h"
#include "support/sorted.h"
#include "support/text.h"
#include "support/zip_folder.h"

#include <dirent.h>
#include <errno.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MAX_FILE_MIB = 1024,
    MIB = 1 << 20,
};

static bool read_to_end(FILE *file, char **bytes, size_t *size, failure *why) {
    struct stat about;
    size_t stated = fstat(fileno(file), &about) == 0 ? (size_t)about.st_size : 0; // 0 for a pipe
    size_t capacity = 0;
    do {
        if (*size > (size_t)MAX_FILE_MIB * MIB || stated > (size_t)MAX_FILE_MIB * MIB) {
            return FAIL(why, "past the limit of %d MiB for a file", MAX_FILE_MIB);
        }
        *bytes = make_room(*bytes, *size + 1, &capacity, 1);
        *size += fread(*bytes + *size, 1, capacity - *size - 1, file);
    } while (!feof(file) && !ferror(file));
    (*bytes)[*size] = '\0';
    return !ferror(file) || FAIL(why, "%s", strerror(errno));
}

// Asking after the link also has the path watched until it appears.
static bool fail_to_open(const char *path, int cause, failure *why) {
    return is_broken_link(path) ? FAIL(why, "%s" LEADS_NOWHERE, path)
                                : FAIL(why, "%s: %s", path, strerror(cause));
}

char *peek_file(const char *path, size_t *size, failure *why) {
    *size = 0;
    FILE *file = fopen(path, "rb");
    if (!file && errno == ENOTDIR) {
        return read_from_zip(path, size, why);
    }
    if (!file) {
        fail_to_open(path, errno, why);
        return NULL;
    }
    char *bytes = NULL;
    if (!read_to_end(file, &bytes, size, why)) {
        add_failure_context(why, "%s", path);
        free(bytes);
        bytes = NULL;
    }
    fclose(file);
    return bytes;
}

char *read_file(const char *path, size_t *size, failure *why) {
    note_input_read(path);
    return peek_file(path, size, why);
}

bool write_file(const char *path, const void *bytes, size_t size, failure *why) {
    FILE *file = fopen(path, "wb");
    bool is_written = file && fwrite(bytes, 1, size, file) == size;
    return (file && fclose(file) == 0 && is_written) ||
           FAIL(why, "%s: cannot write: %s", path, strerror(errno));
}

// Unlike is_folder(), it leaves the path unwatched.
static bool has_folder(const char *path) {
    struct stat about;
    return stat(path, &about) == 0 && S_ISDIR(about.st_mode);
}

bool make_folders(const char *path, failure *why) {
    if (has_folder(path)) {
        return true;
    }
    char *copy = format_text("%s", path);
    const char *parent = dirname(copy);
    bool ok = strcmp(parent, path) == 0 || make_folders(parent, why);
    free(copy);
    if (ok && mkdir(path, ACCESSPERMS) != 0) {
        int cause = errno;
        return has_folder(path) || FAIL(why, "%s: cannot make a folder: %s", path, strerror(cause));
    }
    return ok;
}

bool make_parent_folder(const char *path, failure *why) {
    const char *slash = strrchr(path, '/');
    char *parent = format_text("%.*s/", slash ? (int)(slash - path) : 1, slash ? path : ".");
    bool made = make_folders(parent, why);
    free(parent);
    return made;
}

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

char *read_names_in(const char *folder) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_visible, alphasort);
    if (count < 0) {
        return NULL;
    }
    char *names = NULL;
    size_t size = 0;
    FILE *stream = or_exit(open_memstream(&names, &size));
    for (int i = 0; i < count; i++) {
        fprintf(stream, "%s/", entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    fclose(stream);
    return or_exit(names);
}

static bool list_zipped_folder(const char *path, arena *names, failure *why) {
    name_table under = {0};
    name_table own = {0};
    size_t known = names->count;
    bool ok = list_in_zip(path, &under, why);
    for (size_t i = 0; i < under.names.count; i++) {
        char *name = or_exit(strndup(under.names.items[i], strcspn(under.names.items[i], "/")));
        if (*name == '.' || has_name(&own, name)) {
            free(name);
        } else {
            name_table_add(&own, arena_adopt(names, name));
        }
    }
    if (names->count > known) {
        sort_items(names->items + known, names->count - known, sizeof(void *), by_text);
    }
    name_table_free(&own);
    name_table_free(&under);
    return ok;
}

bool list_folder(const char *path, arena *names, failure *why) {
    char *all = read_names_in(path);
    if (!all) {
        return errno == ENOTDIR ? list_zipped_folder(path, names, why)
                                : fail_to_open(path, errno, why);
    }
    note_listing(path, all);
    char *rest = all;
    for (const char *name; *(name = strsep(&rest, "/"));) {
        arena_adopt(names, or_exit(strdup(name)));
    }
    free(all);
    return true;
}

static mode_t type_of(const char *path) {
    mode_t type = note_type(path);
    return type != 0 ? type : type_in_zip(path);
}

bool is_file(const char *path) {
    return S_ISREG(type_of(path));
}

bool is_folder(const char *path) {
    return S_ISDIR(type_of(path));
}

bool is_broken_link(const char *path) {
    struct stat about;
    return note_type(path) == 0 && lstat(path, &about) == 0;
}

bool is_same_file(const char *a, const char *b) {
    struct stat about[2];
    return stat(a, &about[0]) == 0 && stat(b, &about[1]) == 0 &&
           about[0].st_dev == about[1].st_dev && about[0].st_ino == about[1].st_ino;
}

char *join_path(const char *folder, const char *name) {
    size_t length = strlen(folder);
    return strcmp(folder, ".") == 0
               ? format_text("%s", name)
               : format_text("%s%s%s", folder, length > 0 && folder[length - 1] != '/' ? "/" : "",
                             name);
}

char *folder_of_file(const char *path) {
    char *copy = format_text("%s", path);
    char *folder = format_text("%s", dirname(copy));
    free(copy);
    return folder;
}

char *resolve_path(const char *path) {
    char *real = realpath(path, NULL);
    char *parent = folder_of_file(path);
    if (!real && strcmp(parent, path) != 0) {
        char *copy = format_text("%s", path);
        const char *name = basename(copy);
        char *above = resolve_path(parent);
        char *joined = strcmp(name, "..") == 0  ? folder_of_file(above)
                       : strcmp(name, ".") == 0 ? format_text("%s", above)
                                                : join_path(above, name);
        real = realpath(joined, NULL);
        real = real ? real : format_text("%s", joined);
        free(joined);
        free(above);
        free(copy);
    }
    free(parent);
    return real ? real : format_text("%s", path);
}

bool lies_within(const char *path, const char *folder) {
    char *inner = resolve_path(path);
    char *outer = resolve_path(folder);
    size_t length = strcmp(outer, "/") == 0 ? 0 : strlen(outer);
    bool within = strncmp(inner, outer, length) == 0 && (!inner[length] || inner[length] == '/');
    free(inner);
    free(outer);
    return within;
}

char *built_in_path(const char *name) {
    const char *home = getenv("SKINK_HOME");
    if (home && *home) {
        return format_text("%s/%s", home, name);
    }
    char *program = realpath("/proc/self/exe", NULL);
    char *installed = program ? format_text("%s/share/skink", dirname(dirname(program))) : NULL;
    bool is_installed = installed && (is_folder(installed) || !is_folder(SKINK_SOURCE_DIR));
    char *path = format_text("%s/%s", is_installed ? installed : SKINK_SOURCE_DIR, name);
    free(installed);
    free(program);
    return path;
}

bool is_built_in(const char *path, const char *name) {
    char *folder = built_in_path(name);
    bool within = lies_within(path, folder);
    free(folder);
    return within;
}
