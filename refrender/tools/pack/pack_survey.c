#include "tools/pack/pack_survey.h"

#include "support/files.h"
#include "tools/pack/pack_tree.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct survey {
    const pack_output *output;
    name_table found;   // in the folder
    name_table stems;   // of the result's images
    bool is_unrecorded; // the folder holds part of this very result, with no record of it
} survey;

// For a file that is to be replaced or removed, or to serve as it is.
static bool check_own(const pack_output *output, const char *name, const char *path, failure *why) {
    struct stat about;
    if (lstat(path, &about) != 0 || !S_ISREG(about.st_mode)) {
        return FAIL(why, "%s is not a plain file, so Skink did not write it" WAY_OUT, path);
    }
    hex_digest digest;
    if (!digest_file(path, &digest, why)) {
        return false;
    }
    bool stays = has_name(&output->result.paths, name) && !has_name(&output->written.paths, name);
    if (pack_record_has(stays ? &output->result : &output->earlier, name, &digest)) {
        return true;
    }
    if (has_name(&output->earlier.paths, name)) {
        return FAIL(why, "%s has been edited since Skink wrote it, and would be %s" WAY_OUT, path,
                    has_name(&output->result.paths, name) ? "replaced" : "removed");
    }
    return FAIL(
        why, "%s would be replaced, and there is no record that Skink wrote it" WAY_OUT "%s", path,
        output->earlier.paths.names.count > 0
            ? ""
            : " (Skink 0.1.0 kept no record: delete a folder that it wrote)");
}

static bool check_found_files(survey *state, arena *stale, failure *why) {
    const pack_output *output = state->output;
    bool ok = true;
    for (size_t i = 0; ok && i < state->found.names.count; i++) {
        const char *name = state->found.names.items[i];
        bool is_old = has_name(&output->earlier.paths, name);
        bool is_new = has_name(&output->result.paths, name);
        char *path = format_text("%s/%s", output->folder, name);
        ok = (!is_old && !is_new) || check_own(output, name, path, why);
        state->is_unrecorded |= is_new && !is_old;
        if (is_old && !is_new) {
            arena_adopt(stale, path);
        } else {
            free(path);
        }
    }
    return ok;
}

// Where the disk ignores case, or a folder cannot be listed, a file may be there unseen.
static bool check_unseen_files(const survey *state, failure *why) {
    const name_table *names = &state->output->result.paths;
    bool ok = true;
    for (size_t i = 0; ok && i < names->names.count; i++) {
        char *path = format_text("%s/%s", state->output->folder, names->names.items[i]);
        ok = has_name(&state->found, names->names.items[i]) || !is_file(path) ||
             FAIL(why, "%s exists, perhaps with other capitals, and is not replaced" WAY_OUT, path);
        free(path);
    }
    return ok;
}

// Luanti finds an image in any of a pack's folders and under any extension.
static char *stem_of(const char *path) {
    size_t length = 0;
    skink_kind_of_file(basename(path), &length);
    return or_exit(strndup(basename(path), length));
}

static void list_stems(survey *state) {
    const name_table *paths = &state->output->result.paths;
    for (size_t i = 0; i < paths->names.count; i++) {
        if (is_image_name(paths->names.items[i])) {
            char *stem = stem_of(paths->names.items[i]);
            name_table_add(&state->stems, stem);
            free(stem);
        }
    }
}

static bool check_other_image(const survey *state, const media_file *file, failure *why) {
    const pack_output *output = state->output;
    char *stem = stem_of(file->name);
    bool ok =
        file->role == MEDIA_IGNORED || !has_name(&state->stems, stem) ||
        FAIL(why, "%s is no part of this result, but would shadow or pair with its '%s'" WAY_OUT,
             file->path, stem);
    free(stem);
    hex_digest digest;
    if (!ok || !digest_file(file->path, &digest, why)) {
        return false;
    }
    if (has_name(&output->earlier.digests, digest.text) &&
        !has_name(&output->result.digests, digest.text)) {
        return FAIL(why,
                    "%s is a copy of an earlier result's image, and would outlive its "
                    "licence" WAY_OUT,
                    file->path);
    }
    return !state->is_unrecorded ||
           FAIL(why,
                "%s is no part of this result, and may be left from a run that kept no "
                "record" WAY_OUT,
                file->path);
}

static bool check_other_file(const survey *state, const media_file *file, failure *why) {
    if (state->output->has_green_up && strcmp(file->relative_path, MINECRAFT_MARKER) == 0) {
        return FAIL(why, "%s would have the new pack's green read as down" WAY_OUT, file->path);
    }
    return !is_image_name(file->name) || check_other_image(state, file, why);
}

static void add_linked_files(const char *folder, const char *link, name_table *files) {
    char *path = format_text("%s/%s", folder, link);
    name_table linked = list_tree(path, is_content_folder);
    for (size_t i = 0; i < linked.names.count; i++) {
        char *name = format_text("%s/%s", link, linked.names.items[i]);
        name_table_add(files, name);
        free(name);
    }
    name_table_free(&linked);
    free(path);
}

static name_table list_other_files(const survey *state) {
    const pack_output *output = state->output;
    name_table others = {0};
    for (size_t i = 0; i < state->found.names.count; i++) {
        const char *name = state->found.names.items[i];
        if (!has_name(&output->earlier.paths, name) && !has_name(&output->result.paths, name)) {
            name_table_add(&others, name);
            add_linked_files(output->folder, name, &others);
        }
    }
    return others;
}

// Not by media_folder_open(), which would read a mod.conf there and so make it an input.
static bool check_other_files(const survey *state, failure *why) {
    name_table others = list_other_files(state);
    media_folder folder;
    media_folder_of_names(state->output->folder, others.names.items, others.names.count, &folder);
    bool ok = true;
    for (size_t i = 0; ok && i < folder.files.count; i++) {
        const media_file *file = &folder.files.items[i];
        ok = is_hidden_path(file->relative_path) || !is_file(file->path) ||
             check_other_file(state, file, why);
    }
    media_folder_close(&folder);
    name_table_free(&others);
    return ok;
}

bool survey_output(const pack_output *output, arena *stale, failure *why) {
    survey state = {output, list_tree(output->folder, is_content_folder)};
    list_stems(&state);
    bool ok = check_found_files(&state, stale, why) && check_unseen_files(&state, why) &&
              check_other_files(&state, why);
    name_table_free(&state.found);
    name_table_free(&state.stems);
    return ok;
}
