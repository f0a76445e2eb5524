// embed_shader IN.spv OUT.inc: a step of the build. Refuses an inexact shader, and writes an exact
// one as the elements of a C array.
#include "gpu/exact.h"
#include "support/files.h"

#include <stdio.h>
#include <stdlib.h>

static bool write_words(const char *path, const spirv *module, failure *why) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = or_exit(open_memstream(&text, &size));
    for (size_t i = 0; i < module->count; i++) {
        fprintf(stream, "%#x,\n", module->items[i]);
    }
    fclose(stream);
    bool ok = write_file(path, text, size, why);
    free(text);
    return ok;
}

static bool embed(const char *input, const char *output, failure *why) {
    size_t size = 0;
    void *words = read_file(input, &size, why);
    spirv marked = {0};
    inexact_operations found = {0};
    bool ok = words && make_exact(words, size / sizeof(uint32_t), &marked, &found, why);
    for (size_t i = 0; i < found.count; i++) {
        inexact_operation at = found.items[i];
        fprintf(stderr, "%s:%u: error: not the same on every driver: %s\n", at.file, at.line,
                at.name);
    }
    ok = ok && (found.count == 0 || FAIL(why, "%s is not exact", input)) &&
         write_words(output, &marked, why);
    free(found.items);
    free(marked.items);
    free(words);
    return ok;
}

int main(int argc, char **argv) {
    failure why = {EXIT_BAD_INPUT, "usage: embed_shader IN.spv OUT.inc"};
    if (argc != 3 || !embed(argv[1], argv[2], &why)) {
        say("%s", why.message);
        return (int)why.status;
    }
    return EXIT_GOOD;
}
