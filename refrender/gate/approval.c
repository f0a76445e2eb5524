#include "gate/approval.h"

#include "gate/manifest.h"
#include "support/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

// Each gives false on failure, with errno set.
typedef bool (*entry_step)(const char *path, const char *counterpart, const char *fixture_name);

// Calls `step` with each entry of `folder` and its namesake in `other`.
static bool for_each_entry(const char *folder, const char *other, const char *fixture_name,
                           entry_step step, failure *why) {
    DIR *entries = opendir(folder);
    if (!entries) {
        return errno == ENOENT || FAIL(why, "%s: %s", folder, strerror(errno));
    }
    bool ok = true;
    for (struct dirent *entry = readdir(entries); ok && entry; entry = readdir(entries)) {
        char *path = format_text("%s/%s", folder, entry->d_name);
        char *counterpart = format_text("%s/%s", other, entry->d_name);
        ok = strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0 ||
             step(path, counterpart, fixture_name) || FAIL(why, "%s: %s", path, strerror(errno));
        free(counterpart);
        free(path);
    }
    closedir(entries);
    return ok;
}

static bool flush(const char *path, const char *counterpart, const char *fixture_name) {
    (void)counterpart;
    (void)fixture_name;
    int file = open(path, O_RDONLY);
    bool ok = file >= 0 && fsync(file) == 0;
    return file >= 0 && close(file) == 0 && ok;
}

static bool move_over(const char *path, const char *counterpart, const char *fixture_name) {
    (void)fixture_name;
    return rename(path, counterpart) == 0;
}

// A golden's own files go. Anything else that was kept beside them moves to the new folder.
static bool retire(const char *path, const char *counterpart, const char *fixture_name) {
    const char *file = strrchr(path, '/') + 1;
    size_t length = strlen(fixture_name);
    bool is_own =
        strcmp(file, NUMBERS_FILE) == 0 || strcmp(file, MANIFEST_FILE) == 0 ||
        fnmatch("*.part", file, 0) == 0 ||
        (strncmp(file, fixture_name, length) == 0 && fnmatch("_*.png", file + length, 0) == 0);
    return (is_own ? remove(path) : rename(path, counterpart)) == 0;
}

static bool discard(const char *draft, const char *folder, const char *name, failure *why) {
    bool ok = for_each_entry(draft, folder, name, retire, why);
    rmdir(draft);
    return ok;
}

static void remove_orphans(const fixture_run *run, const char *folder) {
    failure ignored; // a damaged manifest lists nothing
    cJSON *manifest = read_manifest(folder, &ignored);
    path_list orphans = orphaned_frames(manifest, run);
    for (size_t i = 0; i < orphans.count; i++) {
        char *path = format_text("%s/%s", folder, orphans.items[i]);
        remove(path);
        free(path);
    }
    free(orphans.items);
    cJSON_Delete(manifest);
}

static bool put_in_place(const fixture_run *run, const char *draft, const char *folder,
                         failure *why) {
    if (rename(draft, folder) == 0 ||
        renameat2(AT_FDCWD, draft, AT_FDCWD, folder, RENAME_EXCHANGE) == 0) {
        return true;
    }
    remove_orphans(run, folder);
    return for_each_entry(draft, folder, NULL, move_over, why);
}

static bool replace_golden(const fixture_run *run, const char *draft, const char *folder,
                           failure *why) {
    const char *name = run->plan->fixture->name;
    // A killed approval may have left its draft.
    bool ok = discard(draft, folder, name, why) && write_run(run, draft, PNG_SMALL, why) &&
              write_manifest(run, draft, why) && for_each_entry(draft, folder, NULL, flush, why) &&
              put_in_place(run, draft, folder, why);
    failure ignored;
    return discard(draft, folder, name, ok ? why : &ignored) && ok;
}

bool approve_golden(const fixture_run *run, const char *folder, failure *why) {
    if (!make_parent_folder(folder, why)) {
        return false;
    }
    arena memory = {0};
    const char *real =
        is_folder(folder) ? arena_adopt(&memory, or_exit(realpath(folder, NULL))) : folder;
    const char *name = strrchr(real, '/') + 1;
    const char *root = arena_adopt(&memory, format_text("%.*s", (int)(name - real), real));
    const char *draft = arena_adopt(&memory, format_text("%s.%s.draft", root, name));
    int lock = open(root, O_RDONLY); // two approvals must not share a draft
    bool ok = lock >= 0 || FAIL(why, "%s: %s", root, strerror(errno));
    if (ok) {
        flock(lock, LOCK_EX);
        ok = replace_golden(run, draft, real, why);
        close(lock);
    }
    arena_free(&memory);
    return ok;
}
