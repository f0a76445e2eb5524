#include "cli/commands.h"
#include "cli/game_flags.h"
#include "cli/media_flags.h"
#include "cli/render_flags.h"
#include "support/files.h"
#include "tools/lint/lint_page.h"
#include "tools/lint/lint_report.h"
#include "tools/lint/mending.h"

static const flag lint_flags[] = {
    {"media", "DIR", "the files of the game that the pack dresses, if no GAME is given",
     .repeatable = true},
    {"texture-map", "CSV", "for a pack whose files have other names than the game's"},
    {"normal-y", "up|down", "where the pack's green points"},
    {"json", NULL, "print the findings as JSON"},
    {"annotate", NULL, "print the findings as annotations for GitHub or Forgejo"},
    {"page", "X.html", "show each finding's texel, and the texture as it is drawn"},
    {"fix", NULL, "write a mended copy to --out, and report on that"},
    {"out", "DIR", "where the mended copy goes"},
    {NULL},
};

static bool check_flags(const arguments *args, failure *why) {
    const char *page_path = flag_value(args, "page");
    const char *idle = page_path ? NULL : first_given(args, device_flags);
    if (idle) {
        return FAIL(why, "--%s would go unused: only --page draws", idle);
    }
    if (!flag_value(args, "fix") != !flag_value(args, "out")) {
        return FAIL(why, "--fix and --out DIR go together: the pack itself is never changed");
    }
    return (!flag_value(args, "json") || !flag_value(args, "annotate") ||
            FAIL(why, "give --json or --annotate, and not both")) &&
           (!page_path || check_page_path(page_path, why));
}

static bool write_page(const arguments *args, const media_library *library, const findings *found,
                       failure *why) {
    settings values;
    frame_renderer *renderer =
        settings_from_flags(args, LOOK_NATURAL, &values, why) ? open_renderer(args, why) : NULL;
    bool ok = renderer &&
              write_lint_page(library, found, renderer, &values, flag_value(args, "page"), why);
    renderer_close(renderer);
    return ok;
}

static bool report(const arguments *args, const media_library *library, const lint_result *result,
                   failure *why) {
    const char *pack = media_sources_of(library)->pack;
    if (flag_value(args, "page") && !write_page(args, library, &result->findings, why)) {
        return false;
    }
    if (flag_value(args, "json")) {
        print_lint_json(result);
    } else if (flag_value(args, "annotate")) {
        print_lint_annotations(result, pack);
    } else {
        print_lint_text(result);
    }
    return count_findings(&result->findings, SEVERITY_ERROR) == 0 ||
           FAIL_WITH(why, EXIT_CHECK_FAILED, "%s has errors", pack);
}

static bool mend_pack(const media_library *library, const findings *all, const char *out,
                      failure *why) {
    if (!write_mended_pack(library, all, out, why)) {
        return false;
    }
    for (const finding *found = all->list.items; found < all->list.items + all->list.count;
         found++) {
        if (can_be_mended(found)) {
            say("%s: mended [%s]%s%s", found->file, traits_of_rule(found->rule)->name,
                found->mend.name         ? ": it is now "
                : found->mend.drops_file ? ": it is left out"
                                         : "",
                found->mend.name ? found->mend.name : "");
        }
    }
    return true;
}

// The copy lacks such a file, which its own lint cannot see.
static bool check_no_link_dropped(const media_folder *pack, failure *why) {
    for (size_t i = 0; i < pack->files.count; i++) {
        const media_file *file = &pack->files.items[i];
        if (file->is_broken && file->role != MEDIA_IGNORED) {
            return FAIL_WITH(why, EXIT_CHECK_FAILED, "%s" LEADS_NOWHERE ", so the copy lacks it",
                             file->path);
        }
    }
    return true;
}

// With `out`, it is the mended copy that is reported on.
static bool lint_sources(const arguments *args, media_sources sources, const node_dump *nodes,
                         const char *out, failure *why) {
    media_library *library = media_open(&sources, why);
    lint_result result = {0};
    bool ok = library && lint_pack(library, nodes, &result, why) &&
              (out ? mend_pack(library, &result.findings, out, why)
                   : report(args, library, &result, why));
    findings_free(&result.findings);
    sources.pack = out;
    ok = ok && (!out || (lint_sources(args, sources, nodes, NULL, why) &&
                         check_no_link_dropped(media_pack_files(library), why)));
    media_close(library);
    return ok;
}

static bool lint(const arguments *args, failure *why) {
    const char *nodes_path = flag_value(args, "nodes");
    media_sources sources = {.pack = args->operands[0]};
    arena memory = {0};
    node_dump nodes = {0};
    bool ok = read_media_flags(args, &sources, &memory, why) &&
              (!nodes_path || sources.folder_count > 0 ||
               FAIL(why, "--nodes needs --media, to know the sizes of the game's art")) &&
              (!sources.texture_map || sources.folder_count > 0 ||
               FAIL(why, "--texture-map needs --media, the game whose textures it names")) &&
              (!nodes_path || node_dump_read_file(nodes_path, &nodes, why)) &&
              lint_sources(args, sources, nodes_path ? &nodes : NULL, flag_value(args, "out"), why);
    node_dump_free(&nodes);
    arena_free(&memory);
    return ok;
}

static bool run_lint(const arguments *args, failure *why) {
    return check_flags(args, why) && run_with_game(args, 1, lint, why);
}

const command lint_command = {
    .name = "lint",
    .operands = "PACK [GAME]",
    .summary = "Find what is wrong with a pack, and mend it.",
    .min_operands = 1,
    .max_operands = 2,
    .flag_lists = {lint_flags, game_flags, device_flags},
    .run = run_lint,
};
