#include "gate/evidence.h"

#include "gate/image_diff.h"

#include <stdlib.h>

#define FLIP_MAPS "flip"
#define CHANGE_MAPS "difference"

char *evidence_path(const fixture_run *run, size_t frame, const char *kind) {
    char *folder = format_text("%s/%s", run->plan->fixture->name, kind);
    char *path = frame_path(run, frame, folder);
    free(folder);
    return path;
}

bool write_evidence(const fixture_run *run, size_t frame, const char *out, const char *kind,
                    const skink_image *image, failure *why) {
    char *folder = format_text("%s/%s/%s", out, run->plan->fixture->name, kind);
    char *path = frame_path(run, frame, folder);
    bool ok = png_write_file(path, image, PNG_QUICK, why);
    free(path);
    free(folder);
    return ok;
}

bool remove_evidence(const fixture_run *run, size_t frame, const char *out, failure *why) {
    static const char *const kinds[] = {GOLDEN_COPIES, CHANGE_MAPS, FLIP_MAPS};
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(kinds); i++) {
        char *file = evidence_path(run, frame, kinds[i]);
        char *path = format_text("%s/%s", out, file);
        ok = remove_output(path, &frame_output, why);
        free(path);
        free(file);
    }
    return ok;
}

bool compare_frame_with(const deep_image *reference, const fixture_run *run, size_t frame,
                        const char *out, verdict *found, failure *why) {
    const deep_image drawn = {run->drawing.frames[frame].image};
    frame_verdict *own = &found->frames.items[frame];
    pixel_changes changes = find_deep_changes(&drawn, reference);
    own->pixels_changed = changes.count;
    if (changes.count == 0) {
        own->status = FRAME_SAME;
        return true;
    }
    skink_image errors = {0};
    own->flip = measure_deep_flip(reference, &drawn, out ? &errors : NULL);
    bool is_within =
        found->tolerance && !changes.touches_alpha && is_tolerated(&own->flip, found->tolerance);
    own->status = is_within ? FRAME_TOLERATED : FRAME_CHANGED;
    if (!out) {
        return true;
    }
    skink_image map = map_deep_changes(&drawn, reference);
    bool ok = write_evidence(run, frame, out, CHANGE_MAPS, &map, why) &&
              write_evidence(run, frame, out, FLIP_MAPS, &errors, why);
    skink_image_free(NULL, &errors);
    skink_image_free(NULL, &map);
    return ok;
}

void name_maps(const fixture_run *run, size_t frame, verdict *found) {
    frame_verdict *own = &found->frames.items[frame];
    own->difference = arena_adopt(&found->memory, evidence_path(run, frame, CHANGE_MAPS));
    own->flip_map = arena_adopt(&found->memory, evidence_path(run, frame, FLIP_MAPS));
}
