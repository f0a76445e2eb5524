#include "client/files.h"

#include "base/error.h"
#include "base/memory.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static const char *const image_endings[] = {".png", ".jpg", ".jpeg", ".tga", ".bmp", NULL};
static const char *const unseen_endings[] = {".ogg", ".tr", ".po", ".mo", NULL};

static bool ends_with_any(const char *name, const char *const *endings) {
    const char *dot = strrchr(name, '.');
    while (dot && *endings && strcmp(dot, *endings) != 0) {
        endings++;
    }
    return dot && *endings;
}

skink_bytes skink_files_find(const file_store *store, skink_media_source source, const char *name) {
    uint32_t number = skink_text_set_find(&store->names, skink_text_of(name));
    return number == SKINK_NOT_FOUND ? (skink_bytes){0}
                                     : (skink_bytes){store->files[number].bytes[source],
                                                     store->files[number].sizes[source]};
}

// NULL if memory runs out.
static stored_file *entry_for(const skink_host *host, file_store *store, const char *name,
                              skink_error *error) {
    uint32_t number = store->names.count;
    stored_file *files = skink_reserve(host, store->files, &store->capacity, (size_t)number + 1,
                                       sizeof *files, error);
    if (!files) {
        return NULL;
    }
    store->files = files;
    files[number] = (stored_file){0};
    return skink_text_set_add(host, &store->names, skink_text_of(name), &number, error) == SKINK_OK
               ? &files[number]
               : NULL;
}

skink_status skink_files_add(const skink_host *host, file_store *store, skink_media_source source,
                             const char *name, skink_bytes file, skink_error *error) {
    file.start = file.size > 0 ? file.start : (const uint8_t *)"";
    skink_bytes old = skink_files_find(store, source, name);
    if (ends_with_any(name, unseen_endings) ||
        (old.start && old.size == file.size && memcmp(old.start, file.start, file.size) == 0)) {
        return SKINK_OK;
    }
    uint64_t limit = skink_host_limits(host).media_bytes;
    uint64_t game_bytes = store->game_bytes;
    if (source == SKINK_MEDIA_GAME) {
        // Each file counts for its name too, so that there is an end to empty ones.
        game_bytes += (uint64_t)file.size - old.size + (old.start ? 0 : FILE_NAME_BYTES);
    }
    if (game_bytes > limit) {
        return SKINK_FAIL(error, SKINK_ERROR_LIMIT,
                          "%s: the game's files are past the limit of %" PRIu64 " bytes", name,
                          limit);
    }
    stored_file *entry = entry_for(host, store, name, error);
    uint8_t *copy = entry ? skink_allocate(host, file.size, 1, error) : NULL;
    if (!copy) {
        return SKINK_ERROR_MEMORY;
    }
    skink_release(host, entry->bytes[source]);
    entry->bytes[source] = memcpy(copy, file.start, file.size);
    entry->sizes[source] = file.size;
    entry->has_changed = store->has_changed = true;
    store->has_other_models |= old.start && !ends_with_any(name, image_endings);
    store->game_bytes = game_bytes;
    return SKINK_OK;
}

// "letter_n.png" may be a picture of a letter, or the normal map of any image named "letter".
static void forget_images_of(skink_media *media, const char *name) {
    size_t stem = 0;
    bool is_companion = skink_kind_of_file(name, &stem) != SKINK_IMAGE_ALBEDO;
    skink_media_forget(media, name);
    for (const char *const *ending = image_endings; is_companion && *ending; ending++) {
        char albedo[FILE_NAME_BYTES];
        (void)snprintf(albedo, sizeof albedo, "%.*s%s", (int)stem, name, *ending);
        skink_media_forget(media, albedo);
    }
}

void skink_files_renew(file_store *store, skink_media *media) {
    for (uint32_t i = 0; i < store->names.count; i++) {
        if (store->files[i].has_changed) {
            store->files[i].has_changed = false;
            forget_images_of(media, skink_text_set_at(&store->names, i).start);
        }
    }
}

void skink_files_free(const skink_host *host, file_store *store) {
    for (uint32_t i = 0; i < store->names.count; i++) {
        for (int source = 0; source < SKINK_MEDIA_SOURCE_COUNT; source++) {
            skink_release(host, store->files[i].bytes[source]);
        }
    }
    skink_release(host, store->files);
    skink_text_set_free(host, &store->names);
}
