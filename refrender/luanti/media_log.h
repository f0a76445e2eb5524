// The images and models that a media library has read.
#ifndef LUANTI_MEDIA_LOG_H
#define LUANTI_MEDIA_LOG_H

#include "luanti/media_folder.h"
#include "support/digest.h"
#include "support/name_table.h"

#include <skink/content.h>
#include <skink/media.h>

typedef struct logged_file {
    const char *name;                   // as the game would call it
    uint8_t digest[SHA256_DIGEST_SIZE]; // of its name and its pixels or triangles, however saved
    const media_file *from;
    skink_media_source source;
    bool stands_in; // a fixture's own albedo or model, where the user's media and pack have none
} logged_file;

// Zeroed, it is empty.
typedef struct media_log {
    LIST(logged_file) files;
    arena text;
} media_log;

// The name of an albedo or of one of its companions. Release it with free().
char *image_name_of(const char *albedo, skink_image_kind kind);

void media_log_add(media_log *log, const skink_media_key *key, const media_file *from,
                   const skink_media_file *file, bool stands_in);

void media_log_add_model(media_log *log, const media_file *from, const skink_model *model,
                         bool stands_in);

// Covers every file's digest, but not the order and number of times that they were read.
hex_digest media_log_hash(const media_log *log);

void list_stand_ins(const media_log *log, name_table *names);

void media_log_free(media_log *log);

#endif
