#include "luanti/media_log.h"

#include <stdlib.h>
#include <string.h>

char *image_name_of(const char *albedo, skink_image_kind kind) {
    const char *dot = strrchr(albedo, '.');
    return kind == SKINK_IMAGE_ALBEDO || !dot
               ? format_text("%s", albedo)
               : format_text("%.*s%s", (int)(dot - albedo), albedo, skink_companion_suffix(kind));
}

void media_log_add(media_log *log, const skink_media_key *key, const media_file *from,
                   const skink_media_file *file, bool stands_in) {
    const skink_image *image = &file->image;
    char *label = format_text("%s %d %d %d %ux%u\n", key->name, key->kind, key->source,
                              file->green_down, image->width, image->height);
    struct sha256_ctx hash;
    sha256_init(&hash);
    sha256_update(&hash, strlen(label), (const uint8_t *)label);
    sha256_update(&hash, (size_t)image->width * image->height * SKINK_PIXEL_BYTES, image->rgba);
    logged_file added = {arena_adopt(&log->text, image_name_of(key->name, key->kind)), .from = from,
                         .source = key->source, .stands_in = stands_in};
    sha256_digest(&hash, sizeof added.digest, added.digest);
    LIST_APPEND(&log->files, added);
    free(label);
}

void media_log_add_model(media_log *log, const media_file *from, const skink_model *model,
                         bool stands_in) {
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
    logged_file added = {from->name, .from = from, .source = SKINK_MEDIA_GAME,
                         .stands_in = stands_in};
    sha256_digest(&hash, sizeof added.digest, added.digest);
    LIST_APPEND(&log->files, added);
}

static int by_digest(const void *a, const void *b) {
    return memcmp(a, b, SHA256_DIGEST_SIZE);
}

hex_digest media_log_hash(const media_log *log) {
    uint8_t *digests = allocate(log->files.count, SHA256_DIGEST_SIZE);
    for (size_t i = 0; i < log->files.count; i++) {
        memcpy(&digests[i * SHA256_DIGEST_SIZE], log->files.items[i].digest, SHA256_DIGEST_SIZE);
    }
    qsort(digests, log->files.count, SHA256_DIGEST_SIZE, by_digest);
    struct sha256_ctx all;
    sha256_init(&all);
    for (size_t i = 0; i < log->files.count; i++) {
        const uint8_t *digest = &digests[i * SHA256_DIGEST_SIZE];
        if (i == 0 || by_digest(digest - SHA256_DIGEST_SIZE, digest) != 0) {
            sha256_update(&all, SHA256_DIGEST_SIZE, digest);
        }
    }
    free(digests);
    return finish_digest(&all);
}

void list_stand_ins(const media_log *log, name_table *names) {
    for (size_t i = 0; i < log->files.count; i++) {
        if (log->files.items[i].stands_in) {
            name_table_add(names, log->files.items[i].name);
        }
    }
}

void media_log_free(media_log *log) {
    free(log->files.items);
    arena_free(&log->text);
}
