#include "gate/golden.h"

#include "formats/json.h"
#include "gate/evidence.h"
#include "gate/manifest.h"
#include "gate/numbers.h"
#include "support/files.h"
#include "support/stages.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct comparison {
    const char *folder;
    const char *out;
    verdict *found;
} comparison;

static bool compare_frame(const fixture_run *run, size_t frame, void *context, failure *why) {
    const comparison *with = context;
    if (!remove_evidence(&with->found->frames.items[frame], with->out, why)) {
        return false;
    }
    char *path = frame_path(run, frame, with->folder);
    const deep_image drawn = frame_in_full(&run->drawing, frame);
    deep_image golden = {0};
    bool ok = !is_file(path) ||
              (deep_image_read_file(path, &golden, why) &&
               compare_frame_with_golden(&golden, &drawn, with->found, frame, with->out, why));
    deep_image_free(&golden);
    free(path);
    return ok;
}

static void report_frame(const fixture_run *run, size_t index, const comparison *with,
                         verdict *found) {
    frame_verdict *frame = &found->frames.items[index];
    frame->stored = arena_adopt(&found->memory, frame_path(run, index, with->folder));
    if (frame->status == FRAME_MISSING) {
        add_problem(found, "%s: no golden frame in %s", frame->name, with->folder);
    } else if (frame->status == FRAME_RESIZED) {
        add_problem(found, "%s: the golden frame has another size", frame->name);
    }
    report_change(found, index, with->out);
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
    comparison with = {folder, out, found};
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
