#include "assets/composer.h"
#include "assets/image_file.h"
#include "cli/commands.h"
#include "cli/media_flags.h"
#include "support/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const flag compose_flags[] = {
    {"out", "X.png", "the albedo; companions go to X_n.png and X_s.png", .required = true},
    {"node-tile", NULL, "keep the base's maps under overlays that have none, as on a node"},
    {"fine-albedo", NULL, "write the albedo with each part at its own file's resolution"},
    {"allow-missing", NULL, "draw a missing image in magenta, and name it"},
    {0},
};

static void warn_of_missing(void *user, const char *name) {
    (void)user;
    say("warning: there is no image '%s'", name);
}

static bool write_image(const char *path, const skink_image *image, failure *why) {
    if (!png_write_file(path, image, PNG_QUICK, why)) {
        return false;
    }
    printf("%s %ux%u\n", path, image->width, image->height);
    return true;
}

static bool write_companion(const char *out, skink_image_kind kind, const skink_image *image,
                            failure *why) {
    const char *dot = strrchr(out, '.');
    size_t stem = dot && strcasecmp(dot, ".png") == 0 ? (size_t)(dot - out) : strlen(out);
    char *path = format_text("%.*s%s", (int)stem, out, skink_companion_suffix(kind));
    if (!image && is_file(path)) {
        say("warning: %s is left from before: this texture has no such companion", path);
    }
    bool written = !image || write_image(path, image, why);
    free(path);
    return written;
}

static bool write_texture(const skink_texture *texture, const char *out, failure *why) {
    return make_parent_folder(out, why) &&
           write_image(out, texture->fine_albedo ? texture->fine_albedo : texture->albedo, why) &&
           write_companion(out, SKINK_IMAGE_NORMAL, texture->normal, why) &&
           write_companion(out, SKINK_IMAGE_SPECULAR, texture->specular, why);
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
    bool written = texture && write_texture(texture, flag_value(args, "out"), why);
    skink_composer_free(composer);
    return written;
}

static bool run_compose(const arguments *args, failure *why) {
    arena memory = {0};
    media_sources sources = {0};
    media_library *library =
        read_media_flags(args, &sources, &memory, why) ? media_open(&sources, why) : NULL;
    bool composed = library && compose_from(library, args, why);
    media_close(library);
    arena_free(&memory);
    return composed;
}

const command compose_command = {
    .name = "compose",
    .operands = "EXPRESSION",
    .summary = "Evaluate a texture expression, with its companions",
    .min_operands = 1,
    .max_operands = 1,
    .flag_lists = {compose_flags, media_flags},
    .run = run_compose,
};
