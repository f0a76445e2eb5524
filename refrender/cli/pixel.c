#include "cli/commands.h"
#include "cli/fixture_list.h"
#include "cli/media_flags.h"
#include "cli/render_flags.h"
#include "cli/unused_inputs.h"
#include "cli/watch.h"
#include "gate/pixel_text.h"
#include "support/near_miss.h"

#include <stdlib.h>
#include <string.h>

static const flag own_flags[] = {
    {"frame", "NAME", "which of the fixture's frames; by default, the first"},
    {"json", NULL, "print the result as JSON"},
    {NULL},
};

static bool read_pixel_operand(const char *text, const fixture *source, pixel_report *pixel,
                               failure *why) {
    char *comma = NULL;
    char *end = NULL;
    long x = strtol(text, &comma, 10);
    long y = comma != text && *comma == ',' ? strtol(comma + 1, &end, 10) : 0;
    if (!end || end == comma + 1 || *end) {
        return FAIL(why, "'%s': expected a pixel, as X,Y from the top left", text);
    }
    *pixel = (pixel_report){(uint32_t)x, (uint32_t)y};
    return (x >= 0 && x < source->width && y >= 0 && y < source->height) ||
           FAIL(why, "the pixel %s lies outside the frame, which is %ux%u", text, source->width,
                source->height);
}

static bool find_frame(const char *name, const fixture *source, size_t *frame, failure *why) {
    near_miss meant = {0};
    for (*frame = 0; *frame < source->frames.count; ++*frame) {
        const char *own = source->frames.items[*frame].name;
        if (!name || strcmp(name, own) == 0) {
            return true;
        }
        consider_name(&meant, name, own);
    }
    return FAIL(why, "%s has no frame '%s'%s", source->path, name, meant.hint);
}

static bool inspect(const arguments *args, const fixture_plan *plan, failure *why) {
    pixel_report pixel = {0};
    size_t frame = 0;
    drawing drawn = {0};
    bool is_ready = read_pixel_operand(args->operands[1], plan->fixture, &pixel, why) &&
                    find_frame(flag_value(args, "frame"), plan->fixture, &frame, why);
    frame_renderer *renderer = is_ready ? open_renderer(args, why) : NULL;
    bool ok = renderer && inspect_pixel(renderer, plan, frame, &pixel, &drawn, why) &&
              check_flags_used(args, &(input_use){drawn.media_used, drawn.shaders_used}, why);
    if (ok) {
        cJSON *result = pixel_json(&drawn, frame, &pixel);
        (flag_value(args, "json") ? json_print : print_pixel)(result);
        cJSON_Delete(result);
    }
    drawing_free(&drawn);
    pixel_report_free(&pixel);
    renderer_close(renderer);
    return ok;
}

static bool run_pixel(const arguments *args, failure *why) {
    arguments fixture_alone = *args;
    fixture_alone.operand_count = 1;
    fixture_list list;
    bool ok = read_fixture_list(&fixture_alone, &list, why) &&
              (list.count == 1 || FAIL(why, "%s holds more than one fixture", args->operands[0])) &&
              inspect(args, list.plans, why);
    fixture_list_free(&list);
    return ok;
}

const command pixel_command = {
    .name = "pixel",
    .operands = "FIXTURE X,Y",
    .summary = "Show every plane at one pixel, what was hit, and what the shaders printed there.",
    .min_operands = 2,
    .max_operands = 2,
    .flag_lists = {own_flags, media_flags, setting_flags, trace_flags, device_flags, shader_flags,
                   unused_input_flags, watch_flags},
    .run = run_pixel,
};
