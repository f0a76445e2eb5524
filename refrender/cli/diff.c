#include "cli/commands.h"
#include "cli/diff_folders.h"
#include "cli/tolerance_flags.h"
#include "formats/image_file.h"
#include "formats/json.h"
#include "gate/image_diff.h"
#include "support/files.h"
#include "support/inputs.h"
#include "support/parallel.h"

#include <stdio.h>
#include <stdlib.h>

static const flag own_flags[] = {
    {"out", "PATH", "the error map's PNG; for folders, where the result goes (out)"},
    {"exact", NULL, "count and map two images' changed pixels, and leave FLIP out"},
    {"json", NULL, "print the result as JSON"},
    {NULL},
};

typedef struct image_pair {
    char *const *paths;
    deep_image sides[2];
    failure failures[2];
} image_pair;

typedef struct difference {
    const deep_image *sides;
    pixel_changes changes;
    const flip_figures *flip;        // NULL with --exact
    const flip_tolerance *tolerance; // NULL without --tolerant
} difference;

static void read_side(void *context, size_t side) {
    image_pair *pair = context;
    deep_image_read_file(pair->paths[side], &pair->sides[side], &pair->failures[side]);
}

static bool read_pair(image_pair *pair, failure *why) {
    if (is_folder(pair->paths[0]) || is_folder(pair->paths[1])) {
        return FAIL(why, "%s and %s: expected two images or two folders", pair->paths[0],
                    pair->paths[1]);
    }
    parallel_for(2, read_side, pair);
    for (size_t side = 0; side < 2; side++) {
        if (!pair->sides[side].image.rgba) {
            *why = pair->failures[side];
            return false;
        }
    }
    return true;
}

static size_t pixel_count(const deep_image *side) {
    return (size_t)side->image.width * side->image.height;
}

// The keys that hold whether or not the sizes agree.
static cJSON *start_json(const deep_image sides[2], size_t pixels_changed) {
    cJSON *document = or_exit(cJSON_CreateObject());
    cJSON_AddNumberToObject(document, "width", sides[0].image.width);
    cJSON_AddNumberToObject(document, "height", sides[0].image.height);
    cJSON *sizes = cJSON_AddArrayToObject(document, "sizes");
    for (size_t side = 0; side < 2; side++) {
        const double size[] = {sides[side].image.width, sides[side].image.height};
        cJSON_AddItemToArray(sizes, cJSON_CreateDoubleArray(size, COUNT_OF(size)));
    }
    cJSON_AddNumberToObject(document, "pixels_changed", (double)pixels_changed);
    return document;
}

static void finish_json(cJSON *document, bool passed) {
    cJSON_AddBoolToObject(document, "pass", passed);
    json_print(document);
    cJSON_Delete(document);
}

static bool sizes_agree(const arguments *args, const deep_image sides[2], failure *why) {
    const skink_image *a = &sides[0].image;
    const skink_image *b = &sides[1].image;
    if (have_one_size(a, b)) {
        return true;
    }
    if (flag_value(args, "json")) {
        size_t larger = pixel_count(&sides[1]) > pixel_count(&sides[0]);
        finish_json(start_json(sides, pixel_count(&sides[larger])), false);
    }
    return FAIL_WITH(why, EXIT_CHECK_FAILED, "the sizes differ: %s is %ux%u and %s is %ux%u",
                     args->operands[0], a->width, a->height, args->operands[1], b->width,
                     b->height);
}

// FLIP does not see alpha, so it cannot vouch for a change there.
static bool passes(const difference *found) {
    return found->changes.count == 0 || (found->tolerance && !found->changes.touches_alpha &&
                                         is_tolerated(found->flip, found->tolerance));
}

static void print_as_json(const difference *found) {
    cJSON *document = start_json(found->sides, found->changes.count);
    cJSON_AddNumberToObject(document, "largest_change", change_in_levels(found->changes.largest));
    cJSON_AddNumberToObject(document, "largest_change_16", found->changes.largest);
    cJSON_AddBoolToObject(document, "alpha_changed", found->changes.touches_alpha);
    if (found->flip) {
        cJSON_AddItemToObject(document, "flip", flip_json(found->flip));
    }
    if (found->tolerance) {
        cJSON_AddItemToObject(document, "tolerance", tolerance_json(found->tolerance));
    }
    finish_json(document, passes(found));
}

static void print_as_text(const difference *found) {
    const pixel_changes *changes = &found->changes;
    size_t total = pixel_count(found->sides);
    bool is_deep = either_is_deep(&found->sides[0], &found->sides[1]);
    printf("%zu of %zu pixels changed", changes->count, total);
    if (changes->count > 0) {
        printf(" (%.3g%%), by up to %d of %d%s", 100.0 * (double)changes->count / (double)total,
               is_deep ? changes->largest : change_in_levels(changes->largest),
               is_deep ? UINT16_MAX : UINT8_MAX, changes->touches_alpha ? ", some in alpha" : "");
    }
    puts(changes->count > 0 && passes(found) ? ": inside the tolerance" : "");
    if (found->flip) {
        char *flip = describe_flip(found->flip, found->tolerance);
        printf("%s at %u,%u, weighted median %.4g\n", flip, found->flip->max_at[0],
               found->flip->max_at[1], found->flip->weighted_median);
        free(flip);
    }
}

static bool compare(const arguments *args, const deep_image sides[2],
                    const flip_tolerance *tolerance, failure *why) {
    const char *out = flag_value(args, "out");
    difference found = {sides, find_deep_changes(&sides[0], &sides[1]), NULL, tolerance};
    skink_image map = {0};
    flip_figures flip;
    if (!flag_value(args, "exact")) {
        flip = measure_deep_flip(&sides[0], &sides[1], out ? &map : NULL);
        found.flip = &flip;
    } else if (out) {
        map = map_deep_changes(&sides[0], &sides[1]);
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

// Where there is nothing to map, an earlier run's map would pass for this one's.
static void remove_earlier_map(const char *out) {
    failure ignored;
    if (out && check_picture_path(out, &ignored)) {
        remove_output(out, &picture_output, &ignored);
    }
}

static bool diff_images(const arguments *args, failure *why) {
    arena memory = {0};
    const flip_tolerance *tolerance = NULL;
    image_pair pair = {args->operands};
    note_input_read(args->operands[0]);
    note_input_read(args->operands[1]);
    bool ok = flags_agree(args, why) && read_tolerance_flags(args, &memory, &tolerance, why) &&
              read_pair(&pair, why) && sizes_agree(args, pair.sides, why);
    if (!ok) {
        remove_earlier_map(flag_value(args, "out"));
    }
    ok = ok && compare(args, pair.sides, tolerance, why);
    deep_image_free(&pair.sides[0]);
    deep_image_free(&pair.sides[1]);
    arena_free(&memory);
    return ok;
}

static bool diff(const arguments *args, failure *why) {
    return names_folders(args) ? diff_folders(args, why) : diff_images(args, why);
}

const command diff_command = {
    .name = "diff",
    .operands = "A B",
    .summary = "Compare two images or two folders of them, exactly and by FLIP.",
    .min_operands = 2,
    .max_operands = 2,
    .flag_lists = {own_flags, tolerance_flags},
    .run = diff,
    .clear = clear_folder_diff,
};
