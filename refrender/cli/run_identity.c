#include "cli/run_identity.h"

#include "cli/media_flags.h"
#include "cli/render_flags.h"
#include "compiler/built_in_shaders.h"
#include "gate/input_digests.h"

#include <libgen.h>
#include <stdlib.h>
#include <string.h>

static void absorb_flag(struct sha256_ctx *hash, const arguments *args, const char *name) {
    const char *value = NULL;
    for (size_t i = 0; (value = flag_value_at(args, name, i)); i++) {
        char *path = format_text("%s", value);
        absorb_text(hash, name);
        absorb_text(hash, basename(path));
        free(path);
    }
}

hex_digest identify_run(const arguments *args, const fixture_list *list) {
    struct sha256_ctx hash;
    sha256_init(&hash);
    for (const flag *each = media_flags; each->name; each++) {
        absorb_flag(&hash, args, each->name);
    }
    absorb_flag(&hash, args, "golden");
    absorb_flag(&hash, args, "uniform");
    absorb_text(&hash, flag_value(args, "frames") ? "frames" : ""); // each may have its own folder
    for (const built_in_shader *own = built_in_shaders; own->name; own++) {
        absorb_text(&hash, own->text);
    }
    for (size_t i = 0; i < list->count; i++) {
        char *document = cJSON_PrintUnformatted(list->fixtures[i].document);
        absorb_text(&hash, document ? document : "");
        cJSON_free(document);
        sha256_update(&hash, sizeof(settings), (const uint8_t *)&list->plans[i].settings);
    }
    return finish_digest(&hash);
}

static void add_digest(cJSON *inputs, const char *part, const fixture *source, hex_digest digest) {
    char *key = format_text("the %s of %s", part, source->name);
    cJSON_AddStringToObject(inputs, key, digest.text);
    free(key);
}

cJSON *identify_inputs(const arguments *args, const fixture_list *list) {
    cJSON *inputs = or_exit(cJSON_CreateObject());
    media_digests media = {0};
    shader_choices flags;
    read_shader_flags(args, &flags, &(failure){0}); // the renderer reports a bad one
    for (size_t i = 0; i < list->count; i++) {
        if (fixture_is_read(list, i, &(failure){0})) {
            leave_out_frames(&media, &list->fixtures[i]);
        }
    }
    for (size_t i = 0; i < list->count; i++) {
        const fixture *source = &list->fixtures[i];
        if (!fixture_is_read(list, i, &(failure){0})) {
            continue;
        }
        add_digest(inputs, "media", source, digest_media(&media, source));
        add_digest(inputs, "shaders", source, digest_shaders(source, &flags));
        if (!flag_value(args, "numbers-only")) {
            add_digest(inputs, "golden", source, digest_golden(source, flag_value(args, "golden")));
        }
    }
    shader_choices_free(&flags);
    media_digests_free(&media);
    return inputs;
}
