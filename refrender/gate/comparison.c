#include "gate/comparison.h"

#include "gate/evidence.h"
#include "gate/flip_figures.h"
#include "gate/numbers.h"
#include "gate/result.h"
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

static void add_frames(cJSON *comparison, const verdict *b) {
    size_t pixels = (size_t)b->fixture->width * b->fixture->height;
    size_t all_changed = 0;
    cJSON *frames = cJSON_AddArrayToObject(comparison, "frames");
    for (size_t i = 0; i < b->frames.count; i++) {
        const frame_verdict *own = &b->frames.items[i];
        cJSON *frame = append_named(frames, own->name);
        add_share(frame, own->pixels_changed, pixels);
        if (own->pixels_changed > 0) {
            cJSON_AddItemToObject(frame, "flip", flip_json(&own->flip));
        }
        all_changed += own->pixels_changed;
    }
    add_share(comparison, all_changed, pixels * b->frames.count);
}

static void add_numbers(cJSON *list, const moved_numbers *moved) {
    for (size_t i = 0; i < moved->count; i++) {
        cJSON *number = append_named(list, moved->items[i].name);
        cJSON_AddNumberToObject(number, "a", moved->items[i].before);
        cJSON_AddNumberToObject(number, "b", moved->items[i].after);
    }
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

cJSON *comparison_json(const compared_run sides[SIDE_COUNT]) {
    const verdict *b = &sides[1].verdict;
    cJSON *comparison = or_exit(cJSON_CreateObject());
    cJSON_AddStringToObject(comparison, "name", b->fixture->name);
    add_frames(comparison, b);
    add_numbers(cJSON_AddArrayToObject(comparison, "numbers_moved"), &b->moved);
    for (size_t i = 0; i < SIDE_COUNT; i++) {
        add_side(cJSON_AddObjectToObject(comparison, side_names[i]), &sides[i]);
    }
    return comparison;
}

cJSON *compared_verdicts_json(const compared_run sides[SIDE_COUNT]) {
    cJSON *entry = verdict_json(&sides[1].verdict);
    cJSON_AddItemToObject(entry, side_names[0], verdict_json(&sides[0].verdict));
    return entry;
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

typedef struct frame_job {
    compared_run *sides;
    const char *out;
} frame_job;

static bool compare_frame(const fixture_run *b, size_t frame, void *context, failure *why) {
    const frame_job *job = context;
    const deep_image a = {job->sides[0].run.drawing.frames[frame].image};
    const deep_image drawn = {b->drawing.frames[frame].image};
    verdict *found = &job->sides[1].verdict;
    return (!job->out || remove_evidence(&found->frames.items[frame], job->out, why)) &&
           compare_frame_with(&a, &drawn, found, frame, job->out, why);
}

static bool write_side(compared_run *side, const char *name, const char *out, failure *why) {
    verdict *found = &side->verdict;
    for (size_t i = 0; i < found->frames.count; i++) {
        found->frames.items[i].image = evidence_path(found, i, name);
    }
    char *folder = format_text("%s/%s/%s", out, found->fixture->name, name);
    bool ok = write_run(&side->run, NULL, folder, PNG_QUICK, why);
    free(folder);
    return ok;
}

bool compare_runs(compared_run sides[SIDE_COUNT], const char *const names[SIDE_COUNT],
                  const char *out, failure *why) {
    enter_stage("comparing");
    verdict *b = &sides[1].verdict;
    find_moved_numbers(sides[0].run.numbers, sides[1].run.numbers, &b->memory, &b->moved);
    bool ok = for_each_frame(&sides[1].run, compare_frame, &(frame_job){sides, out}, why);
    for (size_t i = 0; ok && out && i < SIDE_COUNT; i++) {
        ok = write_side(&sides[i], names[i], out, why);
    }
    for (size_t i = 0; ok && out && i < b->frames.count; i++) {
        if (b->frames.items[i].status == FRAME_CHANGED) {
            b->frames.items[i].golden = sides[0].verdict.frames.items[i].image;
            name_maps(b, i);
        }
    }
    return ok;
}
