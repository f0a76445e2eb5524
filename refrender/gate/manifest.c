#include "gate/manifest.h"

#include "assets/json.h"
#include "assets/json_field.h"
#include "scene/settings_json.h"
#include "support/files.h"

#include <stdlib.h>
#include <string.h>

#define FORMAT "skink-golden"

enum {
    VERSION = 1
};

bool write_manifest(const fixture_run *run, const char *folder, failure *why) {
    cJSON *manifest = start_document(FORMAT, VERSION);
    cJSON_AddStringToObject(manifest, "media", run->drawing.media_hash);
    add_settings_json(manifest, &run->plan->settings);
    cJSON *frames = cJSON_AddArrayToObject(manifest, "frames");
    for (size_t i = 0; i < run->plan->fixture->frames.count; i++) {
        char *file = frame_file_name(run->plan->fixture, i);
        cJSON_AddItemToArray(frames, cJSON_CreateString(file));
        free(file);
    }
    char *path = format_text("%s/" GOLDEN_MANIFEST, folder);
    output_set files = {0};
    bool ok = end_outputs(&files, json_stage_file(&files, path, &new_output, manifest, why), why);
    free(path);
    cJSON_Delete(manifest);
    return ok;
}

static void validate(json_field root) {
    expect_format(root, FORMAT, VERSION);
    read_text(required(field_member(root, "media")), NULL);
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
    cJSON *manifest = json_read_file(path, why);
    arena memory = {0};
    json_reader reader = {&memory, why};
    if (manifest) {
        validate((json_field){manifest, &reader});
    }
    if (reader.failed) {
        add_failure_context(why, "%s", path);
        cJSON_Delete(manifest);
        manifest = NULL;
    }
    arena_free(&memory);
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

void compare_manifest(const cJSON *manifest, const fixture_run *run, verdict *found) {
    const char *media = json_text_at(manifest, "media");
    if (strcmp(media, run->drawing.media_hash) != 0) {
        add_problem(found, "the golden was made with other media");
    }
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

bool holds_golden(const char *folder) {
    char *path = format_text("%s/" GOLDEN_MANIFEST, folder);
    bool found = is_file(path);
    free(path);
    return found;
}
