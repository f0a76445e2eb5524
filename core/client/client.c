// A client's parts, and the building of its content from its files.
#include "client/client.h"

#include "base/error.h"
#include "base/memory.h"
#include "map/map.h"

#include <string.h>

static skink_status load_image(void *user, const skink_host *host, const skink_media_key *key,
                               skink_media_file *file, skink_error *error) {
    const skink_client *client = user;
    char name[FILE_NAME_BYTES];
    skink_bytes bytes = skink_media_file_name(key, name, sizeof name) < sizeof name
                            ? skink_files_find(&client->files, key->source, name)
                            : (skink_bytes){0};
    if (!bytes.start) {
        return SKINK_ERROR_MISSING;
    }
    file->green_down = key->source == SKINK_MEDIA_PACK && client->desc.pack_is_green_down;
    skink_error cause = {.message = "it cannot be decoded"};
    skink_status status =
        client->desc.decode_image(client->desc.user, host, bytes, key->kind, &file->image, &cause);
    return status == SKINK_OK ? status : SKINK_FAIL(error, status, "%s: %s", name, cause.message);
}

static skink_status decode_image(void *user, const skink_host *host, const uint8_t *bytes,
                                 size_t size, skink_image *image, skink_error *error) {
    const skink_client *client = user;
    return client->desc.decode_image(client->desc.user, host, (skink_bytes){bytes, size},
                                     SKINK_IMAGE_ALBEDO, image, error);
}

static skink_status load_model(void *user, const char *name, skink_model *model,
                               skink_error *error) {
    const skink_client *client = user;
    skink_bytes file = skink_files_find(&client->files, SKINK_MEDIA_GAME, name);
    if (!file.start) {
        return SKINK_ERROR_MISSING;
    }
    return client->desc.decode_model
               ? client->desc.decode_model(client->desc.user, name, file, model, error)
               : SKINK_FAIL(error, SKINK_ERROR_INPUT, "the client decodes no models");
}

static void warn(void *user, skink_problem problem, const char *name, const char *message) {
    const skink_client *client = user;
    if (client->desc.warn) {
        client->desc.warn(client->desc.user, problem, name, message);
    }
}

static skink_status equip(skink_client *client, skink_error *error) {
    const skink_client_desc *desc = &client->desc;
    const skink_media_options media = {load_image, client, desc->texture_size};
    skink_map_desc map = desc->map;
    map.node_count = 0;
    skink_status status = skink_decoder_create(
        &client->host, &(skink_decoder_desc){desc->inflate, desc->user}, &client->decoder, error);
    if (status == SKINK_OK) {
        status = skink_media_create(&client->host, &media, &client->media, error);
    }
    return status == SKINK_OK ? skink_map_create(&client->host, &map, &client->map, error) : status;
}

skink_status skink_client_create(const skink_host *host, const skink_client_desc *desc,
                                 skink_client **client, skink_error *error) {
    *client = NULL;
    if (!desc || !desc->decode_image) {
        return SKINK_FAIL(error, SKINK_ERROR_ARGUMENT,
                          "a client needs a function that decodes images");
    }
    skink_client *made = skink_allocate_zeroed(host, 1, sizeof *made, error);
    if (!made) {
        return SKINK_ERROR_MEMORY;
    }
    made->host = host_copy(host);
    made->desc = *desc;
    skink_status status = equip(made, error);
    if (status != SKINK_OK) {
        skink_client_free(made);
        return status;
    }
    made->map->awaits_nodes = true;
    *client = made;
    return SKINK_OK;
}

void skink_client_free(skink_client *client) {
    if (!client) {
        return;
    }
    const skink_host host = client->host;
    skink_map_free(client->map);
    skink_content_free(client->next_content);
    skink_content_free(client->content);
    skink_media_free(client->media);
    skink_decoder_free(client->decoder);
    skink_definitions_free(&host, &client->definitions);
    skink_files_free(&host, &client->files);
    skink_release(&host, client->items);
    skink_release(&host, client);
}

skink_status skink_client_add_file(skink_client *client, skink_media_source source,
                                   const char *name, skink_bytes file, skink_error *error) {
    if (!name || (unsigned)source >= SKINK_MEDIA_SOURCE_COUNT || (file.size > 0 && !file.start)) {
        return SKINK_FAIL(error, SKINK_ERROR_ARGUMENT, "a file needs a name, a source and bytes");
    }
    if (strlen(name) >= FILE_NAME_BYTES) {
        return SKINK_FAIL(error, SKINK_ERROR_LIMIT,
                          "%.64s: a file's name is past the limit of %d bytes", name,
                          FILE_NAME_BYTES - 1);
    }
    return skink_files_add(&client->host, &client->files, source, name, file, error);
}

static skink_status begin_content(skink_client *client, skink_error *error) {
    skink_files_renew(&client->files, client->media);
    skink_content_desc desc = client->desc.content;
    desc.nodes = client->definitions.nodes;
    desc.node_count = client->definitions.node_count;
    desc.media = client->media;
    desc.callbacks = (skink_content_callbacks){load_model, decode_image, warn, client};
    desc.earlier = client->content;
    desc.reload_models = client->files.has_other_models;
    skink_status status = skink_content_create(&client->host, &desc, &client->next_content, error);
    if (status == SKINK_OK) {
        client->files.has_changed = client->files.has_other_models = false;
    }
    return status;
}

skink_status skink_client_prepare(skink_client *client, size_t steps, const skink_content **fresh,
                                  skink_error *error) {
    *fresh = NULL;
    bool is_stale = client->definitions.nodes && (!client->content || client->files.has_changed);
    skink_status status =
        is_stale && !client->next_content ? begin_content(client, error) : SKINK_OK;
    if (!client->next_content) {
        return status;
    }
    status = skink_content_build(client->next_content, steps, error);
    if (status != SKINK_OK || skink_content_progress(client->next_content) < 1) {
        return status;
    }
    skink_content_free(client->content);
    *fresh = client->content = client->next_content;
    client->next_content = NULL;
    return skink_map_set_content(client->map, client->content, error);
}

skink_map *skink_client_map(skink_client *client) {
    return client->map;
}

skink_media *skink_client_media(skink_client *client) {
    return client->media;
}

const skink_definitions *skink_client_definitions(const skink_client *client) {
    return &client->definitions;
}
