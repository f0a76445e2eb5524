#include "scene/game_content.h"

#include "luanti/composer.h"
#include "luanti/game_materials.h"
#include "luanti/override_slips.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    PROGRESS_STEPS = 100
};

typedef struct content_host {
    media_library *media;
    placeholder_list *placeholders;
    arena last_model;
} content_host;

static skink_status load_model(void *user, const char *name, skink_model *model,
                               skink_error *error) {
    content_host *host = user;
    arena_free(&host->last_model);
    const media_file *file = media_find_model(host->media, name);
    if (!file) {
        return SKINK_ERROR_MISSING;
    }
    failure why;
    if (!media_read_model(host->media, file, MODEL_FOR_NODE, model, &host->last_model, &why)) {
        snprintf(error->message, sizeof error->message, "%.*s", SKINK_MESSAGE_BYTES - 1,
                 why.message);
        return SKINK_ERROR_INPUT;
    }
    return SKINK_OK;
}

static void warn(void *user, skink_problem problem, const char *name, const char *message) {
    (void)problem;
    const content_host *host = user;
    say("warning: %s", message);
    if (host->placeholders) {
        add_placeholder(host->placeholders, name, message);
    }
}

skink_content *build_game_content(const node_kinds *kinds, media_library *media,
                                  const settings *values, progress_report *progress,
                                  placeholder_list *placeholders, failure *why) {
    static const char *const no_names[] = {NULL}; // to the core, no list means every node
    list_override_slips(&kinds->overrides, media_pack_files(media), &kinds->dump, &kinds->needed,
                        media_slips(media));
    content_host host = {media, placeholders};
    const texture_map *map = media_texture_map(media);
    skink_block_mapping *mappings = list_block_mappings(map);
    skink_content_desc desc = {
        .nodes = kinds->dump.nodes.items,
        .node_count = kinds->dump.nodes.count,
        .needed = kinds->needed.names.count > 0 ? kinds->needed.names.items : no_names,
        .needed_count = kinds->needed.names.count,
        .media = media_store(media),
        .callbacks = {load_model, decode_inline_image, warn, &host},
        .mappings = mappings,
        .mapping_count = map->rows.count,
        .relief_strength = values->auto_bump > 0 ? values->auto_bump : -1,
        .one_layer_list = true,
    };
    skink_content *content = NULL;
    skink_error error;
    skink_status status = skink_content_create(NULL, &desc, &content, &error);
    while (status == SKINK_OK && skink_content_progress(content) < 1) {
        progress("materials", (size_t)(skink_content_progress(content) * PROGRESS_STEPS),
                 PROGRESS_STEPS);
        status = skink_content_build(content, 1, &error);
    }
    arena_free(&host.last_model);
    free(mappings);
    if (status != SKINK_OK) {
        describe_failure(why, EXIT_BAD_INPUT, "%s", error.message);
        skink_content_free(content);
        return NULL;
    }
    return content;
}
