#include "gate/truth.h"

#include "gate/trace_text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    BRIGHTEST_BLACK = 8, // of a pixel's strongest channel
    PRINTED_NUMBERS = 10,
};

const char *const truth_side_names[SIDE_COUNT] = {
    [SIDE_TRACED] = "traced", [SIDE_RASTER] = "raster"};

typedef struct frame_tone {
    double luma;  // the mean, in levels
    double black; // the share of the pixels
} frame_tone;

static frame_tone tone_of(const compared_run *side, size_t frame) {
    const skink_image *image = &side->run.drawing.frames[frame].image;
    size_t count = (size_t)image->width * image->height;
    frame_tone sum = {0};
    for (size_t i = 0; i < count; i++) {
        vector colour = colour_of(&image->rgba[i * SKINK_PIXEL_BYTES]);
        sum.luma += luma(colour);
        sum.black += fmax(colour.x, fmax(colour.y, colour.z)) <= BRIGHTEST_BLACK;
    }
    return (frame_tone){sum.luma / (double)count, sum.black / (double)count};
}

// Two that are both 0 agree.
static double ratio_of(double raster, double traced) {
    return raster == traced ? 1 : raster / traced;
}

static double luma_ratio(const compared_run sides[SIDE_COUNT], size_t frame) {
    return ratio_of(tone_of(&sides[SIDE_RASTER], frame).luma,
                    tone_of(&sides[SIDE_TRACED], frame).luma);
}

void add_frame_score(cJSON *frame, const compared_run sides[SIDE_COUNT], size_t index) {
    cJSON_AddNumberToObject(frame, "luma_ratio", luma_ratio(sides, index));
    cJSON *black = cJSON_AddObjectToObject(frame, "black");
    cJSON_AddNumberToObject(black, "raster", tone_of(&sides[SIDE_RASTER], index).black);
    cJSON_AddNumberToObject(black, "traced", tone_of(&sides[SIDE_TRACED], index).black);
    add_trace_json(frame, sides[SIDE_TRACED].run.drawing.frames[index].trace);
}

static cJSON *append_entry(cJSON *document, const char *list, const fixture *source,
                           const char *name) {
    cJSON *entry = json_append_object(cJSON_GetObjectItem(document, list));
    cJSON_AddStringToObject(entry, "fixture", source->name);
    cJSON_AddStringToObject(entry, "name", name);
    return entry;
}

// Against no numbers at all, every figure has moved, and they come in the order of their names.
static void add_measures(cJSON *document, const compared_run sides[SIDE_COUNT]) {
    arena memory = {0};
    moved_numbers figures[SIDE_COUNT] = {0};
    for (size_t i = 0; i < SIDE_COUNT; i++) {
        find_moved_numbers(NULL, sides[i].run.numbers, &memory, &figures[i]);
    }
    const moved_number *traced = figures[SIDE_TRACED].items;
    for (size_t i = 0, j = 0; i < figures[SIDE_RASTER].count && j < figures[SIDE_TRACED].count;) {
        const moved_number *raster = &figures[SIDE_RASTER].items[i];
        int order = strcmp(raster->name, traced[j].name);
        if (order == 0) {
            cJSON *entry = append_entry(document, "measures", sides->verdict.fixture, raster->name);
            cJSON_AddNumberToObject(entry, "raster", raster->after);
            cJSON_AddNumberToObject(entry, "traced", traced[j].after);
            cJSON_AddNumberToObject(entry, "ratio", ratio_of(raster->after, traced[j].after));
        }
        i += order <= 0;
        j += order >= 0;
    }
    free(figures[SIDE_TRACED].items);
    free(figures[SIDE_RASTER].items);
    arena_free(&memory);
}

void add_scores(cJSON *document, const compared_run sides[SIDE_COUNT]) {
    const verdict *raster = &sides[SIDE_RASTER].verdict;
    for (size_t i = 0; i < raster->frames.count; i++) {
        cJSON *frame =
            append_entry(document, "frames", raster->fixture, raster->frames.items[i].name);
        cJSON_AddItemToObject(frame, "flip", flip_json(&raster->frames.items[i].flip));
        add_frame_score(frame, sides, i);
    }
    add_measures(document, sides);
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        const verdict *found = &sides[side].verdict;
        for (size_t i = 0; i < found->problems.count; i++) {
            cJSON *entry =
                append_entry(document, "problems", raster->fixture, truth_side_names[side]);
            cJSON_AddStringToObject(entry, "problem", found->problems.items[i]);
        }
    }
}

void print_scores(const compared_run sides[SIDE_COUNT]) {
    const verdict *raster = &sides[SIDE_RASTER].verdict;
    print_line("%s: raster against traced", raster->fixture->name);
    for (size_t i = 0; i < raster->frames.count; i++) {
        const frame_verdict *frame = &raster->frames.items[i];
        print_line("  frame %s: luma ratio %.3f, FLIP mean %.3f", frame->name, luma_ratio(sides, i),
                   frame->flip.mean);
        print_trace_figures("    ", sides[SIDE_TRACED].run.drawing.frames[i].trace);
    }
    for (size_t i = 0; i < raster->moved.count && i < PRINTED_NUMBERS; i++) {
        const moved_number *number = &raster->moved.items[i];
        print_line("  number %s: %.5g against %.5g", number->name, number->after, number->before);
    }
    if (raster->moved.count > PRINTED_NUMBERS) {
        printf("  and %zu that are nearer, which --json lists\n",
               raster->moved.count - PRINTED_NUMBERS);
    }
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        for (size_t i = 0; i < sides[side].verdict.problems.count; i++) {
            print_line("  FAIL %s: %s", truth_side_names[side],
                       sides[side].verdict.problems.items[i]);
        }
    }
    fflush(stdout);
}
