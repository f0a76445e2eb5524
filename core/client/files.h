// The files that a client has been given, still encoded.
#ifndef SKINK_CLIENT_FILES_H
#define SKINK_CLIENT_FILES_H

#include "base/text_set.h"
#include "skink/client.h"

enum {
    FILE_NAME_BYTES = 256 // with its NUL
};

typedef struct stored_file {
    uint8_t *bytes[SKINK_MEDIA_SOURCE_COUNT]; // NULL where that source has none
    size_t sizes[SKINK_MEDIA_SOURCE_COUNT];
    bool has_changed;
} stored_file;

// Zeroed, it is empty.
typedef struct file_store {
    skink_text_set names;
    stored_file *files; // by name
    size_t capacity;
    uint64_t game_bytes;
    bool has_changed;
    bool has_other_models; // than those that were loaded
} file_store;

// Keeps no sound or translation.
skink_status skink_files_add(const skink_host *host, file_store *store, skink_media_source source,
                             const char *name, skink_bytes file, skink_error *error);

// It starts at NULL if there is none.
skink_bytes skink_files_find(const file_store *store, skink_media_source source, const char *name);

// Has the media forget each image that a changed file may belong to.
void skink_files_renew(file_store *store, skink_media *media);

void skink_files_free(const skink_host *host, file_store *store);

#endif
