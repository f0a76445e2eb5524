#include "assets/media_log.h"

#include <nettle/base16.h>
#include <stdlib.h>
#include <string.h>

void media_log_add(media_log *log, const skink_media_key *key, const media_file *from,
                   const skink_media_file *file, bool stands_in) {
    const skink_image *image = &file->image;
    char *label = format_text("%s %d %d %d %ux%u\n", key->name, key->kind, key->source,
                              file->green_down, image->width, image->height);
    struct sha256_ctx hash;
    sha256_init(&hash);
    sha256_update(&hash, strlen(label), (const uint8_t *)label);
    sha256_update(&hash, (size_t)image->width * image->height * SKINK_PIXEL_BYTES, image->rgba);
    logged_file added = {.from = from, .source = key->source, .stands_in = stands_in};
    sha256_digest(&hash, sizeof added.digest, added.digest);
    LIST_APPEND(log, added);
    free(label);
}

void media_log_add_model(media_log *log, const media_file *from, const skink_model *model) {
    struct sha256_ctx hash;
    sha256_init(&hash);
    sha256_update(&hash, strlen(from->name) + 1, (const uint8_t *)from->name);
    for (size_t i = 0; i < model->part_count; i++) {
        const skink_model_part *part = &model->parts[i];
        const uint32_t heading[] = {part->tile, part->index_count};
        sha256_update(&hash, sizeof heading, (const uint8_t *)heading);
        for (size_t corner = 0; corner < part->index_count; corner++) {
            const skink_model_vertex *vertex = &part->vertices[part->indices[corner]];
            sha256_update(&hash, sizeof *vertex, (const uint8_t *)vertex);
        }
    }
    logged_file added = {.from = from, .source = SKINK_MEDIA_GAME};
    sha256_digest(&hash, sizeof added.digest, added.digest);
    LIST_APPEND(log, added);
}

static int by_digest(const void *a, const void *b) {
    return memcmp(a, b, SHA256_DIGEST_SIZE);
}

void media_log_hash(const media_log *log, char hash[MEDIA_HASH_BYTES]) {
    uint8_t *digests = allocate(log->count, SHA256_DIGEST_SIZE);
    for (size_t i = 0; i < log->count; i++) {
        memcpy(&digests[i * SHA256_DIGEST_SIZE], log->items[i].digest, SHA256_DIGEST_SIZE);
    }
    qsort(digests, log->count, SHA256_DIGEST_SIZE, by_digest);
    struct sha256_ctx all;
    sha256_init(&all);
    for (size_t i = 0; i < log->count; i++) {
        const uint8_t *digest = &digests[i * SHA256_DIGEST_SIZE];
        if (i == 0 || by_digest(digest - SHA256_DIGEST_SIZE, digest) != 0) {
            sha256_update(&all, SHA256_DIGEST_SIZE, digest);
        }
    }
    uint8_t sum[SHA256_DIGEST_SIZE];
    sha256_digest(&all, sizeof sum, sum);
    base16_encode_update(hash, sizeof sum, sum);
    hash[MEDIA_HASH_BYTES - 1] = '\0';
    free(digests);
}

bool media_log_has_source(const media_log *log, skink_media_source source) {
    bool found = false;
    for (size_t i = 0; !found && i < log->count; i++) {
        found = log->items[i].source == source;
    }
    return found;
}

void media_log_warn_of_stand_ins(const media_log *log) {
    char *names = NULL;
    for (size_t i = 0; i < log->count; i++) {
        if (log->items[i].stands_in) {
            const char *name = log->items[i].from->name;
            char *longer = names ? format_text("%s, %s", names, name) : format_text("%s", name);
            free(names);
            names = longer;
        }
    }
    if (names) {
        say("warning: the fixture's own art stands in for what the media lacks: %s", names);
    }
    free(names);
}
