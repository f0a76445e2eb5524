#include "gate/manifest.h"

#include "formats/json.h"
#include "formats/json_field.h"
#include "gate/source_changes.h"
#include "scene/settings_json.h"
#include "support/files.h"

#include <stdlib.h>
#include <string.h>

#define FORMAT "skink-golden"
#define SUPPLIED_KEY "other_renderer"

enum {
    VERSION = 2 // in version 1, "media" is one hash of all the files, and there is no "shaders"
};

const output_kind manifest_output = DOCUMENT_OUTPUT("a golden's manifest", FORMAT);

static void add_sources(cJSON *manifest, const char *key, const source_files *files) {
    cJSON *list = cJSON_AddArrayToObject(manifest, key);
    for (size_t i = 0; i < files->list.count; i++) {
        cJSON *entry = json_append_object(list);
        cJSON_AddStringToObject(entry, "name", files->list.items[i].name);
        cJSON_AddStringToObject(entry, "from", files->list.items[i].from);
        cJSON_AddStringToObject(entry, "sha256", files->list.items[i].digest.text);
    }
}

cJSON *make_manifest(const fixture_run *run) {
    cJSON *manifest = start_document(FORMAT, VERSION);
    if (run->drawing.frames_folder) {
        cJSON_AddTrueToObject(manifest, SUPPLIED_KEY);
    }
    add_sources(manifest, "media", &run->drawing.media);
    add_sources(manifest, "shaders", &run->drawing.shaders);
    add_settings_json(manifest, &run->plan->settings);
    cJSON *frames = cJSON_AddArrayToObject(manifest, "frames");
    for (size_t i = 0; i < run->plan->fixture->frames.count; i++) {
        char *file = frame_file_name(run->plan->fixture, i);
        cJSON_AddItemToArray(frames, cJSON_CreateString(file));
        free(file);
    }
    return manifest;
}

bool write_manifest(const fixture_run *run, const char *folder, failure *why) {
    cJSON *manifest = make_manifest(run);
    char *path = format_text("%s/" GOLDEN_MANIFEST, folder);
    output_set files = {0};
    bool ok = end_outputs(&files, json_stage_file(&files, path, &new_output, manifest, why), why);
    free(path);
    cJSON_Delete(manifest);
    return ok;
}

static void validate_sources(json_field list) {
    list_size(required(list));
    FOR_EACH_FIELD(file, list) {
        read_text(required(field_member(file, "name")), NULL);
        read_text(required(field_member(file, "from")), NULL);
        read_text(required(field_member(file, "sha256")), NULL);
    }
}

static void validate(json_field root) {
    expect_format(root, FORMAT, VERSION);
    if (read_whole(field_member(root, "version"), VERSION, 1, INFINITY) == 1) {
        read_text(required(field_member(root, "media")), NULL);
    } else {
        validate_sources(field_member(root, "media"));
        validate_sources(field_member(root, "shaders"));
    }
    read_switch(field_member(root, SUPPLIED_KEY), false);
    json_field values = required(field_member(root, "settings"));
    object_size(values);
    FOR_EACH_FIELD(value, values) {
        if (!cJSON_IsNumber(value.value)) {
            complain(value, "expected a number");
        }
    }
    json_field frames = required(field_member(root, "frames"));
    list_size(frames);
    FOR_EACH_FIELD(frame, frames) {
        const char *file = read_text(frame, "");
        const char *extension = strrchr(file, '.');
        if (strchr(file, '/') || !extension || strcmp(extension, ".png") != 0) {
            complain(frames, "'%s' is not the name of a frame's file", file);
        }
    }
}

cJSON *read_manifest(const char *folder, failure *why) {
    char *path = format_text("%s/" GOLDEN_MANIFEST, folder);
    cJSON *manifest = read_valid_document(path, validate, why);
    free(path);
    return manifest;
}

static bool has_frame_file(const fixture *source, const char *file) {
    bool found = false;
    for (size_t i = 0; !found && i < source->frames.count; i++) {
        char *own = frame_file_name(source, i);
        found = strcmp(own, file) == 0;
        free(own);
    }
    return found;
}

path_list orphaned_frames(const cJSON *manifest, const fixture_run *run) {
    path_list orphans = {0};
    const cJSON *frames = cJSON_GetObjectItemCaseSensitive(manifest, "frames");
    const cJSON *frame = NULL;
    cJSON_ArrayForEach (frame, frames) {
        if (!has_frame_file(run->plan->fixture, frame->valuestring)) {
            LIST_APPEND(&orphans, frame->valuestring);
        }
    }
    return orphans;
}

const char *other_renderer_of(const cJSON *manifest, const fixture_run *run) {
    bool was_supplied = cJSON_IsTrue(cJSON_GetObjectItemCaseSensitive(manifest, SUPPLIED_KEY));
    return !manifest || was_supplied == (run->drawing.frames_folder != NULL) ? NULL
           : was_supplied ? "was made from another renderer's frames, and no --frames is given"
                          : "was drawn by Skink, and --frames gives another renderer's";
}

// A client may be held to Skink's frames. But if Skink's are held to a client's, the client has
// gone unchecked, however alike they are.
static void compare_renderers(const cJSON *manifest, const fixture_run *run, verdict *found) {
    const char *other = other_renderer_of(manifest, run);
    found->has_foreign_golden = other != NULL;
    if (other) {
        (frames_differ(found) || !run->drawing.frames_folder ? add_problem : add_note)(
            found, "the golden %s", other);
    }
}

void compare_manifest(const cJSON *manifest, const fixture_run *run, verdict *found) {
    compare_renderers(manifest, run, found);
    compare_sources(manifest, &run->drawing, found);
    // A golden has no word on a setting that is newer than it.
    const cJSON *values = cJSON_GetObjectItemCaseSensitive(manifest, "settings");
    for (size_t i = 0; i < setting_count(); i++) {
        const cJSON *then = cJSON_GetObjectItemCaseSensitive(values, setting_name(i));
        double now = setting_value(&run->plan->settings, i);
        if (then && (float)cJSON_GetNumberValue(then) != (float)now) {
            add_problem(found, "the golden was made with other settings: %s=%g, not %g",
                        setting_name(i), cJSON_GetNumberValue(then), now);
        }
    }
    path_list orphans = orphaned_frames(manifest, run);
    for (size_t i = 0; i < orphans.count; i++) {
        add_problem(found, "the golden has %s, which the fixture no longer draws",
                    orphans.items[i]);
    }
    free(orphans.items);
}
