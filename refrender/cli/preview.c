#include "tools/preview/preview.h"

#include "cli/commands.h"
#include "cli/media_flags.h"
#include "cli/render_flags.h"
#include "cli/unused_inputs.h"
#include "cli/watch.h"
#include "formats/image_file.h"
#include "luanti/misnaming.h"

#include <skink/classify.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const flag preview_flags[] = {
    {"out", "Y.png", "the picture", .required = true},
    {"normal-y", "up|down", "where green points in the normal map"},
    {"class", "CLASS", "the material class; by default, what the file's name suggests"},
    {0},
};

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

static bool show(const arguments *args, const preview_request *request, failure *why) {
    const char *out = flag_value(args, "out");
    renderer *drawer = open_renderer(args, why);
    skink_image picture = {0};
    bool ok = drawer && draw_preview(drawer, request, &picture, why) &&
              check_shader_flags_used(args, drawer, why) &&
              png_write_file(out, &picture, PNG_PICTURE, why);
    if (ok) {
        printf("%s %ux%u\n", out, picture.width, picture.height);
    }
    skink_image_free(NULL, &picture);
    renderer_close(drawer);
    return ok;
}

static bool run_preview(const arguments *args, failure *why) {
    const char *path = args->operands[0];
    const char *out = flag_value(args, "out");
    size_t stem = 0;
    skink_kind_of_file(basename(path), &stem);
    char *name = format_text("%.*s.png", (int)stem, basename(path));
    settings values;
    texture_images images = {0};
    media_sources sources = {.pack = path};
    arena memory = {0};
    preview_request request = {&images, .gem_code = skink_gem_code(name), .settings = &values};
    bool ok = settings_from_flags(args, &values, why) &&
              read_media_flags(args, &sources, &memory, why) &&
              choose_class(flag_value(args, "class"), name, &request.material_class, why) &&
              texture_files_read(path, sources.pack_normal_y, &images, why) &&
              (flag_value(args, ALLOW_UNUSED) || check_names_beside(path, name, why)) &&
              check_picture_path(out, why) && show(args, &request, why);
    texture_images_free(&images);
    arena_free(&memory);
    free(name);
    return ok;
}

const command preview_command = {
    .name = "preview",
    .operands = "TEXTURE",
    .summary = "Show a texture on a cube, and each of its channels.",
    .min_operands = 1,
    .max_operands = 1,
    .flag_lists = {preview_flags, setting_flags, device_flags, shader_flags, unused_input_flags,
                   watch_flags},
    .run = run_preview,
};
