#include "cli/commands.h"
#include "cli/fixture_batch.h"
#include "cli/media_flags.h"
#include "cli/number_flags.h"
#include "cli/render_flags.h"
#include "cli/results.h"
#include "cli/unused_inputs.h"
#include "cli/watch.h"
#include "formats/json.h"
#include "gate/comparison.h"
#include "gate/result.h"
#include "support/stages.h"
#include "support/text.h"

#include <stdlib.h>
#include <string.h>

#define SIDE_A_PREFIX "a-"

enum {
    AB_VERSION = 1,
    DEFAULT_RUNS = 3,
    MAX_RUNS = 1000,
};

static const flag own_flags[] = {
    {"a-shaders", "PATH", "side a's shaders; each flag with such a twin changes side b alone"},
    {"a-uniform", "NAME=VALUE", "side a's uniform", .repeatable = true},
    {"a-post", "FILE.frag", "side a's post pass", .repeatable = true},
    {"a-accept", "NAME", "what side a's Godot shader may go without", .repeatable = true},
    {"a-set", "NAME=VALUE", "side a's setting", .repeatable = true},
    {"a-tier", "NAME", "side a's tier"},
    {"runs", "N", "how many times each side is timed; by default 3"},
    {"out", "DIR", "keep both sides' frames and their differences there, for skink-report"},
    {"json", NULL, "print the result as JSON"},
    {NULL},
};

// The flags that tell the sides apart, as side b has them.
static const flag side_flags[] = {{"shaders"}, {"uniform"}, {"post"},
                                  {"accept"},  {"set"},     {"tier"}};

typedef struct side {
    arguments args; // as 'skink render' would take them to draw this side
    fixture_list list;
    frame_renderer *renderer;
    input_use use;
} side;

static const flag *side_flag(const char *name) {
    for (size_t i = 0; i < COUNT_OF(side_flags); i++) {
        if (strcmp(name, side_flags[i].name) == 0) {
            return &side_flags[i];
        }
    }
    return NULL;
}

static bool deal_flags(const arguments *args, side *a, side *b, failure *why) {
    a->args = b->args = (arguments){args->operands, args->operand_count};
    bool differ = false;
    for (size_t i = 0; i < args->flags.count; i++) {
        given_flag given = args->flags.items[i];
        const char *name = given.flag->name;
        bool is_for_a = starts_with(name, SIDE_A_PREFIX);
        const flag *own = side_flag(is_for_a ? name + strlen(SIDE_A_PREFIX) : name);
        if (own) {
            arguments *taker = is_for_a ? &a->args : &b->args;
            LIST_APPEND(&taker->flags, (given_flag){own, given.value});
            differ = true;
        } else {
            LIST_APPEND(&a->args.flags, given);
            LIST_APPEND(&b->args.flags, given);
        }
    }
    return differ ||
           FAIL(
               why,
               "the sides are the same: give side b --shaders, --uniform, --post, --set or --tier");
}

static bool run_side(side *drawn, size_t index, bool is_first, compared_run *kept, failure *why) {
    run_free(&kept->run);
    verdict_free(&kept->verdict);
    double start = wall_clock_ms();
    bool ok =
        run_fixture(drawn->renderer, &drawn->list.plans[index], &kept->run, &kept->verdict, why);
    double spent = wall_clock_ms() - start;
    add_input_use(&drawn->use, &kept->run.drawing);
    ok = ok && check_own_inputs_used(&drawn->args, &kept->run.drawing, why);
    kept->first_ms = is_first ? spent : kept->first_ms;
    kept->least_ms = is_first ? INFINITY : fmin(kept->least_ms, spent);
    return ok;
}

// What --json prints, and what --out keeps for the report.
typedef struct ab_documents {
    cJSON *printed;
    cJSON *drawn;
} ab_documents;

static void report_fixture(const arguments *args, const compared_run kept[SIDE_COUNT],
                           const ab_documents *documents) {
    cJSON *comparison = comparison_json(kept);
    cJSON_AddItemToArray(cJSON_GetObjectItem(documents->printed, "fixtures"), comparison);
    if (!flag_value(args, "json")) {
        print_comparison(comparison);
    }
    cJSON_AddItemToArray(cJSON_GetObjectItem(documents->drawn, "fixtures"),
                         compared_verdicts_json(kept));
}

// The sides take turns, so that a busy machine slows both.
static bool compare_fixture(side sides[SIDE_COUNT], size_t index, long runs,
                            const ab_documents *documents, failure *why) {
    const arguments *args = &sides->args;
    compared_run kept[SIDE_COUNT] = {0};
    bool ok = true;
    for (long run = 0; ok && run <= runs; run++) {
        for (size_t i = 0; ok && i < SIDE_COUNT; i++) {
            ok = run_side(&sides[i], index, run == 0, &kept[i], why);
        }
    }
    const char *out = flag_value(args, "out");
    ok = ok && (!out || claim_output(args, &kept->verdict, why)) &&
         compare_runs(kept, side_names, out, why);
    if (ok) {
        report_fixture(args, kept, documents);
    }
    for (size_t i = 0; i < SIDE_COUNT; i++) {
        run_free(&kept[i].run);
        verdict_free(&kept[i].verdict);
    }
    return ok;
}

// The flags that are the side's own.
static cJSON *side_json(const side *drawn) {
    cJSON *words = or_exit(cJSON_CreateArray());
    for (size_t i = 0; i < drawn->args.flags.count; i++) {
        given_flag given = drawn->args.flags.items[i];
        if (side_flag(given.flag->name)) {
            char *text = format_text("--%s %s", given.flag->name, given.value);
            cJSON_AddItemToArray(words, cJSON_CreateString(text));
            free(text);
        }
    }
    return words;
}

static ab_documents start_documents(const side sides[SIDE_COUNT]) {
    cJSON *printed = start_document("skink-ab", AB_VERSION);
    cJSON_AddItemToObject(printed, "device", device_json(renderer_device(sides->renderer)));
    cJSON_AddArrayToObject(printed, "fixtures");
    cJSON *drawn = or_exit(cJSON_Duplicate(printed, true));
    cJSON *flags = cJSON_AddObjectToObject(drawn, "sides");
    for (size_t i = 0; i < SIDE_COUNT; i++) {
        cJSON_AddItemToObject(flags, side_names[i], side_json(&sides[i]));
    }
    return (ab_documents){printed, drawn};
}

static bool compare_sides(side sides[SIDE_COUNT], long runs, failure *why) {
    const arguments *args = &sides->args;
    ab_documents documents = start_documents(sides);
    bool ok = true;
    for (size_t i = 0; ok && i < sides->list.count; i++) {
        ok = compare_fixture(sides, i, runs, &documents, why);
    }
    for (size_t i = 0; ok && i < SIDE_COUNT; i++) {
        ok = check_flags_used(&sides[i].args, &sides[i].use, why);
    }
    ok = ok &&
         (!flag_value(args, "out") || write_drawn(args, ab_command.name, documents.drawn, why));
    if (ok && flag_value(args, "json")) {
        json_print(documents.printed);
    }
    cJSON_Delete(documents.printed);
    cJSON_Delete(documents.drawn);
    return ok;
}

static bool run_ab(const arguments *args, failure *why) {
    side sides[SIDE_COUNT] = {0};
    long runs = DEFAULT_RUNS;
    bool ok = read_whole_flag(args, "runs", 1, MAX_RUNS, &runs, why) &&
              (flag_value(args, "out") || !flag_value(args, "planes") ||
               FAIL(why, "--planes would go unused without --out")) &&
              deal_flags(args, &sides[0], &sides[1], why);
    for (size_t i = 0; ok && i < SIDE_COUNT; i++) {
        ok = read_fixture_list(&sides[i].args, &sides[i].list, why);
    }
    ok = ok && (!flag_value(args, "out") ||
                clear_results_of(args, sides->list.fixtures, sides->list.count, why));
    for (size_t i = 0; ok && i < SIDE_COUNT; i++) {
        sides[i].renderer = open_renderer(&sides[i].args, why);
        ok = sides[i].renderer != NULL;
    }
    ok = ok && compare_sides(sides, runs, why);
    for (size_t i = 0; i < SIDE_COUNT; i++) {
        renderer_close(sides[i].renderer);
        fixture_list_free(&sides[i].list);
        input_use_free(&sides[i].use);
        free(sides[i].args.flags.items);
    }
    return ok;
}

const command ab_command = {
    .name = "ab",
    .operands = "[FIXTURE...]",
    .summary = "Draw fixtures with two sets of shaders or settings, and report what moved.",
    .max_operands = ANY_NUMBER,
    .flag_lists = {own_flags, media_flags, setting_flags, trace_flags, device_flags, shader_flags,
                   plane_flags, unused_input_flags, watch_flags},
    .run = run_ab,
    .clear = clear_drawn_if_kept,
};
