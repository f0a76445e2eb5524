#include "cli/commands.h"
#include "cli/media_flags.h"
#include "cli/render_flags.h"
#include "cli/unused_inputs.h"
#include "formats/image_file.h"
#include "luanti/composer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const flag compose_flags[] = {
    {"out", "X.png", "the albedo; companions go to X_n.png and X_s.png", .required = true},
    {"node-tile", NULL, "keep the base's maps under overlays that have none, as on a node"},
    {"fine-albedo", NULL, "write the albedo with each part at its own file's resolution"},
    {"allow-missing", NULL, "draw a missing image in magenta, and name it"},
    {"tier", "NAME", "hold the images to this tier's texture size; the default is no cap"},
    {"set", "texture_size=N", "the same by size: 128, 256 or 512", .repeatable = true},
    {0},
};

static void warn_of_missing(void *user, const char *name) {
    (void)user;
    say("warning: there is no image '%s'", name);
}

// Release it with free().
static char *output_path(const char *out, skink_image_kind kind) {
    if (kind == SKINK_IMAGE_ALBEDO) {
        return format_text("%s", out);
    }
    size_t stem = is_image_name(out) ? (size_t)(strrchr(out, '.') - out) : strlen(out);
    return format_text("%.*s%s", (int)stem, out, skink_companion_suffix(kind));
}

// An earlier run's goes even if this texture has none, or it would pass for this one's.
static bool stage_companion(output_set *set, const char *path, const skink_image *image,
                            failure *why) {
    return image ? png_stage_file(set, path, image, PNG_COMPANION, why)
                 : stage_removal(set, path, &companion_output, why);
}

static bool write_texture(const skink_texture *texture, const char *out, failure *why) {
    const skink_image *images[SKINK_IMAGE_KIND_COUNT] = {
        [SKINK_IMAGE_ALBEDO] = texture->fine_albedo ? texture->fine_albedo : texture->albedo,
        [SKINK_IMAGE_NORMAL] = texture->normal,
        [SKINK_IMAGE_SPECULAR] = texture->specular};
    char *paths[SKINK_IMAGE_KIND_COUNT];
    output_set set = {0};
    bool ok = check_picture_path(out, why);
    for (skink_image_kind kind = 0; kind < SKINK_IMAGE_KIND_COUNT; kind++) {
        paths[kind] = output_path(out, kind);
        ok = ok &&
             (kind == SKINK_IMAGE_ALBEDO ? png_stage_file(&set, out, images[kind], PNG_PICTURE, why)
                                         : stage_companion(&set, paths[kind], images[kind], why));
    }
    ok = end_outputs(&set, ok, why);
    for (skink_image_kind kind = 0; kind < SKINK_IMAGE_KIND_COUNT; kind++) {
        if (ok && images[kind]) {
            print_line("%s %ux%u", paths[kind], images[kind]->width, images[kind]->height);
        }
        free(paths[kind]);
    }
    return ok;
}

static bool compose_from(media_library *library, const arguments *args, failure *why) {
    skink_composer_options options = {
        .missing = flag_value(args, "allow-missing") ? warn_of_missing : NULL,
    };
    uint32_t flags = (flag_value(args, "node-tile") ? SKINK_COMPOSE_NODE_TILE : 0) |
                     (flag_value(args, "fine-albedo") ? SKINK_COMPOSE_FINE_ALBEDO : 0);
    skink_composer *composer = composer_open(library, &options, why);
    const skink_texture *texture =
        composer ? compose_texture(composer, args->operands[0], flags, why) : NULL;
    const char *out = flag_value(args, "out");
    // An expression that needs no file is no sign of a slip in --media.
    bool needs_files = media_files_read(library)->files.count > 0 ||
                       (texture && texture->incomplete) || flag_value(args, "pack");
    bool written = check_no_file_missed(args, library, NULL, why) && texture &&
                   (!needs_files || check_media_flags_used(args, media_use_so_far(library), why)) &&
                   write_texture(texture, out, why);
    skink_composer_free(composer);
    return written;
}

static bool read_texture_size(const arguments *args, uint32_t *size, failure *why) {
    setting_choices choices;
    settings chosen = {0};
    bool ok = read_setting_flags(args, &choices, why) &&
              check_settings_read(args, "compose", (const char *[]){"texture_size", NULL}, why);
    if (ok) {
        apply_setting_choices(&choices, &chosen);
    }
    free(choices.changes.items);
    *size = (uint32_t)chosen.texture_size;
    return ok;
}

static bool run_compose(const arguments *args, failure *why) {
    arena memory = {0};
    media_sources sources = {0};
    bool is_read = read_media_flags(args, &sources, &memory, why) &&
                   read_texture_size(args, &sources.texture_size, why);
    media_library *library = is_read ? media_open(&sources, why) : NULL;
    bool composed = library && compose_from(library, args, why);
    media_close(library);
    arena_free(&memory);
    return composed;
}

const command compose_command = {
    .name = "compose",
    .operands = "EXPRESSION",
    .summary = "Evaluate a texture expression, with its companions.",
    .min_operands = 1,
    .max_operands = 1,
    .flag_lists = {compose_flags, media_flags, unused_input_flags},
    .run = run_compose,
};
