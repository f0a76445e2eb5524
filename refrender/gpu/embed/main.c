// A step of the build, which writes one of the lists in gpu/embedded.h.
//
// embed_shader code OUT.c NAME.spv...  each shader's name and words; an inexact one is refused
// embed_shader text OUT.c FILE...      each file's name and text
#include "gpu/exact.h"
#include "support/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool print_code(const char *path, FILE *stream, failure *why) {
    size_t size = 0;
    void *words = read_file(path, &size, why);
    spirv marked = {0};
    inexact_operations found = {0};
    bool ok = words && make_exact(words, size / sizeof(uint32_t), &marked, &found, why);
    for (size_t i = 0; i < found.count; i++) {
        inexact_operation at = found.items[i];
        fprintf(stderr, "%s:%u: error: " INEXACT_MESSAGE "%s\n", at.file, at.line, at.name);
    }
    const char *name = basename(path);
    fprintf(stream, "{\"%.*s\", (const uint32_t[]){", (int)(strlen(name) - strlen(".spv")), name);
    for (size_t i = 0; i < marked.count; i++) {
        fprintf(stream, "%#x,\n", marked.items[i]);
    }
    fprintf(stream, "}, %zu},\n", marked.count * sizeof *marked.items);
    ok = ok && (found.count == 0 || FAIL(why, "%s is not exact", path));
    free(found.items);
    free(marked.items);
    free(words);
    return ok;
}

// As characters, since C promises string literals of only 4,095.
static bool print_text(const char *path, FILE *stream, failure *why) {
    size_t size = 0;
    char *text = read_file(path, &size, why);
    if (!text) {
        return false;
    }
    fprintf(stream, "{\"%s\", (const char[]){", path);
    for (const char *c = text; *c; c++) {
        if (*c != '\r') {
            fprintf(stream, "'\\x%x',%s", (unsigned char)*c, *c == '\n' ? "\n" : "");
        }
    }
    fputs("0}},\n", stream);
    free(text);
    return true;
}

static bool embed(bool is_code, const char *output, char **inputs, failure *why) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = or_exit(open_memstream(&text, &size));
    fprintf(stream, "#include \"gpu/embedded.h\"\nconst %s[] = {\n",
            is_code ? "shader_code embedded_code" : "shader_source embedded_sources");
    bool ok = true;
    for (; ok && *inputs; inputs++) {
        ok = (is_code ? print_code : print_text)(*inputs, stream, why);
    }
    fputs("{0}};\n", stream);
    fclose(stream);
    ok = ok && write_file(output, text, size, why);
    free(text);
    return ok;
}

int main(int argc, char **argv) {
    failure why = {EXIT_BAD_INPUT, "usage: embed_shader code|text OUT.c FILE..."};
    if (argc < 4 || !embed(strcmp(argv[1], "code") == 0, argv[2], &argv[3], &why)) {
        say("%s", why.message);
        return (int)why.status;
    }
    return EXIT_GOOD;
}
