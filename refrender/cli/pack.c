#include "cli/commands.h"
#include "cli/game_flags.h"
#include "cli/media_flags.h"
#include "cli/number_flags.h"
#include "cli/unused_inputs.h"
#include "formats/page.h"
#include "luanti/mod_order.h"
#include "luanti/pack_usage.h"
#include "tools/match/match_output.h"
#include "tools/pack/pack_convert.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SIZE_STEP = 16,
    DEFAULT_SIZE = 512, // the most that any tier keeps
    LARGEST_SIZE = 4096,
};

static const flag match_flags[] = {
    {"media", "DIR", "the game's files, if no GAME is given", .repeatable = true},
    {"suggest", NULL, "print the texture map that would be used, and convert nothing"},
    {"page", "X.html", "show the matched pairs on a page, to confirm them"},
    {0},
};

static const flag convert_flags[] = {
    {"texture-map", "CSV",
     "which of the pack's textures dresses which; by default, they are matched"},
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

static bool check_flags(const arguments *args, failure *why) {
    const char *idle = flag_value(args, "suggest") ? first_given(args, convert_flags) : NULL;
    const char *mod_name = flag_value(args, "worldmod");
    const char *page_path = flag_value(args, "page");
    if (idle) {
        return FAIL(why, "--suggest prints a map and converts nothing, so it takes no --%s", idle);
    }
    if (!flag_value(args, "suggest") && !flag_value(args, "out")) {
        return FAIL(why, "--out is required; or --suggest, which prints a map");
    }
    if (page_path && flag_value(args, "texture-map")) {
        return FAIL(why, "--page shows what Skink matches, so it takes no --texture-map");
    }
    return (!page_path || check_page_path(page_path, why)) &&
           (!mod_name || is_mod_name(mod_name) ||
            FAIL(why, "--worldmod: a mod's name has only a-z, 0-9 and _, unlike '%s'", mod_name));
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

static bool convert_by_map(conversion request, const minecraft_pack *pack,
                           const media_library *game, failure *why) {
    const char *path = request.sources->texture_map;
    texture_map map;
    request.map = &map;
    bool ok = texture_map_read(path, &map, why) &&
              (map.rows.count > 0 || FAIL(why, "%s has no rows", path)) &&
              convert(&request, pack, game, why);
    texture_map_free(&map);
    return ok;
}

static bool convert_by_matches(conversion request, const matches *found, const minecraft_pack *pack,
                               const media_library *game, failure *why) {
    texture_map map = map_of_matches(found);
    request.map = &map;
    bool ok =
        (map.rows.count > 0 ||
         FAIL(why, "no block of %s is a sure match; --suggest lists those in doubt", pack->path)) &&
        convert(&request, pack, game, why);
    texture_map_free(&map);
    return ok;
}

static bool run_matched(const arguments *args, conversion request, const minecraft_pack *pack,
                        const media_library *game, failure *why) {
    const char *page_path = flag_value(args, "page");
    matches found;
    bool ok = match_textures(pack, game, request.uses, &found, why) &&
              (!page_path || write_match_page(&found, pack->path, page_path, why)) &&
              (!request.out || convert_by_matches(request, &found, pack, game, why));
    if (ok && !request.out) {
        print_matches(&found);
    }
    matches_free(&found);
    return ok;
}

static bool run_with_inputs(const arguments *args, const media_sources *sources,
                            const node_dump *nodes, const media_library *game, failure *why) {
    texture_uses uses = find_texture_uses(nodes);
    conversion request = {sources,
                          .uses = &uses,
                          flag_value(args, "maps-only"),
                          flag_value(args, "worldmod"),
                          flag_value(args, "out"),
                          flag_value(args, ALLOW_UNUSED) != NULL};
    minecraft_pack pack;
    bool ok = minecraft_pack_open(sources->pack, &pack, why) &&
              check_media_is_of_game(sources, game, why) &&
              (!flag_value(args, "nodes") || check_nodes_use_media(game, nodes, why)) &&
              (sources->texture_map ? convert_by_map(request, &pack, game, why)
                                    : run_matched(args, request, &pack, game, why));
    minecraft_pack_close(&pack);
    texture_uses_free(&uses);
    return ok;
}

static bool dress_game(const arguments *args, failure *why) {
    const char *nodes_path = flag_value(args, "nodes");
    media_sources sources = {.pack = args->operands[0]};
    arena memory = {0};
    node_dump nodes = {0};
    media_library *game = NULL;
    if (read_media_flags(args, &sources, &memory, why) &&
        (sources.folder_count > 0 || FAIL(why, "a game or --media DIR is required")) &&
        read_size(args, &sources.texture_size, why) &&
        (!nodes_path || node_dump_read_file(nodes_path, &nodes, why))) {
        game = media_open(
            &(media_sources){sources.folders, sources.folder_count, .pack = sources.pack}, why);
    }
    bool ok = game && run_with_inputs(args, &sources, &nodes, game, why);
    media_close(game);
    node_dump_free(&nodes);
    arena_free(&memory);
    return ok;
}

static bool run_pack(const arguments *args, failure *why) {
    return check_flags(args, why) && run_with_game(args, 1, dress_game, why);
}

const command pack_command = {
    .name = "pack",
    .operands = "PACK [GAME]",
    .summary = "Dress a game from a Minecraft pack.",
    .min_operands = 1,
    .max_operands = 2,
    .flag_lists = {match_flags, convert_flags, game_flags},
    .run = run_pack,
};
