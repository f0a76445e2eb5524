#include "assets/image_file.h"
#include "assets/json.h"
#include "cli/commands.h"
#include "cli/tolerance_flags.h"
#include "gate/image_diff.h"
#include "support/inputs.h"
#include "support/parallel.h"

#include <stdio.h>
#include <stdlib.h>

static const flag own_flags[] = {
    {"out", "FILE.png", "write the error map: FLIP's, or with --exact the changed pixels"},
    {"exact", NULL, "count the changed pixels, and leave FLIP out"},
    {"json", NULL, "print the result as JSON"},
    {NULL},
};

typedef struct image_pair {
    char *const *paths;
    skink_image images[2];
    failure failures[2];
} image_pair;

typedef struct difference {
    const skink_image *image; // either one, for its size
    pixel_changes changes;
    const flip_figures *flip;        // NULL with --exact
    const flip_tolerance *tolerance; // NULL without --tolerant
} difference;

static void read_side(void *context, size_t side) {
    image_pair *pair = context;
    image_read_file(pair->paths[side], IMAGE_AS_DATA, &pair->images[side], &pair->failures[side]);
}

static bool read_pair(image_pair *pair, failure *why) {
    parallel_for(2, read_side, pair);
    const skink_image *images = pair->images;
    if (!images[0].rgba || !images[1].rgba) {
        *why = pair->failures[images[0].rgba ? 1 : 0];
        return false;
    }
    return have_one_size(&images[0], &images[1]) ||
           FAIL_WITH(why, EXIT_CHECK_FAILED, "the sizes differ: %s is %ux%u and %s is %ux%u",
                     pair->paths[0], images[0].width, images[0].height, pair->paths[1],
                     images[1].width, images[1].height);
}

// FLIP does not see alpha, so it cannot vouch for a change there.
static bool passes(const difference *found) {
    return found->changes.count == 0 || (found->tolerance && !found->changes.touches_alpha &&
                                         is_tolerated(found->flip, found->tolerance));
}

static void print_as_json(const difference *found) {
    cJSON *document = or_exit(cJSON_CreateObject());
    cJSON_AddNumberToObject(document, "width", found->image->width);
    cJSON_AddNumberToObject(document, "height", found->image->height);
    cJSON_AddNumberToObject(document, "pixels_changed", (double)found->changes.count);
    cJSON_AddNumberToObject(document, "largest_change", found->changes.largest);
    cJSON_AddBoolToObject(document, "alpha_changed", found->changes.touches_alpha);
    if (found->flip) {
        cJSON_AddItemToObject(document, "flip", flip_json(found->flip));
    }
    if (found->tolerance) {
        cJSON_AddItemToObject(document, "tolerance", tolerance_json(found->tolerance));
    }
    cJSON_AddBoolToObject(document, "pass", passes(found));
    json_print(document);
    cJSON_Delete(document);
}

static void print_as_text(const difference *found) {
    const pixel_changes *changes = &found->changes;
    size_t total = (size_t)found->image->width * found->image->height;
    printf("%zu of %zu pixels changed", changes->count, total);
    if (changes->count > 0) {
        printf(" (%.3g%%), by up to %d of 255%s", 100.0 * (double)changes->count / (double)total,
               changes->largest, changes->touches_alpha ? ", some in alpha" : "");
    }
    puts(changes->count > 0 && passes(found) ? ": inside the tolerance" : "");
    if (found->flip) {
        char *flip = describe_flip(found->flip, found->tolerance);
        printf("%s at %u,%u, weighted median %.4g\n", flip, found->flip->max_at[0],
               found->flip->max_at[1], found->flip->weighted_median);
        free(flip);
    }
}

static bool compare(const arguments *args, const skink_image images[2],
                    const flip_tolerance *tolerance, failure *why) {
    const char *out = flag_value(args, "out");
    difference found = {images, find_changes(&images[0], &images[1]), NULL, tolerance};
    skink_image map = {0};
    flip_figures flip;
    if (!flag_value(args, "exact")) {
        flip = measure_flip(&images[0], &images[1], out ? &map : NULL);
        found.flip = &flip;
    } else if (out) {
        map = map_changes(&images[0], &images[1]);
    }
    (flag_value(args, "json") ? print_as_json : print_as_text)(&found);
    bool ok = !out || png_write_file(out, &map, PNG_PICTURE, why);
    skink_image_free(NULL, &map);
    return ok && (passes(&found) || FAIL_WITH(why, EXIT_CHECK_FAILED, "the images differ"));
}

static bool flags_agree(const arguments *args, failure *why) {
    const char *out = flag_value(args, "out");
    if (out && !check_picture_path(out, why)) {
        return false;
    }
    return !flag_value(args, "exact") || !flag_value(args, "tolerant") ||
           FAIL(why, "--tolerant needs FLIP, which --exact leaves out");
}

static bool diff(const arguments *args, failure *why) {
    arena memory = {0};
    const flip_tolerance *tolerance = NULL;
    image_pair pair = {args->operands};
    note_input_read(args->operands[0]);
    note_input_read(args->operands[1]);
    bool ok = flags_agree(args, why) && read_tolerance_flags(args, &memory, &tolerance, why) &&
              read_pair(&pair, why) && compare(args, pair.images, tolerance, why);
    skink_image_free(NULL, &pair.images[0]);
    skink_image_free(NULL, &pair.images[1]);
    arena_free(&memory);
    return ok;
}

const command diff_command = {
    .name = "diff",
    .operands = "A.png B.png",
    .summary = "Compare two images, exactly and by FLIP.",
    .min_operands = 2,
    .max_operands = 2,
    .flag_lists = {own_flags, tolerance_flags},
    .run = diff,
};
