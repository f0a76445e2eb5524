#include "gate/result.h"

#include "formats/json.h"
#include "formats/json_field.h"
#include "gate/selection.h"
#include "gate/trace_text.h"

const output_kind result_output = DOCUMENT_OUTPUT("a result", RESULT_FORMAT);

enum {
    RESULT_VERSION = 1
};

static const char *const status_names[] = {
    [FRAME_UNCHECKED] = "unchecked", [FRAME_SAME] = "same",       [FRAME_CHANGED] = "changed",
    [FRAME_RESIZED] = "changed",     [FRAME_MISSING] = "missing", [FRAME_TOLERATED] = "tolerated",
    [FRAME_GONE] = "gone",
};

static void add_text_if_any(cJSON *object, const char *key, const char *text) {
    if (text) {
        cJSON_AddStringToObject(object, key, text);
    }
}

static void add_bound(cJSON *object, const bound_verdict *bound, bool passes) {
    cJSON_AddStringToObject(object, "formula", bound->formula);
    cJSON_AddNumberToObject(object, "value", bound->value);
    if (!isinf(bound->min)) {
        cJSON_AddNumberToObject(object, "min", bound->min);
    }
    if (!isinf(bound->max)) {
        cJSON_AddNumberToObject(object, "max", bound->max);
    }
    cJSON_AddNumberToObject(object, "margin", bound->margin);
    cJSON_AddBoolToObject(object, "pass", passes);
}

static void add_check(cJSON *object, const check_verdict *check) {
    cJSON_AddStringToObject(object, "name", check->name);
    add_bound(object, &check->bounds.items[0], check_passes(check));
    cJSON *also = check->bounds.count > 1 ? cJSON_AddArrayToObject(object, "also") : NULL;
    for (size_t i = 1; i < check->bounds.count; i++) {
        add_bound(json_append_object(also), &check->bounds.items[i],
                  bound_holds(&check->bounds.items[i]));
    }
}

static void add_frame(cJSON *object, const frame_verdict *frame) {
    cJSON_AddStringToObject(object, "name", frame->name);
    cJSON_AddStringToObject(object, "image", frame->image);
    cJSON_AddStringToObject(object, "status", status_names[frame->status]);
    cJSON_AddNumberToObject(object, "pixels_changed", (double)frame->pixels_changed);
    add_text_if_any(object, "golden", frame->golden);
    add_text_if_any(object, "difference", frame->difference);
    add_text_if_any(object, "flip_map", frame->flip_map);
    if (has_flip(frame)) {
        cJSON_AddItemToObject(object, "flip", flip_json(&frame->flip));
    }
    add_trace_json(object, frame->trace);
}

static void add_patches(cJSON *object, const fixture *source, size_t frame) {
    const double size[] = {source->width, source->height};
    cJSON_AddItemToObject(object, "size", cJSON_CreateDoubleArray(size, COUNT_OF(size)));
    cJSON *patches = cJSON_AddArrayToObject(object, "patches");
    for (size_t i = 0; i < source->measures.count; i++) {
        const fixture_measure *measure = &source->measures.items[i];
        pixel_box box;
        if (measure->frame == frame && measure_box(source, measure, &box)) {
            const double sides[] = {box.left, box.top, box.right - box.left, box.bottom - box.top};
            cJSON *patch = json_append_object(patches);
            cJSON_AddStringToObject(patch, "name", measure->name);
            cJSON_AddItemToObject(patch, "box", cJSON_CreateDoubleArray(sides, COUNT_OF(sides)));
        }
    }
}

static void add_moved(cJSON *object, const moved_number *moved) {
    cJSON_AddStringToObject(object, "name", moved->name);
    cJSON_AddNumberToObject(object, "golden", moved->before);
    cJSON_AddNumberToObject(object, "value", moved->after);
}

static void add_lines(cJSON *object, const char *key, const char *const *lines, size_t count) {
    cJSON *list = cJSON_AddArrayToObject(object, key);
    for (size_t i = 0; i < count; i++) {
        cJSON_AddItemToArray(list, cJSON_CreateString(lines[i]));
    }
}

cJSON *verdict_json(const verdict *found) {
    cJSON *object = or_exit(cJSON_CreateObject());
    cJSON_AddStringToObject(object, "name", found->fixture->name);
    cJSON_AddStringToObject(object, "path", found->fixture->path);
    add_text_if_any(object, "description", found->fixture->description);
    cJSON_AddBoolToObject(object, "pass", verdict_passes(found));
    add_text_if_any(object, "approve", found->approve_command);
    add_text_if_any(object, "fingerprint", found->fingerprint);
    add_lines(object, "problems", found->problems.items, found->problems.count);
    add_lines(object, "notes", found->notes.items, found->notes.count);
    cJSON *checks = cJSON_AddArrayToObject(object, "checks");
    for (size_t i = 0; i < found->checks.count; i++) {
        add_check(json_append_object(checks), &found->checks.items[i]);
    }
    cJSON *frames = cJSON_AddArrayToObject(object, "frames");
    for (size_t i = 0; i < found->frames.count; i++) {
        cJSON *frame = json_append_object(frames);
        add_frame(frame, &found->frames.items[i]);
        add_patches(frame, found->fixture, i);
    }
    cJSON *moved = cJSON_AddArrayToObject(object, "moved");
    for (size_t i = 0; i < found->moved.count; i++) {
        add_moved(json_append_object(moved), &found->moved.items[i]);
    }
    if (found->tolerance) {
        cJSON_AddItemToObject(object, "tolerance", tolerance_json(found->tolerance));
    }
    return object;
}

cJSON *device_json(const device_info *device) {
    cJSON *object = or_exit(cJSON_CreateObject());
    cJSON_AddStringToObject(object, "name", device->name);
    cJSON_AddStringToObject(object, "driver", device->driver);
    cJSON_AddStringToObject(object, "type", device->is_cpu ? "cpu" : "gpu");
    return object;
}

cJSON *result_json(const device_info *device, const verdict *verdicts, size_t count,
                   const run_faults *faults) {
    size_t passed = count - count_failed(verdicts, count);
    cJSON *fixtures = or_exit(cJSON_CreateArray());
    for (size_t i = 0; i < count; i++) {
        cJSON_AddItemToArray(fixtures, verdict_json(&verdicts[i]));
    }
    cJSON *result = start_document(RESULT_FORMAT, RESULT_VERSION);
    if (device) {
        cJSON_AddItemToObject(result, "device", device_json(device));
    }
    cJSON_AddBoolToObject(result, "pass",
                          count > 0 && passed == count && !faults->problem &&
                              faults->orphans.names.count == 0);
    add_lines(result, "problems", &faults->problem, faults->problem != NULL);
    add_lines(result, "orphans", faults->orphans.names.items, faults->orphans.names.count);
    cJSON_AddNumberToObject(result, "passed", (double)passed);
    cJSON_AddNumberToObject(result, "failed", (double)(count - passed));
    cJSON_AddItemToObject(result, "fixtures", fixtures);
    return result;
}

static void validate(json_field root) {
    expect_format(root, RESULT_FORMAT, RESULT_VERSION);
    json_field fixtures = required(field_member(root, "fixtures"));
    list_size(fixtures);
    FOR_EACH_FIELD(entry, fixtures) {
        read_text(required(field_member(entry, "name")), NULL);
        read_text(required(field_member(entry, "path")), NULL);
        read_switch(required(field_member(entry, "pass")), false);
    }
}

cJSON *read_result(const char *path, failure *why) {
    return read_valid_document(path, validate, why);
}
