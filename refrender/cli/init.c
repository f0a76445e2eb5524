#include "cli/commands.h"
#include "formats/engine_folder.h"
#include "support/files.h"
#include "support/output.h"
#include "tools/starter/engine_starter.h"
#include "tools/starter/starter.h"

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

static bool start_with_textures(const char *folder, failure *why) {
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

static bool say_how_to_go_on(const char *folder) {
    print_line("In '%s', make the goldens, look at them, and commit them:", folder);
    puts("  skink approve fixtures\n  skink check");
    return true;
}

static bool start_with_shaders(const char *folder, project_survey *survey, failure *why) {
    survey_projects(survey);
    size_t added = 0;
    return start_godot_gate(folder, survey, &added, why) &&
           (added == 0 || say_how_to_go_on(folder));
}

static bool init(const arguments *args, failure *why) {
    const char *folder = args->operand_count > 0 ? args->operands[0] : ".";
    project_survey survey = {0};
    bool ok = is_folder(folder) && engine_of(folder) != NO_ENGINE
                  ? start_engine_gate(folder, why) && say_how_to_go_on(folder)
              : find_godot_projects(folder, &survey) ? start_with_shaders(folder, &survey, why)
                                                     : start_with_textures(folder, why);
    project_survey_free(&survey);
    return ok;
}

const command init_command = {
    .name = "init",
    .operands = "[DIR]",
    .summary = "Start your own fixtures, for textures or for Godot's, Luanti's or Iris's shaders.",
    .max_operands = 1,
    .run = init,
};
