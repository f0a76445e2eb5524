#include "gate/evidence.h"

#include "formats/image_file.h"
#include "gate/image_diff.h"

#include <stdlib.h>

#define FLIP_MAPS "flip"
#define CHANGE_MAPS "difference"

// A NULL `out` gives the path from the output folder. Release it with free().
static char *path_in(const char *out, const frame_verdict *frame, const char *kind) {
    return format_text("%s%s%s/%s/%s", out ? out : "", out ? "/" : "", frame->folder, kind,
                       frame->file);
}

const char *evidence_path(verdict *found, size_t frame, const char *kind) {
    return arena_adopt(&found->memory, path_in(NULL, &found->frames.items[frame], kind));
}

bool write_evidence(const frame_verdict *frame, const char *out, const char *kind,
                    const skink_image *image, failure *why) {
    char *path = path_in(out, frame, kind);
    bool ok = png_write_file(path, image, PNG_QUICK, why);
    free(path);
    return ok;
}

bool remove_evidence(const frame_verdict *frame, const char *out, failure *why) {
    static const char *const kinds[] = {GOLDEN_COPIES, CHANGE_MAPS, FLIP_MAPS};
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(kinds); i++) {
        char *path = path_in(out, frame, kinds[i]);
        ok = remove_output(path, &frame_output, why);
        free(path);
    }
    return ok;
}

bool compare_frame_with(const deep_image *reference, const deep_image *drawn, verdict *found,
                        size_t frame, const char *out, failure *why) {
    frame_verdict *own = &found->frames.items[frame];
    if (!have_one_size(&reference->image, &drawn->image)) {
        own->status = FRAME_RESIZED;
        own->pixels_changed = (size_t)drawn->image.width * drawn->image.height;
        return true;
    }
    pixel_changes changes = find_deep_changes(drawn, reference);
    own->pixels_changed = changes.count;
    own->touches_alpha = changes.touches_alpha;
    if (changes.count == 0) {
        own->status = FRAME_SAME;
        return true;
    }
    skink_image errors = {0};
    own->flip = measure_deep_flip(reference, drawn, out ? &errors : NULL);
    bool is_within =
        found->tolerance && !changes.touches_alpha && is_tolerated(&own->flip, found->tolerance);
    own->status = is_within ? FRAME_TOLERATED : FRAME_CHANGED;
    if (!out) {
        return true;
    }
    skink_image map = map_deep_changes(drawn, reference);
    bool ok = write_evidence(own, out, CHANGE_MAPS, &map, why) &&
              write_evidence(own, out, FLIP_MAPS, &errors, why);
    skink_image_free(NULL, &errors);
    skink_image_free(NULL, &map);
    return ok;
}

bool compare_frame_with_golden(const deep_image *golden, const deep_image *drawn, verdict *found,
                               size_t frame, const char *out, failure *why) {
    const frame_verdict *own = &found->frames.items[frame];
    return compare_frame_with(golden, drawn, found, frame, out, why) &&
           (!out || own->status == FRAME_SAME ||
            write_evidence(own, out, GOLDEN_COPIES, &golden->image, why));
}

void name_maps(verdict *found, size_t frame) {
    found->frames.items[frame].difference = evidence_path(found, frame, CHANGE_MAPS);
    found->frames.items[frame].flip_map = evidence_path(found, frame, FLIP_MAPS);
}

void report_change(verdict *found, size_t frame, const char *out) {
    frame_verdict *own = &found->frames.items[frame];
    if (out && own->pixels_changed > 0) {
        own->golden = evidence_path(found, frame, GOLDEN_COPIES);
    }
    if (out && has_flip(own)) {
        name_maps(found, frame);
    }
    if (own->status == FRAME_CHANGED) {
        char *flip = describe_flip(&own->flip, found->tolerance);
        char *map = out ? format_text("; see %s/%s", out, own->difference) : NULL;
        add_problem(found, "%s: %zu %s changed%s, %s%s", own->name, own->pixels_changed,
                    own->pixels_changed == 1 ? "pixel" : "pixels",
                    own->touches_alpha ? ", some in alpha" : "", flip, map ? map : "");
        free(map);
        free(flip);
    }
}
