#include "cli/run_identity.h"

#include "cli/media_flags.h"
#include "support/files.h"

#include <libgen.h>
#include <stdlib.h>
#include <string.h>

static void absorb_text(struct sha256_ctx *hash, const char *text) {
    sha256_update(hash, strlen(text) + 1, (const uint8_t *)text);
}

static void absorb_flag(struct sha256_ctx *hash, const arguments *args, const char *name) {
    const char *value = NULL;
    for (size_t i = 0; (value = flag_value_at(args, name, i)); i++) {
        char *path = format_text("%s", value);
        absorb_text(hash, name);
        absorb_text(hash, basename(path));
        free(path);
    }
}

hex_digest identify_run(const arguments *args, const fixture_list *list,
                        const shader_set *shaders) {
    struct sha256_ctx hash;
    sha256_init(&hash);
    for (const flag *each = media_flags; each->name; each++) {
        absorb_flag(&hash, args, each->name);
    }
    absorb_flag(&hash, args, "golden");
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

cJSON *identify_media(const source_files *media) {
    cJSON *digests = cJSON_CreateObject();
    for (size_t i = 0; i < media->list.count; i++) {
        const source_file *file = &media->list.items[i];
        char *path = resolve_path(file->path);
        cJSON_AddStringToObject(digests, path, file->digest.text);
        free(path);
    }
    return digests;
}
