#include "cli/commands.h"
#include "support/files.h"
#include "support/output.h"

#include <stdio.h>

static const struct {
    const char *from; // among the built-in fixtures
    const char *to;
} starter_files[] = {
    {"starter/cube.json.in", "fixtures/cube.json"},
    {"art/default_stone.png", "textures/default_stone.png"},
    {"art/default_stone_n.png", "pack/default_stone_n.png"},
    {"art/default_stone_s.png", "pack/default_stone_s.png"},
};

static bool init(const arguments *args, failure *why) {
    const char *folder = args->operand_count > 0 && *args->operands[0] ? args->operands[0] : ".";
    arena memory = {0};
    const char *built_in = arena_adopt(&memory, built_in_path("fixtures"));
    output_set project = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(starter_files); i++) {
        const char *from =
            arena_adopt(&memory, format_text("%s/%s", built_in, starter_files[i].from));
        const char *to = arena_adopt(&memory, format_text("%s/%s", folder, starter_files[i].to));
        size_t size = 0;
        const char *bytes = arena_adopt(&memory, read_file(from, &size, why));
        ok = bytes && stage_output(&project, to, &new_output, bytes, size, why);
    }
    ok = end_outputs(&project, ok, why);
    if (ok) {
        print_line("Wrote fixtures, textures and pack in '%s'. From there:", folder);
        puts("  skink approve fixtures/\n  skink check fixtures/");
    }
    arena_free(&memory);
    return ok;
}

const command init_command = {
    .name = "init",
    .operands = "[DIR]",
    .summary = "Start a folder of your own fixtures, textures and pack.",
    .max_operands = 1,
    .run = init,
};
