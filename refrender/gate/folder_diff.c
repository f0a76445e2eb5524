#include "gate/folder_diff.h"

#include "formats/text_lines.h"
#include "gate/evidence.h"
#include "gate/image_list.h"
#include "support/files.h"
#include "support/inputs.h"
#include "support/parallel.h"

#include <fnmatch.h>
#include <string.h>

#define NEW_COPIES "new"

typedef struct image_sides {
    const char *paths[2];
    deep_image images[2]; // without pixels on a side that lacks the file
} image_sides;

static bool read_sides(const folder_diff *diff, verdict *found, image_sides *sides, failure *why) {
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(sides->paths); i++) {
        const char *path = sides->paths[i] =
            arena_adopt(&found->memory, join_path(diff->folders[i], found->fixture->name));
        ok = (!is_file(path) && !is_broken_link(path)) ||
             deep_image_read_file(path, &sides->images[i], why);
    }
    return ok && (sides->images[0].image.rgba || sides->images[1].image.rgba ||
                  FAIL(why, "%s is a plain file in neither folder", found->fixture->name));
}

static frame_verdict *start_frame(verdict *found) {
    const char *name = found->fixture->name;
    const char *ending = fnmatch("*.png", name, FNM_CASEFOLD) == 0 ? "" : ".png";
    const char *file = arena_adopt(&found->memory, format_text("%s%s", name, ending));
    found->frames.count = 1;
    found->frames.items = arena_allocate(&found->memory, 1, sizeof *found->frames.items);
    *found->frames.items = (frame_verdict){name, DIFF_EVIDENCE, file};
    return found->frames.items;
}

static bool judge_sides(const folder_diff *diff, const image_sides *sides, verdict *found,
                        failure *why) {
    frame_verdict *frame = found->frames.items;
    const skink_image *a = &sides->images[0].image;
    const skink_image *b = &sides->images[1].image;
    if (!a->rgba || !b->rgba) {
        frame->status = a->rgba ? FRAME_GONE : FRAME_MISSING;
        add_problem(found, "%s: it is only in %s", frame->name, diff->folders[a->rgba ? 0 : 1]);
        return true;
    }
    if (!compare_frame_with_golden(&sides->images[0], &sides->images[1], found, 0, diff->out,
                                   why)) {
        return false;
    }
    if (frame->status == FRAME_RESIZED) {
        add_problem(found, "%s: it is %ux%u in %s and %ux%u in %s", frame->name, a->width,
                    a->height, diff->folders[0], b->width, b->height, diff->folders[1]);
    }
    report_change(found, 0, diff->out);
    return true;
}

// The report needs only the files beside it, so it shows a copy.
static bool show_image(const folder_diff *diff, const image_sides *sides, fixture *subject,
                       verdict *found, failure *why) {
    size_t side = sides->images[1].image.rgba ? 1 : 0;
    const skink_image *image = &sides->images[side].image;
    const char *kind = side == 1 ? NEW_COPIES : GOLDEN_COPIES;
    frame_verdict *frame = found->frames.items;
    subject->path = sides->paths[side];
    subject->width = image->width;
    subject->height = image->height;
    frame->image = diff->out ? evidence_path(found, 0, kind) : subject->path;
    return !diff->out || write_evidence(frame, diff->out, kind, image, why);
}

static void compare_image(void *context, size_t index) {
    const folder_diff *diff = context;
    verdict *found = &diff->verdicts[index];
    failure *why = &diff->failures[index];
    fixture *subject = arena_allocate(&found->memory, 1, sizeof *subject);
    subject->path = subject->name = diff->names.names.items[index];
    found->fixture = subject;
    found->tolerance = diff->tolerance;
    const frame_verdict *frame = start_frame(found);
    image_sides sides = {0};
    if ((!diff->out || remove_evidence(frame, diff->out, why)) &&
        read_sides(diff, found, &sides, why) && show_image(diff, &sides, subject, found, why) &&
        judge_sides(diff, &sides, found, why)) {
        why->status = EXIT_GOOD;
    } else {
        found->frames.count = 0;
        add_problem(found, "%s", why->message);
    }
    deep_image_free(&sides.images[0]);
    deep_image_free(&sides.images[1]);
}

// Every image is an input before any is written, so that none is replaced ahead of its turn.
static bool admit_image(folder_diff *diff, const char *name, failure *why) {
    for (size_t side = 0; side < 2; side++) {
        note_input_read(arena_adopt(&diff->memory, join_path(diff->folders[side], name)));
    }
    return is_utf8(arena_adopt(&diff->memory, format_text("%s", name))) ||
           FAIL(why, "%s: a result cannot hold a name that is not UTF-8", name);
}

bool compare_folders(folder_diff *diff, failure *why) {
    bool ok = list_images(diff->folders[0], EVERY_SUBFOLDER, &diff->names, why) &&
              list_images(diff->folders[1], EVERY_SUBFOLDER, &diff->names, why) &&
              (diff->names.names.count > 0 ||
               FAIL(why, "neither %s nor %s holds an image", diff->folders[0], diff->folders[1]));
    size_t count = diff->names.names.count;
    diff->verdicts = arena_allocate(&diff->memory, count, sizeof *diff->verdicts);
    diff->failures = arena_allocate(&diff->memory, count, sizeof *diff->failures);
    for (size_t i = 0; ok && i < count; i++) {
        ok = admit_image(diff, diff->names.names.items[i], why);
    }
    if (ok) {
        parallel_for(count, compare_image, diff);
    }
    return ok;
}

void folder_diff_free(folder_diff *diff) {
    for (size_t i = 0; diff->verdicts && i < diff->names.names.count; i++) {
        verdict_free(&diff->verdicts[i]);
    }
    name_table_free(&diff->names);
    arena_free(&diff->memory);
}
