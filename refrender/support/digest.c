#include "support/digest.h"

#include "support/files.h"

#include <stdlib.h>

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
