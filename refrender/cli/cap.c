#include "cli/commands.h"

#include "cli/media_flags.h"
#include "cli/number_flags.h"
#include "formats/json.h"
#include "tools/pack/pack_cap.h"

#include <limits.h>
#include <skink/resample.h>
#include <stdio.h>

static const flag cap_flags[] = {
    {"media", "DIR", "the game whose art the pack is counted against", .required = true,
     .repeatable = true},
    {"size", "N", "map pixels to 16 art texels: 128, 256 or 512", .required = true},
    {"out", "DIR", "where the new pack goes", .required = true},
    {"texture-map", "CSV", "for a pack whose files have other names than the game's"},
    {"normal-y", "up|down", "where the pack's green points; the new pack's does the same"},
    {"json", NULL, "print the counts as JSON"},
    {0},
};

static bool read_size(const arguments *args, uint32_t *size, failure *why) {
    const char *text = flag_value(args, "size");
    long stated = 0;
    if (!read_whole_flag(args, "size", 0, LONG_MAX, &stated, why)) {
        return FAIL(why, "--size is 128, 256 or 512, or 0 for no cap, not '%s'", text);
    }
    *size = skink_texture_size_snap(stated);
    if (*size != stated) {
        say("warning: --size %s is taken as %u, the nearest of 128, 256 and 512", text, *size);
    }
    return true;
}

static void print_json(uint32_t size, const pack_cap_counts *counts) {
    cJSON *result = or_exit(cJSON_CreateObject());
    cJSON_AddNumberToObject(result, "size", size);
    cJSON_AddNumberToObject(result, "images", (double)counts->images);
    cJSON_AddNumberToObject(result, "reduced", (double)counts->reduced);
    cJSON_AddNumberToObject(result, "art_unknown", (double)counts->art_unknown);
    cJSON_AddNumberToObject(result, "other_files", (double)counts->other_files);
    json_print(result);
    cJSON_Delete(result);
}

static bool run_cap(const arguments *args, failure *why) {
    const char *out = flag_value(args, "out");
    media_sources sources = {.pack = args->operands[0]};
    arena memory = {0};
    pack_cap_counts counts;
    bool ok = read_media_flags(args, &sources, &memory, why) &&
              read_size(args, &sources.texture_size, why) && pack_cap(&sources, out, &counts, why);
    arena_free(&memory);
    if (ok && flag_value(args, "json")) {
        print_json(sources.texture_size, &counts);
    } else if (ok) {
        printf(
            "%s: %zu reduced, %zu already within the cap, %zu left alone as their art is unknown\n",
            out, counts.reduced, counts.images - counts.reduced - counts.art_unknown,
            counts.art_unknown);
    }
    return ok;
}

const command cap_command = {
    .name = "cap",
    .operands = "PACK",
    .summary = "Write a pack again, held to a texture size.",
    .min_operands = 1,
    .max_operands = 1,
    .flag_lists = {cap_flags},
    .run = run_cap,
};
