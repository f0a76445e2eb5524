// Runs a fuzz target without libFuzzer: on each file, and on that file cut short in many places.
// A file whose name starts with "good" must be accepted, and one that starts with "bad" refused.
#include "fuzz/support.h"
#include "support/files.h"

#include <stdio.h>
#include <string.h>

enum {
    CUTS = 32
};

__typeof__(read_file) __real_read_file; // NOLINT(bugprone-reserved-identifier): the linker's name

// In a block of its own, so that a sanitizer sees a read past its end.
static bool try_copy(const char *bytes, size_t size) {
    uint8_t *copy = memcpy(allocate(size, 1), bytes, size);
    bool is_valid = try_input(copy, size);
    free(copy);
    return is_valid;
}

static bool is_named(const char *path, const char *start) {
    return strncmp(basename(path), start, strlen(start)) == 0;
}

int main(int argc, char **argv) {
    REQUIRE(argc > 1);
    for (int i = 1; i < argc; i++) {
        fprintf(stderr, "%s\n", argv[i]);
        size_t size = 0;
        failure why;
        char *bytes = __real_read_file(argv[i], &size, &why);
        REQUIRE(bytes);
        REQUIRE(!is_named(argv[i], try_copy(bytes, size) ? "bad" : "good"));
        for (size_t cut = 0; cut < size; cut += size / CUTS + 1) {
            try_copy(bytes, cut);
        }
        free(bytes);
    }
    return EXIT_SUCCESS;
}
