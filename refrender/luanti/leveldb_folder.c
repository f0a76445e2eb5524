#include "luanti/leveldb_folder.h"

#include "support/drafts.h"
#include "support/files.h"
#include "support/inputs.h"
#include "support/text.h"

#include <errno.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define CORRUPTION "Corruption"
#define MISSING_TABLE "missing files; e.g.: "
#define LINK_ENDING ".sst"

bool check_leveldb(const leveldb_folder *folder, char *error, bool *is_damaged, failure *why) {
    if (!error) {
        return true;
    }
    // An error that names a table is of one that is short or empty: link_in() found it readable.
    char *ending = strstr(error, LINK_ENDING ":");
    if (is_damaged) {
        *is_damaged = ending || strstr(error, ".ldb:") || starts_with(error, CORRUPTION);
    }
    if (ending) {
        memmove(ending, ending + strlen(LINK_ENDING), strlen(ending + strlen(LINK_ENDING)) + 1);
    }
    const char *scratch = strstr(error, folder->scratch);
    describe_failure(why, EXIT_BAD_INPUT, "%s: %.*s%s", folder->path,
                     (int)(scratch ? (size_t)(scratch - error) : strlen(error)), error,
                     scratch ? basename(scratch) : "");
    leveldb_free(error);
    return false;
}

static bool copy_in(const leveldb_folder *folder, const char *name, arena *memory, failure *why) {
    size_t size = 0;
    char *bytes = read_file(arena_adopt(memory, join_path(folder->path, name)), &size, why);
    bool ok = bytes &&
              write_file(arena_adopt(memory, join_path(folder->scratch, name)), bytes, size, why);
    free(bytes);
    return ok;
}

// LevelDB reads a table as N.ldb or N.sst, but only ever writes N.ldb. So a link named N.sst is
// never written through, even where a running server has taken the number that LevelDB takes next.
static bool link_in(const leveldb_folder *folder, const char *name, arena *memory, failure *why) {
    char *table = arena_adopt(memory, join_path(folder->path, name));
    note_input_read(table);
    if (access(table, R_OK) != 0 && errno != ENOENT) {
        return FAIL(why, "%s: %s", table, strerror(errno));
    }
    const char *link = arena_adopt(
        memory, format_text("%s/%.*s" LINK_ENDING, folder->scratch, (int)strcspn(name, "."), name));
    return symlink(arena_adopt(memory, resolve_path(table)), link) == 0 || errno == EEXIST ||
           FAIL(why, "%s: %s", link, strerror(errno));
}

// In this order, what a running server moves from a log to a table meanwhile is not lost.
static bool fill_scratch(const leveldb_folder *folder, failure *why) {
    static const struct {
        const char *names;
        bool (*add)(const leveldb_folder *, const char *, arena *, failure *);
    } steps[] = {{"+([0-9]).log", copy_in},
                 {"@(CURRENT|MANIFEST-+([0-9]))", copy_in},
                 {"+([0-9]).@(ldb|sst)", link_in}};
    bool ok = true;
    for (size_t step = 0; ok && step < COUNT_OF(steps); step++) {
        arena names = {0};
        ok = list_folder(folder->path, &names, why);
        for (size_t i = 0, count = names.count; ok && i < count; i++) {
            ok = fnmatch(steps[step].names, names.items[i], FNM_EXTMATCH) != 0 ||
                 steps[step].add(folder, names.items[i], &names, why);
        }
        arena_free(&names);
    }
    char *current = join_path(folder->scratch, "CURRENT");
    ok = ok && (is_file(current) || FAIL(why, "%s: it has no file CURRENT", folder->path));
    free(current);
    return ok;
}

static bool make_scratch(leveldb_folder *folder, failure *why) {
    const char *above = getenv("TMPDIR");
    char *path = join_path(above && *above ? above : P_tmpdir, "skink-leveldb-XXXXXX");
    folder->scratch = mkdtemp(path);
    if (!folder->scratch) {
        describe_failure(why, EXIT_BAD_INPUT, "%s: %s", path, strerror(errno));
        free(path);
        return false;
    }
    remove_folder_on_signals(path);
    return true;
}

// With an empty one in its place, the loss of a table costs only what it held.
static bool replace_missing_table(const char *error) {
    const char *mention = strstr(error, MISSING_TABLE);
    return mention && mknod(mention + strlen(MISSING_TABLE), S_IFREG | S_IRUSR, 0) == 0;
}

bool leveldb_folder_open(const char *path, leveldb_folder *folder, failure *why) {
    *folder = (leveldb_folder){format_text("%s", path), .options = leveldb_options_create(),
                               .reading = leveldb_readoptions_create()};
    leveldb_readoptions_set_verify_checksums(folder->reading, true);
    if (!make_scratch(folder, why) || !fill_scratch(folder, why)) {
        return false;
    }
    // Unless it is paranoid, LevelDB drops a corrupt part of a log without a word.
    leveldb_options_set_paranoid_checks(folder->options, true);
    folder->database = leveldb_open(folder->options, folder->scratch, &folder->damage);
    char *error = NULL;
    leveldb_options_set_paranoid_checks(folder->options, false);
    while (!folder->database && (!error || replace_missing_table(error))) {
        leveldb_free(error);
        error = NULL;
        folder->database = leveldb_open(folder->options, folder->scratch, &error);
    }
    return check_leveldb(folder, error, NULL, why);
}

void leveldb_folder_close(leveldb_folder *folder) {
    if (folder->database) {
        leveldb_close(folder->database);
    }
    char *error = NULL;
    if (folder->scratch) {
        leveldb_destroy_db(folder->options, folder->scratch, &error);
    }
    leveldb_free(error);
    leveldb_free(folder->damage);
    leveldb_readoptions_destroy(folder->reading);
    leveldb_options_destroy(folder->options);
    free(folder->scratch);
    free(folder->path);
}
