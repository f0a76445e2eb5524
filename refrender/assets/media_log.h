// The images and models that a media library has read.
#ifndef ASSETS_MEDIA_LOG_H
#define ASSETS_MEDIA_LOG_H

#include "assets/media_folder.h"

#include <nettle/sha2.h>
#include <skink/content.h>
#include <skink/media.h>

enum {
    MEDIA_HASH_BYTES = 65
};

typedef struct logged_file {
    uint8_t digest[SHA256_DIGEST_SIZE];
    const media_file *from;
    skink_media_source source;
    bool stands_in; // a fixture's own albedo, where the user's media and pack have none
} logged_file;

// Zeroed, it is empty. Release `items` with free().
typedef LIST(logged_file) media_log;

void media_log_add(media_log *log, const skink_media_key *key, const media_file *from,
                   const skink_media_file *file, bool stands_in);

void media_log_add_model(media_log *log, const media_file *from, const skink_model *model);

// Hexadecimal. Covers names, pixels, directions and triangles: not the files' paths, their
// encoding, or the order and number of times that they were read.
void media_log_hash(const media_log *log, char hash[MEDIA_HASH_BYTES]);

bool media_log_has_source(const media_log *log, skink_media_source source);

// One line, if any image stands in.
void media_log_warn_of_stand_ins(const media_log *log);

#endif
