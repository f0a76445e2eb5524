// SHA-256 digests, as text.
#ifndef SUPPORT_DIGEST_H
#define SUPPORT_DIGEST_H

#include "support/failure.h"

#include <nettle/base16.h>
#include <nettle/sha2.h>

typedef struct hex_digest {
    char text[BASE16_ENCODE_LENGTH(SHA256_DIGEST_SIZE) + 1];
} hex_digest;

static inline hex_digest hex_of_digest(const uint8_t bytes[SHA256_DIGEST_SIZE]) {
    hex_digest digest = {0};
    base16_encode_update(digest.text, SHA256_DIGEST_SIZE, bytes);
    return digest;
}

static inline hex_digest finish_digest(struct sha256_ctx *hash) {
    uint8_t bytes[SHA256_DIGEST_SIZE];
    sha256_digest(hash, sizeof bytes, bytes);
    return hex_of_digest(bytes);
}

static inline hex_digest digest_of(const void *bytes, size_t size) {
    struct sha256_ctx hash;
    sha256_init(&hash);
    sha256_update(&hash, size, bytes);
    return finish_digest(&hash);
}

// With its NUL, so that one text does not run into the next.
void absorb_text(struct sha256_ctx *hash, const char *text);

// Of its bytes. As with peek_file(), the file does not become an input.
bool digest_file(const char *path, hex_digest *digest, failure *why);

#endif
