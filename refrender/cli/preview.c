#include "tools/preview/preview.h"

#include "cli/commands.h"
#include "cli/media_flags.h"
#include "cli/number_flags.h"
#include "cli/render_flags.h"
#include "cli/unused_inputs.h"
#include "cli/watch.h"
#include "compiler/godot/material.h"
#include "fixture/fixture_search.h"
#include "formats/godot_project.h"
#include "formats/image_file.h"
#include "gate/measures.h"
#include "gate/trace_text.h"
#include "luanti/misnaming.h"
#include "support/interruption.h"
#include "tools/preview/shader_scene.h"

#include <skink/classify.h>
#include <stdlib.h>
#include <string.h>

static const flag preview_flags[] = {
    {"out", "Y.png", "the picture; by default, out/NAME_preview.png"},
    {NULL},
};

static const flag texture_flags[] = {
    {"normal-y", "up|down", "where green points in the normal map"},
    {"class", "CLASS", "the material class; by default, what the file's name suggests"},
    {NULL},
};

static const flag godot_flags[] = {
    {"clock", "SECONDS", "a Godot shader's TIME; 1.5 by default"},
    {NULL},
};

static bool write_picture(const char *out, const skink_image *picture, failure *why) {
    bool ok = png_write_file(out, picture, PNG_PICTURE, why);
    if (ok) {
        print_line("%s %ux%u", out, picture->width, picture->height);
    }
    return ok;
}

static bool choose_class(const char *stated, const char *name, skink_class *chosen, failure *why) {
    if (stated) {
        for (*chosen = 0; *chosen < SKINK_CLASS_COUNT; (*chosen)++) {
            if (strcmp(skink_class_traits_of(*chosen)->name, stated) == 0) {
                return true;
            }
        }
        return FAIL(why, "--class: '%s' is no material class, as stone, wood and metal are",
                    stated);
    }
    skink_classifier *classifier = NULL;
    skink_error error;
    if (skink_classifier_create(NULL, NULL, &classifier, &error) != SKINK_OK) {
        return FAIL(why, "%s", error.message);
    }
    *chosen = skink_classify_item(classifier, name);
    skink_classifier_free(classifier);
    return true;
}

static bool show(const arguments *args, const preview_request *request, const char *out,
                 failure *why) {
    renderer *drawer = open_renderer(args, why);
    skink_image picture = {0};
    bool ok = drawer && draw_preview(drawer, request, &picture, why) &&
              check_shader_flags_used(args, drawer, why) && write_picture(out, &picture, why);
    skink_image_free(NULL, &picture);
    renderer_close(drawer);
    return ok;
}

static bool preview_texture(const arguments *args, const char *out, failure *why) {
    const char *path = args->operands[0];
    size_t stem = 0;
    skink_kind_of_file(basename(path), &stem);
    char *name = format_text("%.*s.png", (int)stem, basename(path));
    settings values;
    texture_images images = {0};
    media_sources sources = {.pack = path};
    arena memory = {0};
    preview_request request = {&images, .gem_code = skink_gem_code(name), .settings = &values};
    bool ok = settings_from_flags(args, LOOK_NATURAL, &values, why) &&
              read_media_flags(args, &sources, &memory, why) &&
              choose_class(flag_value(args, "class"), name, &request.material_class, why) &&
              texture_files_read(path, sources.pack_normal_y, &images, why) &&
              (images.kinds[SKINK_IMAGE_NORMAL].width > 0 || !flag_value(args, "normal-y") ||
               flag_value(args, ALLOW_UNUSED) ||
               FAIL(why, "--normal-y would go unused: %s has no normal map", path)) &&
              (flag_value(args, ALLOW_UNUSED) || check_names_beside(path, name, why)) &&
              check_picture_path(out, why) && show(args, &request, out, why);
    texture_images_free(&images);
    arena_free(&memory);
    free(name);
    return ok;
}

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
    renderer *drawer = open_renderer(args, why);
    drawing drawn = {0};
    bool ok = drawer && draw_fixture(drawer, plan, &drawn, why) &&
              check_shaders_used(args->operands[0], false, &drawn.shaders_used, why) &&
              check_flags_used(args, &(input_use){drawn.media_used, drawn.shaders_used}, why) &&
              write_picture(out, &drawn.frames->image, why);
    if (ok) {
        warn_if_not_finite(drawn.frames);
        print_trace_figures("", drawn.frames->trace);
    }
    drawing_free(&drawn);
    renderer_close(drawer);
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
    const char *idle = first_given(args, is_shader ? texture_flags : godot_flags);
    if (idle) {
        return FAIL(why, "--%s would go unused: it is not for a %s", idle,
                    is_shader ? "shader" : "texture");
    }
    char *name = fixture_name_of(path);
    char *usual = format_text("out/%s_preview.png", name);
    const char *out = flag_value(args, "out");
    allow_early_stop();
    bool ok = (is_shader ? preview_shader : preview_texture)(args, out ? out : usual, why);
    free(usual);
    free(name);
    return ok;
}

const command preview_command = {
    .name = "preview",
    .operands = "TEXTURE|SHADER",
    .summary = "Show a texture and its channels, or a Godot shader or material.",
    .min_operands = 1,
    .max_operands = 1,
    .flag_lists = {preview_flags, texture_flags, godot_flags, setting_flags, trace_flags,
                   device_flags, shader_flags, unused_input_flags, watch_flags},
    .run = run_preview,
};
