#include "support/output.h"

#include "support/drafts.h"
#include "support/files.h"
#include "support/inputs.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const output_kind new_output = {0};
const output_kind own_output = {0};

static pthread_mutex_t staging_lock = PTHREAD_MUTEX_INITIALIZER;

bool holds_golden(const char *folder) {
    char *manifest = join_path(folder, GOLDEN_MANIFEST);
    bool found = is_file(manifest);
    free(manifest);
    return found;
}

static bool holds_text(const char *bytes, size_t size, const char *text) {
    return memmem(bytes, size, text, strlen(text)) != NULL;
}

static bool check_contents(const char *path, const output_kind *kind, failure *why) {
    size_t size = 0;
    char *bytes = peek_file(path, &size, why);
    if (!bytes) {
        return false;
    }
    bool is_kind = size == 0 || (kind->mark && holds_text(bytes, size, kind->mark)) ||
                   (kind->matches && kind->matches(bytes, size));
    free(bytes);
    return is_kind || FAIL(why, "%s is not %s, and is not replaced", path, kind->name);
}

static bool check_not_input(const char *path, failure *why) {
    return !is_input(path) || FAIL(why, "%s: the output would replace one of its own inputs", path);
}

// SQLite takes a file of such a name for part of the database, and deletes it.
static bool check_not_journal(const char *path, failure *why) {
    const char *dash = strrchr(path, '-');
    if (!dash ||
        (strcmp(dash, "-journal") != 0 && strcmp(dash, "-wal") != 0 && strcmp(dash, "-shm") != 0)) {
        return true;
    }
    char *database = or_exit(strndup(path, (size_t)(dash - path)));
    bool ok =
        !is_file(database) || FAIL(why, "%s is a name that SQLite keeps for %s", path, database);
    free(database);
    return ok;
}

bool check_golden_output(const char *path, const output_kind *kind, failure *why) {
    struct stat about;
    if (kind == &new_output && lstat(path, &about) == 0) {
        return FAIL(why, "%s exists already", path);
    }
    if (stat(path, &about) != 0) {
        return true; // writing will say if anything is wrong
    }
    if (!S_ISREG(about.st_mode)) {
        return FAIL(why, "%s: cannot write: it is not a plain file", path);
    }
    return check_not_input(path, why) && (kind == &own_output || check_contents(path, kind, why));
}

// Release it with free().
static char *target_of(const char *path, const output_kind *kind) {
    return kind->is_placed_by_user && is_file(path) ? resolve_path(path) : format_text("%s", path);
}

bool check_output(const char *path, const output_kind *kind, failure *why) {
    char *target = target_of(path, kind);
    char *folder = folder_of_file(target);
    bool is_in_golden = (is_file(path) || kind->is_placed_by_user) && holds_golden(folder);
    free(folder);
    free(target);
    return (!is_in_golden ||
            FAIL(why, "%s is part of a golden, which only 'skink approve' replaces", path)) &&
           check_not_journal(path, why) && check_golden_output(path, kind, why);
}

static bool make_folder_for(output_set *set, const char *path, failure *why) {
    for (const char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        char *folder = or_exit(strndup(path, (size_t)(slash - path)));
        if (is_folder(folder)) {
            free(folder);
            continue;
        }
        note_output(folder);
        if (!make_folders(arena_adopt(&set->made_folders, folder), why)) {
            return false;
        }
    }
    return true;
}

// Takes over `path`.
static bool stage(output_set *set, char *path, const char *draft, failure *why) {
    pthread_mutex_lock(&staging_lock);
    LIST_APPEND(&set->files, (staged_output){path, draft});
    bool ok = !draft || make_folder_for(set, path, why);
    pthread_mutex_unlock(&staging_lock);
    return ok;
}

bool stage_output(output_set *set, const char *path, const output_kind *kind, const void *bytes,
                  size_t size, failure *why) {
    if (!check_output(path, kind, why)) {
        return false;
    }
    char *target = target_of(path, kind);
    hold_signals(); // or one on another thread could remove the draft before it is made
    const char *draft = name_draft(target);
    bool ok = stage(set, target, draft, why) &&
              (write_file(draft, bytes, size, why) ||
               FAIL(why, "%s: cannot write: %s", path, strerror(errno)));
    release_signals();
    return ok;
}

bool stage_removal(output_set *set, const char *path, const output_kind *kind, failure *why) {
    return check_output(path, kind, why) && stage(set, format_text("%s", path), NULL, why);
}

static bool put_in_place(const staged_output *file, failure *why) {
    note_output(file->path);
    if (file->draft) {
        note_output(file->draft);
        return rename(file->draft, file->path) == 0 ||
               FAIL(why, "%s: cannot write: %s", file->path, strerror(errno));
    }
    return unlink(file->path) == 0 || errno == ENOENT || errno == ENOTDIR ||
           FAIL(why, "%s: cannot remove: %s", file->path, strerror(errno));
}

static bool commit(const output_set *set, failure *why) {
    bool ok = true;
    for (size_t i = 0; ok && i < set->files.count; i++) {
        ok = check_not_input(set->files.items[i].path, why);
    }
    hold_signals();
    for (size_t i = 0; ok && i < set->files.count; i++) {
        ok = put_in_place(&set->files.items[i], why);
    }
    release_signals();
    return ok;
}

bool end_outputs(output_set *set, bool is_complete, failure *why) {
    bool ok = is_complete && commit(set, why);
    for (size_t i = 0; i < set->files.count; i++) {
        if (!ok && set->files.items[i].draft) {
            unlink(set->files.items[i].draft);
        }
        free(set->files.items[i].path);
    }
    for (size_t i = set->made_folders.count; !ok && i > 0; i--) {
        rmdir(set->made_folders.items[i - 1]);
    }
    free(set->files.items);
    arena_free(&set->made_folders);
    *set = (output_set){0};
    return ok;
}

bool write_output(const char *path, const output_kind *kind, const void *bytes, size_t size,
                  failure *why) {
    output_set set = {0};
    return end_outputs(&set, stage_output(&set, path, kind, bytes, size, why), why);
}

bool remove_output(const char *path, const output_kind *kind, failure *why) {
    return !check_output(path, kind, &(failure){0}) ||
           put_in_place(&(staged_output){(char *)path}, why);
}

bool set_output_aside(const char *path, const char *aside, const output_kind *kind, failure *why) {
    return !is_file(path) || !check_output(path, kind, &(failure){0}) ||
           (check_output(aside, kind, why) &&
            put_in_place(&(staged_output){(char *)aside, path}, why));
}
