#include "gate/source_changes.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_NAMED_FILES = 20
};

typedef enum change {
    CHANGE_NONE,
    CHANGE_EDITED,
    CHANGE_GONE,
    CHANGE_NEW,
} change;

// Its text is the golden's or the drawing's.
typedef struct changed_file {
    change kind;
    const char *name;
    const char *from;
    const char *path; // NULL where there is none to name
} changed_file;

typedef LIST(changed_file) changed_files;

static changed_files find_changed_files(const cJSON *recorded, const source_files *files) {
    changed_files changed = {0};
    bool *is_recorded = allocate(files->list.count, sizeof *is_recorded);
    const cJSON *entry = NULL;
    cJSON_ArrayForEach (entry, recorded) {
        changed_file then = {CHANGE_GONE, json_text_at(entry, "name"), json_text_at(entry, "from")};
        const source_file *now = find_source(files, then.name, then.from);
        if (now) {
            is_recorded[now - files->list.items] = true;
            bool is_same = strcmp(now->digest.text, json_text_at(entry, "sha256")) == 0;
            then.kind = is_same ? CHANGE_NONE : CHANGE_EDITED;
            then.path = now->path;
        }
        if (then.kind != CHANGE_NONE) {
            LIST_APPEND(&changed, then);
        }
    }
    for (size_t i = 0; i < files->list.count; i++) {
        const source_file *now = &files->list.items[i];
        if (!is_recorded[i]) {
            LIST_APPEND(&changed, (changed_file){CHANGE_NEW, now->name, now->from, now->path});
        }
    }
    free(is_recorded);
    return changed;
}

static const char *describe_change(const changed_file *file, verdict *found) {
    char *text = file->kind == CHANGE_GONE
                     ? format_text("%s (%s) is no longer used", file->name, file->from)
                     : format_text("%s %s", file->path ? file->path : file->name,
                                   file->kind == CHANGE_NEW ? "is new" : "has changed");
    return arena_adopt(&found->memory, text);
}

static void compare_media(const cJSON *recorded, const drawing *drawn, verdict *found) {
    changed_files changed = find_changed_files(recorded, &drawn->media);
    for (size_t i = 0; i < changed.count && i < MOST_NAMED_FILES; i++) {
        add_problem(found, "the golden was made with other media: %s",
                    describe_change(&changed.items[i], found));
    }
    if (changed.count > MOST_NAMED_FILES) {
        add_problem(found, "and %zu more files of the media differ",
                    changed.count - MOST_NAMED_FILES);
    }
    free(changed.items);
}

// An edit that moves no pixel passes, so that neither a tidying nor an upgrade fails every golden.
static void compare_shaders(const cJSON *recorded, const drawing *drawn, verdict *found) {
    changed_files changed = find_changed_files(recorded, &drawn->shaders);
    name_table built_in = {0};
    for (size_t i = 0; i < changed.count; i++) {
        const changed_file *file = &changed.items[i];
        if (strcmp(file->from, FROM_BUILT_IN) != 0) {
            (frames_differ(found) || file->kind == CHANGE_GONE ? add_problem : add_note)(
                found, "the golden was made with other shaders: %s", describe_change(file, found));
        } else if (file->kind == CHANGE_EDITED) {
            name_table_add(&built_in, file->name);
        }
    }
    if (built_in.names.count > 0 && frames_differ(found)) {
        add_problem(found, "the golden was made with other built-in shaders: %s",
                    (char *)arena_adopt(&found->memory, join_names(&built_in)));
    }
    name_table_free(&built_in);
    free(changed.items);
}

void compare_sources(const cJSON *manifest, const drawing *drawn, verdict *found) {
    const char *one_hash = json_text_at(manifest, "media");
    if (!one_hash) {
        compare_media(cJSON_GetObjectItemCaseSensitive(manifest, "media"), drawn, found);
        if (!found->has_foreign_golden) {
            compare_shaders(cJSON_GetObjectItemCaseSensitive(manifest, "shaders"), drawn, found);
        }
    } else if (strcmp(one_hash, drawn->media_hash) != 0) {
        add_problem(found, "the golden was made with other media; it is too old to say which file");
    } else if (frames_differ(found) && !found->has_foreign_golden) {
        add_problem(found, "the golden is from Skink 0.1.0, whose shaders rounded otherwise; that "
                           "alone moves a few pixels");
    }
}
