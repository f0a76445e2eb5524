#include "gate/golden.h"

#include "formats/json.h"
#include "gate/image_diff.h"
#include "gate/manifest.h"
#include "gate/numbers.h"
#include "support/files.h"
#include "support/stages.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define GOLDEN_COPIES "golden"
#define FLIP_MAPS "flip"
#define CHANGE_MAPS "difference"

typedef struct comparison {
    const char *folder;
    const char *out;
    frame_verdict *frames;
    const flip_tolerance *tolerance;
} comparison;

// From the output folder.
static char *evidence_path(const fixture_run *run, size_t frame, const char *kind) {
    char *folder = format_text("%s/%s", run->plan->fixture->name, kind);
    char *path = frame_path(run, frame, folder);
    free(folder);
    return path;
}

static bool write_evidence(const fixture_run *run, size_t frame, const char *out, const char *kind,
                           const skink_image *image, failure *why) {
    char *folder = format_text("%s/%s/%s", out, run->plan->fixture->name, kind);
    char *path = frame_path(run, frame, folder);
    bool ok = png_write_file(path, image, PNG_QUICK, why);
    free(path);
    free(folder);
    return ok;
}

// An earlier run's would pass for this one's.
static bool remove_evidence(const fixture_run *run, size_t frame, const char *out, failure *why) {
    static const char *const kinds[] = {GOLDEN_COPIES, CHANGE_MAPS, FLIP_MAPS};
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(kinds); i++) {
        char *file = evidence_path(run, frame, kinds[i]);
        char *path = format_text("%s/%s", out, file);
        ok = remove_output(path, &png_output, why);
        free(path);
        free(file);
    }
    return ok;
}

static bool compare_images(const fixture_run *run, size_t frame, const comparison *with,
                           const deep_image *stored, failure *why) {
    const skink_image *golden = &stored->image;
    const skink_image *image = &run->drawing.images[frame];
    const deep_image drawn = {*image};
    frame_verdict *found = &with->frames[frame];
    if (!have_one_size(golden, image)) {
        found->status = FRAME_RESIZED;
        found->pixels_changed = (size_t)image->width * image->height;
        return write_evidence(run, frame, with->out, GOLDEN_COPIES, golden, why);
    }
    pixel_changes changes = find_deep_changes(&drawn, stored);
    found->pixels_changed = changes.count;
    found->status = found->pixels_changed > 0 ? FRAME_CHANGED : FRAME_SAME;
    if (found->status == FRAME_SAME) {
        return true;
    }
    skink_image errors;
    found->flip = measure_deep_flip(stored, &drawn, &errors);
    if (with->tolerance && !changes.touches_alpha && is_tolerated(&found->flip, with->tolerance)) {
        found->status = FRAME_TOLERATED;
    }
    skink_image map = map_deep_changes(&drawn, stored);
    bool ok = write_evidence(run, frame, with->out, GOLDEN_COPIES, golden, why) &&
              write_evidence(run, frame, with->out, CHANGE_MAPS, &map, why) &&
              write_evidence(run, frame, with->out, FLIP_MAPS, &errors, why);
    skink_image_free(NULL, &errors);
    skink_image_free(NULL, &map);
    return ok;
}

static bool compare_frame(const fixture_run *run, size_t frame, void *context, failure *why) {
    const comparison *with = context;
    if (!remove_evidence(run, frame, with->out, why)) {
        return false;
    }
    char *path = frame_path(run, frame, with->folder);
    deep_image golden = {0};
    bool ok = !is_file(path) || (deep_image_read_file(path, &golden, why) &&
                                 compare_images(run, frame, with, &golden, why));
    deep_image_free(&golden);
    free(path);
    return ok;
}

static void report_frame(const fixture_run *run, size_t index, const comparison *with,
                         verdict *found) {
    frame_verdict *frame = &found->frames.items[index];
    if (frame->pixels_changed > 0) {
        frame->golden = arena_adopt(&found->memory, evidence_path(run, index, GOLDEN_COPIES));
    }
    if (frame->status == FRAME_SAME) {
        frame->twin = arena_adopt(&found->memory, frame_path(run, index, with->folder));
    } else if (frame->status == FRAME_MISSING) {
        add_problem(found, "%s: no golden frame in %s", frame->name, with->folder);
    } else if (frame->status == FRAME_RESIZED) {
        add_problem(found, "%s: the golden frame has another size", frame->name);
    } else if (frame->pixels_changed > 0) {
        frame->difference = arena_adopt(&found->memory, evidence_path(run, index, CHANGE_MAPS));
        frame->flip_map = arena_adopt(&found->memory, evidence_path(run, index, FLIP_MAPS));
    }
    if (frame->status == FRAME_CHANGED) {
        const char *flip =
            arena_adopt(&found->memory, describe_flip(&frame->flip, with->tolerance));
        add_problem(found, "%s: %zu %s changed, %s; see %s/%s", frame->name, frame->pixels_changed,
                    frame->pixels_changed == 1 ? "pixel" : "pixels", flip, with->out,
                    frame->difference);
    }
}

static bool tolerates_a_frame(const verdict *found) {
    bool any = false;
    for (size_t i = 0; i < found->frames.count; i++) {
        any = any || found->frames.items[i].status == FRAME_TOLERATED;
    }
    return any;
}

static bool compare_numbers(const fixture_run *run, const char *folder, verdict *found,
                            failure *why) {
    char *path = format_text("%s/" NUMBERS_FILE, folder);
    bool exists = is_file(path);
    cJSON *golden = exists ? json_read_file(path, why) : NULL;
    if (!exists) {
        add_problem(found, "no golden numbers in %s", folder);
    } else if (golden && !same_numbers(golden, run->numbers)) {
        // Figures move with the pixels, so a tolerated frame excuses them. The checks still apply.
        if (!find_moved_numbers(golden, run->numbers, &found->memory, &found->moved) ||
            !tolerates_a_frame(found)) {
            add_problem(found, "the numbers differ from %s", path);
        }
    }
    bool ok = !exists || golden;
    cJSON_Delete(golden);
    free(path);
    return ok;
}

bool compare_with_golden(const fixture_run *run, const char *folder, const char *out,
                         verdict *found, failure *why) {
    enter_stage("comparing");
    for (size_t i = 0; i < found->frames.count; i++) {
        found->frames.items[i].status = FRAME_MISSING;
    }
    if (!holds_golden(folder)) {
        add_problem(found, "no golden in %s", folder);
        return true;
    }
    cJSON *manifest = read_manifest(folder, why);
    if (!manifest) {
        return false;
    }
    comparison with = {folder, out, found->frames.items, found->tolerance};
    bool ok = for_each_frame(run, compare_frame, &with, why);
    if (ok) {
        compare_manifest(manifest, run, found);
    }
    cJSON_Delete(manifest);
    for (size_t i = 0; ok && i < found->frames.count; i++) {
        report_frame(run, i, &with, found);
    }
    return ok && compare_numbers(run, folder, found, why);
}
