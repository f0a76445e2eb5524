#include "cli/commands.h"
#include "cli/media_flags.h"
#include "cli/number_flags.h"
#include "cli/unused_inputs.h"
#include "luanti/mod_order.h"
#include "luanti/pack_usage.h"
#include "tools/pack/map_draft.h"
#include "tools/pack/pack_convert.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SIZE_STEP = 16,
    DEFAULT_SIZE = 512, // the most that any tier keeps
    LARGEST_SIZE = 4096,
};

static const flag pack_flags[] = {
    {"media", "DIR", "the game to dress", .required = true, .repeatable = true},
    {"suggest", NULL, "print a draft of the texture map, and convert nothing"},
    {"texture-map", "CSV", "which of the pack's textures dresses which of the game's"},
    {"out", "DIR", "where the result goes"},
    {"worldmod", "NAME", "make a mod of this name, in place of a texture pack"},
    {"maps-only", "FILE", "the game's stems, one a line, that keep their own albedo"},
    {"size", "N", "most pixels to 16 art texels, a multiple of 16; by default 512"},
    {"normal-y", "up|down", "where the pack's green points; the result's points up"},
    {ALLOW_UNUSED, NULL, "accept a file or a row that seems misnamed"},
    {0},
};

static bool read_size(const arguments *args, uint32_t *size, failure *why) {
    long stated = DEFAULT_SIZE;
    bool ok = read_whole_flag(args, "size", SIZE_STEP, LARGEST_SIZE, &stated, why);
    *size = (uint32_t)stated;
    return (ok && stated % SIZE_STEP == 0) ||
           FAIL(why, "--size is a multiple of %d up to %d, not '%s'", SIZE_STEP, LARGEST_SIZE,
                flag_value(args, "size"));
}

static bool check_suggest_flags(const arguments *args, failure *why) {
    for (size_t i = 0; i < args->flags.count; i++) {
        const char *name = args->flags.items[i].flag->name;
        if (strcmp(name, "suggest") != 0 && strcmp(name, "media") != 0) {
            return FAIL(why, "--suggest prints a map and converts nothing, so it takes no --%s",
                        name);
        }
    }
    return true;
}

static bool check_request(const conversion *request, failure *why) {
    if (!request->sources->texture_map || !request->out) {
        return FAIL(why, "--texture-map and --out are required; --suggest drafts a map");
    }
    return !request->mod_name || is_mod_name(request->mod_name) ||
           FAIL(why, "--worldmod: a mod's name has only a-z, 0-9 and _, unlike '%s'",
                request->mod_name);
}

static bool suggest(const minecraft_pack *pack, const media_library *game, failure *why) {
    char *draft = NULL;
    size_t size = 0;
    FILE *stream = or_exit(open_memstream(&draft, &size));
    draft_texture_map(pack, game, stream);
    fclose(stream);
    bool has_rows = strstr(draft, ".png") != NULL;
    if (has_rows) {
        fputs(draft, stdout);
    }
    free(draft);
    return has_rows || FAIL(why,
                            "%s has no block named like a texture of the media; write the map by "
                            "hand, under the header game_texture,pack_path",
                            pack->path);
}

static bool convert(const conversion *request, const minecraft_pack *pack,
                    const media_library *game, failure *why) {
    conversion_counts counts;
    if (!pack_convert(request, pack, game, &counts, why)) {
        return false;
    }
    printf("%s: %zu textures dressed in %zu images, %zu rows skipped\n", request->out,
           counts.textures, counts.images, counts.rows_skipped);
    return true;
}

static bool run_pack(const arguments *args, failure *why) {
    media_sources sources = {.pack = args->operands[0]};
    conversion request = {&sources, flag_value(args, "maps-only"), flag_value(args, "worldmod"),
                          flag_value(args, "out"), flag_value(args, ALLOW_UNUSED) != NULL};
    bool suggests = flag_value(args, "suggest") != NULL;
    arena memory = {0};
    minecraft_pack pack = {0};
    media_library *game = NULL;
    if (read_media_flags(args, &sources, &memory, why) &&
        read_size(args, &sources.texture_size, why) &&
        (suggests ? check_suggest_flags(args, why) : check_request(&request, why)) &&
        minecraft_pack_open(sources.pack, &pack, why)) {
        game = media_open(
            &(media_sources){sources.folders, sources.folder_count, .pack = sources.pack}, why);
    }
    bool ok = game && check_media_is_of_game(&sources, game, why) &&
              (suggests ? suggest(&pack, game, why) : convert(&request, &pack, game, why));
    media_close(game);
    minecraft_pack_close(&pack);
    arena_free(&memory);
    return ok;
}

const command pack_command = {
    .name = "pack",
    .operands = "PACK",
    .summary = "Dress a game from a Minecraft pack.",
    .min_operands = 1,
    .max_operands = 1,
    .flag_lists = {pack_flags},
    .run = run_pack,
};
