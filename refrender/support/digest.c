#include "support/digest.h"

#include "support/files.h"

#include <stdlib.h>
#include <string.h>

void absorb_text(struct sha256_ctx *hash, const char *text) {
    sha256_update(hash, strlen(text) + 1, (const uint8_t *)text);
}

bool digest_file(const char *path, hex_digest *digest, failure *why) {
    size_t size = 0;
    char *bytes = peek_file(path, &size, why);
    if (!bytes) {
        return false;
    }
    *digest = digest_of(bytes, size);
    free(bytes);
    return true;
}
