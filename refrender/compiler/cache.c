#include "compiler/cache.h"

#include "support/files.h"

#include <fcntl.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define SUFFIX ".spv"
#define ANY_KEY "????????????????????????????????????????????????????????????????"

enum {
    MOST_ENTRIES = 256 // of about 300 KB
};

// NULL where the user has no such folder. Release it with free().
static char *path_in_cache(const char *name) {
    const char *own = getenv("XDG_CACHE_HOME");
    const char *home = getenv("HOME");
    return own && *own == '/'     ? format_text("%s/skink/shaders/%s" SUFFIX, own, name)
           : home && *home == '/' ? format_text("%s/.cache/skink/shaders/%s" SUFFIX, home, name)
                                  : NULL;
}

// An entry is the words, and then their digest.
bool read_cached(const hex_digest *key, spirv_words *words) {
    char *path = path_in_cache(key->text);
    size_t size = 0;
    // An entry that is missed must not be watched for, as a missing input is.
    void *bytes = path && access(path, R_OK) == 0 ? peek_file(path, &size, &(failure){0}) : NULL;
    size_t code_size = size - sizeof(hex_digest);
    bool is_whole = bytes && size > sizeof(hex_digest) &&
                    memcmp(digest_of(bytes, code_size).text, (char *)bytes + code_size,
                           sizeof(hex_digest)) == 0;
    if (is_whole) {
        *words = (spirv_words){bytes, code_size / sizeof *words->items};
        utimensat(AT_FDCWD, path, NULL, 0);
    } else {
        free(bytes);
    }
    free(path);
    return is_whole;
}

// One comes, one goes: the one that was used longest ago.
static void make_room_for_entry(const char *path) {
    char *folder = folder_of_file(path);
    char *pattern = format_text("%s/" ANY_KEY SUFFIX "*", folder);
    glob_t entries = {0};
    glob(pattern, GLOB_NOSORT | GLOB_NOESCAPE, NULL, &entries);
    const char *oldest = NULL;
    time_t oldest_use = 0;
    for (size_t i = 0; entries.gl_pathc >= MOST_ENTRIES && i < entries.gl_pathc; i++) {
        struct stat about;
        if (stat(entries.gl_pathv[i], &about) == 0 && (!oldest || about.st_mtime < oldest_use)) {
            oldest = entries.gl_pathv[i];
            oldest_use = about.st_mtime;
        }
    }
    if (oldest) {
        unlink(oldest);
    }
    globfree(&entries);
    free(pattern);
    free(folder);
}

void write_cached(const hex_digest *key, const spirv_words *words) {
    char *path = path_in_cache(key->text);
    if (path && make_parent_folder(path, &(failure){0})) {
        size_t code_size = words->count * sizeof *words->items;
        char *bytes = allocate(code_size + sizeof(hex_digest), 1);
        hex_digest digest = digest_of(words->items, code_size);
        memcpy(mempcpy(bytes, words->items, code_size), &digest, sizeof digest);
        make_room_for_entry(path);
        char *draft = format_text("%s.%d", path, gettid());
        if (!write_file(draft, bytes, code_size + sizeof digest, &(failure){0}) ||
            rename(draft, path) != 0) {
            unlink(draft);
        }
        free(draft);
        free(bytes);
    }
    free(path);
}
