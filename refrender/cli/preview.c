#include "cli/commands.h"
#include "cli/number_flags.h"
#include "cli/render_flags.h"
#include "cli/texture_preview.h"
#include "cli/unused_inputs.h"
#include "cli/watch.h"
#include "compiler/godot/material.h"
#include "fixture/fixture_search.h"
#include "formats/godot_project.h"
#include "formats/image_file.h"
#include "gate/measures.h"
#include "gate/trace_text.h"
#include "support/interruption.h"
#include "tools/preview/shader_scene.h"

#include <stdlib.h>
#include <string.h>

static const flag preview_flags[] = {
    {"out", "Y.png", "the picture, or for textures Y.html; by default, in out/"},
    {NULL},
};

static const flag godot_flags[] = {
    {"clock", "SECONDS", "a Godot shader's TIME; 1.5 by default"},
    {NULL},
};

// Release it with cJSON_Delete().
static cJSON *make_scene(const arguments *args, failure *why) {
    const char *path = args->operands[0];
    shader_files files = {0};
    const shader_file *file = open_godot_material(&files, &(godot_request){path}, why);
    cJSON *document = file ? make_shader_scene(path, file->godot->is_sky, why) : NULL;
    shader_files_free(&files);
    if (!document || !read_number_flag(args, "clock", 0, MAX_FRAME_SECONDS,
                                       &cJSON_GetObjectItem(document, "clock")->valuedouble, why)) {
        cJSON_Delete(document);
        return NULL;
    }
    enlarge_shader_scene(document);
    return document;
}

static bool show_scene(const arguments *args, const fixture_plan *plan, const char *out,
                       failure *why) {
    frame_renderer *renderer = open_renderer(args, why);
    drawing drawn = {0};
    bool ok = renderer && draw_fixture(renderer, plan, &drawn, why) &&
              check_shaders_used(args->operands[0], false, &drawn.shaders_used, why) &&
              check_flags_used(args, &(input_use){drawn.media_used, drawn.shaders_used}, why) &&
              write_preview(out, &drawn.frames->image, why);
    if (ok) {
        warn_if_not_finite(drawn.frames);
        print_trace_figures("", drawn.frames->trace);
    }
    drawing_free(&drawn);
    renderer_close(renderer);
    return ok;
}

static bool preview_shader(const arguments *args, const char *out, failure *why) {
    setting_choices choices;
    cJSON *document = read_setting_flags(args, &choices, why) ? make_scene(args, why) : NULL;
    fixture source = {0};
    fixture_plan plan = {0};
    bool ok = document && fixture_from_json(document, "preview", measure_kinds, &source, why) &&
              plan_fixture(&source, &choices, &plan, why) && check_picture_path(out, why) &&
              show_scene(args, &plan, out, why);
    plan_free(&plan);
    fixture_free(&source);
    cJSON_Delete(document);
    free(choices.changes.items);
    return ok;
}

static bool run_preview(const arguments *args, failure *why) {
    const char *path = args->operands[0];
    bool is_shader = is_godot_material(path);
    const char *idle = first_given(args, is_shader ? texture_preview_flags : godot_flags);
    if (idle) {
        return FAIL(why, "--%s would go unused: it is not for a %s", idle,
                    is_shader ? "shader" : "texture");
    }
    char *name = fixture_name_of(path);
    char *usual =
        format_text("out/%s_preview.%s", name, is_folder_of_textures(path) ? "html" : "png");
    const char *out = flag_value(args, "out");
    allow_early_stop();
    bool ok = (is_shader ? preview_shader : preview_textures)(args, out ? out : usual, why);
    free(usual);
    free(name);
    return ok;
}

const command preview_command = {
    .name = "preview",
    .operands = "TEXTURE|FOLDER|SHADER",
    .summary = "Show a texture, a folder of them, or a Godot shader or material.",
    .min_operands = 1,
    .max_operands = 1,
    .flag_lists = {preview_flags, texture_preview_flags, godot_flags, setting_flags, trace_flags,
                   device_flags, shader_flags, unused_input_flags, watch_flags},
    .run = run_preview,
};
