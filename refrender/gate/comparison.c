#include "gate/comparison.h"

#include "gate/flip_figures.h"
#include "gate/image_diff.h"
#include "gate/numbers.h"
#include "support/stages.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    PRINTED_NUMBERS = 10
};

const char *const side_names[SIDE_COUNT] = {"a", "b"};

static cJSON *append_named(cJSON *list, const char *name) {
    cJSON *object = json_append_object(list);
    cJSON_AddStringToObject(object, "name", name);
    return object;
}

static void add_share(cJSON *object, size_t changed, size_t total) {
    cJSON_AddNumberToObject(object, "pixels_changed", (double)changed);
    cJSON_AddNumberToObject(object, "share_changed", (double)changed / (double)total);
}

static void add_frames(cJSON *comparison, const drawing *a, const drawing *b) {
    const fixture *source = a->fixture;
    size_t pixels = (size_t)source->width * source->height;
    size_t all_changed = 0;
    cJSON *frames = cJSON_AddArrayToObject(comparison, "frames");
    for (size_t i = 0; i < source->frames.count; i++) {
        size_t changed = find_changes(&a->images[i], &b->images[i]).count;
        cJSON *frame = append_named(frames, source->frames.items[i].name);
        add_share(frame, changed, pixels);
        if (changed > 0) {
            flip_figures flip = measure_flip(&a->images[i], &b->images[i], NULL);
            cJSON_AddItemToObject(frame, "flip", flip_json(&flip));
        }
        all_changed += changed;
    }
    add_share(comparison, all_changed, pixels * source->frames.count);
}

static void add_numbers(cJSON *list, const cJSON *a, const cJSON *b) {
    arena memory = {0};
    moved_numbers moved = {0};
    find_moved_numbers(a, b, &memory, &moved);
    for (size_t i = 0; i < moved.count; i++) {
        cJSON *number = append_named(list, moved.items[i].name);
        cJSON_AddNumberToObject(number, "a", moved.items[i].before);
        cJSON_AddNumberToObject(number, "b", moved.items[i].after);
    }
    free(moved.items);
    arena_free(&memory);
}

static void add_side(cJSON *object, const compared_run *side) {
    cJSON_AddNumberToObject(object, "first_ms", side->first_ms);
    cJSON_AddNumberToObject(object, "ms", side->least_ms);
    cJSON *failed = cJSON_AddArrayToObject(object, "failed_checks");
    for (size_t i = 0; i < side->verdict.checks.count; i++) {
        const check_verdict *check = &side->verdict.checks.items[i];
        if (!check_passes(check)) {
            cJSON_AddItemToArray(failed, cJSON_CreateString(check->name));
        }
    }
    cJSON *problems = cJSON_AddArrayToObject(object, "problems");
    for (size_t i = 0; i < side->verdict.problems.count; i++) {
        cJSON_AddItemToArray(problems, cJSON_CreateString(side->verdict.problems.items[i]));
    }
}

cJSON *compare_runs(const compared_run sides[SIDE_COUNT]) {
    enter_stage("comparing");
    const fixture_run *a = &sides[0].run;
    const fixture_run *b = &sides[1].run;
    cJSON *comparison = or_exit(cJSON_CreateObject());
    cJSON_AddStringToObject(comparison, "name", a->plan->fixture->name);
    add_frames(comparison, &a->drawing, &b->drawing);
    add_numbers(cJSON_AddArrayToObject(comparison, "numbers_moved"), a->numbers, b->numbers);
    for (size_t i = 0; i < SIDE_COUNT; i++) {
        add_side(cJSON_AddObjectToObject(comparison, side_names[i]), &sides[i]);
    }
    return comparison;
}

static double number_in(const cJSON *object, const char *key) {
    return cJSON_GetNumberValue(cJSON_GetObjectItem(object, key));
}

static void print_share(const char *kind, const cJSON *object) {
    const cJSON *flip = cJSON_GetObjectItem(object, "flip");
    char *visible = format_text(", FLIP mean %.2g and max %.2g", number_in(flip, "mean"),
                                number_in(flip, "max"));
    print_line("%s%s: %.3g%% of pixels changed (%.0f)%s", kind, json_text_at(object, "name"),
               100 * number_in(object, "share_changed"), number_in(object, "pixels_changed"),
               flip ? visible : "");
    free(visible);
}

static void print_numbers(const cJSON *moved) {
    const cJSON *number = moved->child;
    for (int i = 0; number && i < PRINTED_NUMBERS; i++, number = number->next) {
        double a = number_in(number, "a");
        double b = number_in(number, "b");
        print_line("  number %s: %.5g to %.5g (%+.3g)", json_text_at(number, "name"), a, b, b - a);
    }
    if (number) {
        printf("  and %d smaller changes, which --json lists\n",
               cJSON_GetArraySize(moved) - PRINTED_NUMBERS);
    }
}

void print_comparison(const cJSON *comparison) {
    print_share("", comparison);
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, cJSON_GetObjectItem(comparison, "frames")) {
        if (number_in(item, "pixels_changed") > 0) {
            print_share("  frame ", item);
        }
    }
    print_numbers(cJSON_GetObjectItem(comparison, "numbers_moved"));
    for (size_t i = 0; i < SIDE_COUNT; i++) {
        const cJSON *side = cJSON_GetObjectItem(comparison, side_names[i]);
        printf("  side %s: %.1f ms, and %.1f ms the first time\n", side_names[i],
               number_in(side, "ms"), number_in(side, "first_ms"));
        cJSON_ArrayForEach (item, cJSON_GetObjectItem(side, "failed_checks")) {
            print_line("    FAIL %s", item->valuestring);
        }
        cJSON_ArrayForEach (item, cJSON_GetObjectItem(side, "problems")) {
            print_line("    FAIL %s", item->valuestring);
        }
    }
    fflush(stdout);
}

typedef struct difference_job {
    const drawing *other;
    const char *folder;
} difference_job;

static bool write_difference(const fixture_run *run, size_t frame, void *context, failure *why) {
    const difference_job *job = context;
    const skink_image *a = &run->drawing.images[frame];
    const skink_image *b = &job->other->images[frame];
    char *path = frame_path(run, frame, job->folder);
    bool ok = true;
    if (find_changes(a, b).count == 0) {
        ok = remove_output(path, &png_output, why); // an earlier run's
    } else {
        skink_image map = map_changes(a, b);
        ok = png_write_file(path, &map, PNG_QUICK, why);
        skink_image_free(NULL, &map);
    }
    free(path);
    return ok;
}

bool write_compared_runs(const compared_run sides[SIDE_COUNT], const char *folder, failure *why) {
    char *maps = format_text("%s/difference", folder);
    bool ok = for_each_frame(&sides[0].run, write_difference,
                             &(difference_job){&sides[1].run.drawing, maps}, why);
    for (size_t i = 0; ok && i < SIDE_COUNT; i++) {
        char *own = format_text("%s/%s", folder, side_names[i]);
        ok = write_run(&sides[i].run, NULL, own, PNG_QUICK, why);
        free(own);
    }
    free(maps);
    return ok;
}
