#include "cli/run_identity.h"

#include "cli/media_flags.h"

#include <string.h>

static void absorb_text(struct sha256_ctx *hash, const char *text) {
    sha256_update(hash, strlen(text) + 1, (const uint8_t *)text);
}

hex_digest identify_run(const arguments *args, const fixture_list *list,
                        const shader_set *shaders) {
    struct sha256_ctx hash;
    sha256_init(&hash);
    for (const flag *each = media_flags; each->name; each++) {
        for (size_t i = 0; flag_value_at(args, each->name, i); i++) {
            absorb_text(&hash, each->name);
        }
    }
    absorb_text(&hash, flag_value(args, "golden") ? "golden" : "");
    for (size_t i = 0; i < shaders->files.count; i++) {
        absorb_text(&hash, shaders->files.items[i].digest.text);
    }
    for (size_t i = 0; i < list->count; i++) {
        char *document = cJSON_PrintUnformatted(list->fixtures[i].document);
        absorb_text(&hash, document ? document : "");
        cJSON_free(document);
        sha256_update(&hash, sizeof(settings), (const uint8_t *)&list->plans[i].settings);
    }
    return finish_digest(&hash);
}
