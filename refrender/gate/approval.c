#include "gate/approval.h"

#include "gate/frame_files.h"
#include "gate/manifest.h"
#include "support/drafts.h"
#include "support/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

// Each gives false on failure, with errno set.
typedef bool (*entry_step)(const char *path, const char *counterpart);

// Calls `step` with each entry of `folder` and its namesake in `other`.
static bool for_each_entry(const char *folder, const char *other, entry_step step, failure *why) {
    DIR *entries = opendir(folder);
    if (!entries) {
        return errno == ENOENT || FAIL(why, "%s: %s", folder, strerror(errno));
    }
    bool ok = true;
    for (struct dirent *entry = readdir(entries); ok && entry; entry = readdir(entries)) {
        char *path = format_text("%s/%s", folder, entry->d_name);
        char *counterpart = format_text("%s/%s", other, entry->d_name);
        ok = strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0 ||
             step(path, counterpart) || FAIL(why, "%s: %s", path, strerror(errno));
        free(counterpart);
        free(path);
    }
    closedir(entries);
    return ok;
}

static bool flush(const char *path, const char *counterpart) {
    (void)counterpart;
    int file = open(path, O_RDONLY);
    bool ok = file >= 0 && fsync(file) == 0;
    return file >= 0 && close(file) == 0 && ok;
}

static bool move_over(const char *path, const char *counterpart) {
    return rename(path, counterpart) == 0;
}

static bool keep_unless_draft(const char *path, const char *counterpart) {
    return is_draft_name(basename(path)) ? remove(path) == 0 : move_over(path, counterpart);
}

static void remove_within(const char *folder, const char *file) {
    char *path = format_text("%s/%s", folder, file);
    remove(path);
    free(path);
}

static void remove_orphans(const fixture_run *run, const char *folder) {
    failure ignored; // a damaged manifest lists nothing
    cJSON *manifest = read_manifest(folder, &ignored);
    path_list orphans = orphaned_frames(manifest, run);
    for (size_t i = 0; i < orphans.count; i++) {
        remove_within(folder, orphans.items[i]);
    }
    free(orphans.items);
    cJSON_Delete(manifest);
}

// A golden's own files go, the manifest that lists them last. Anything else that was kept beside
// them moves to the new folder.
static bool discard(const fixture_run *run, const char *draft, const char *folder, failure *why) {
    remove_orphans(run, draft);
    for (size_t i = 0; i < run->plan->fixture->frames.count; i++) {
        char *path = frame_path(run, i, draft);
        remove(path);
        free(path);
    }
    remove_within(draft, NUMBERS_FILE);
    remove_within(draft, GOLDEN_MANIFEST);
    bool ok = for_each_entry(draft, folder, keep_unless_draft, why);
    rmdir(draft);
    return ok;
}

// Where folders cannot be exchanged, files go one by one, and a kill can leave a mixture.
static bool put_in_place(const fixture_run *run, const char *draft, const char *folder,
                         failure *why) {
    if (rename(draft, folder) == 0 ||
        renameat2(AT_FDCWD, draft, AT_FDCWD, folder, RENAME_EXCHANGE) == 0) {
        return true;
    }
    remove_orphans(run, folder);
    return for_each_entry(draft, folder, move_over, why);
}

static bool lists_frame(const cJSON *manifest, const char *file) {
    const cJSON *frame = NULL;
    cJSON_ArrayForEach (frame, cJSON_GetObjectItemCaseSensitive(manifest, "frames")) {
        if (strcmp(frame->valuestring, file) == 0) {
            return true;
        }
    }
    return false;
}

static bool check_within(const char *folder, const char *file, const output_kind *kind,
                         failure *why) {
    char *path = join_path(folder, file);
    bool ok = check_golden_output(path, kind, why);
    free(path);
    return ok;
}

// A manifest says which files are the golden's, even damaged ones. A damaged manifest vouches for
// those of the right names. Without any, each must look like Skink's.
static bool check_old_frame(const fixture_run *run, size_t frame, const char *folder,
                            const cJSON *manifest, failure *why) {
    char *path = frame_path(run, frame, folder);
    const output_kind *kind = manifest && !lists_frame(manifest, basename(path)) ? &new_output
                              : holds_golden(folder)                             ? &own_output
                                                     : frame_kind_at(path, NULL);
    bool ok = check_golden_output(path, kind, why);
    free(path);
    return ok;
}

static bool check_old_files(const fixture_run *run, const char *folder, failure *why) {
    if (!check_within(folder, GOLDEN_MANIFEST, &manifest_output, why)) {
        return false;
    }
    cJSON *manifest = read_manifest(folder, &(failure){0});
    const char *other = other_renderer_of(manifest, run);
    bool ok = (!other || FAIL(why, "%s %s: keep both with --golden DIR, or delete it first", folder,
                              other)) &&
              check_within(folder, NUMBERS_FILE,
                           holds_golden(folder) ? &own_output : &numbers_output, why);
    for (size_t i = 0; ok && i < run->plan->fixture->frames.count; i++) {
        ok = check_old_frame(run, i, folder, manifest, why);
    }
    path_list orphans = orphaned_frames(manifest, run);
    for (size_t i = 0; ok && i < orphans.count; i++) {
        ok = check_within(folder, orphans.items[i], &own_output, why);
    }
    free(orphans.items);
    cJSON_Delete(manifest);
    return ok;
}

static bool replace_golden(const fixture_run *run, const char *draft, const char *folder,
                           failure *why) {
    // A killed approval may have left its draft. The manifest is written first, to list its files.
    bool ok = discard(run, draft, folder, why) && make_folders(draft, why) &&
              write_manifest(run, draft, why) && write_run(run, NULL, draft, PNG_SMALL, why) &&
              for_each_entry(draft, folder, flush, why) && put_in_place(run, draft, folder, why);
    failure ignored;
    return discard(run, draft, folder, ok ? why : &ignored) && ok;
}

bool approve_golden(const fixture_run *run, const char *folder, failure *why) {
    if (access(folder, F_OK) == 0 && !is_folder(folder)) {
        return FAIL(why, "%s is not a golden's folder, and is not replaced", folder);
    }
    if (!make_parent_folder(folder, why)) {
        return false;
    }
    arena memory = {0};
    const char *real = arena_adopt(&memory, resolve_path(folder));
    const char *name = strrchr(real, '/') + 1;
    const char *root = arena_adopt(&memory, format_text("%.*s", (int)(name - real), real));
    const char *draft = arena_adopt(&memory, format_text("%s.%s.draft", root, name));
    int lock = open(root, O_RDONLY); // two approvals must not share a draft
    bool ok = lock >= 0 || FAIL(why, "%s: %s", root, strerror(errno));
    if (ok) {
        flock(lock, LOCK_EX);
        hold_signals();
        ok = check_old_files(run, real, why) && replace_golden(run, draft, real, why);
        release_signals();
        close(lock);
    }
    arena_free(&memory);
    return ok;
}
