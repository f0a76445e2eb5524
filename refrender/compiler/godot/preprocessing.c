// Godot's preprocessor is near enough to GLSL's for glslang to stand in for it.
#include "compiler/godot/syntax.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// An #if may test true and false, so they pass through as numbers that nobody would write.
#define TRUE_MARK "0x000000000001"
#define FALSE_MARK "0x000000000000"

// The extension lets a hint have strings.
static const char macros[] = "#extension GL_EXT_debug_printf : enable\n"
                             "#define RENDERER_COMPATIBILITY 0\n"
                             "#define RENDERER_MOBILE 1\n"
                             "#define RENDERER_FORWARD_PLUS 2\n"
                             "#define CURRENT_RENDERER 2\n"
                             "#define true " TRUE_MARK "\n"
                             "#define false " FALSE_MARK "\n";

static token as_godots(glsl_token read) {
    if (strcmp(read.text, TRUE_MARK) == 0 || strcmp(read.text, FALSE_MARK) == 0) {
        return (token){TOKEN_WORD, strcmp(read.text, TRUE_MARK) == 0 ? "true" : "false", read.line};
    }
    // Godot has no octal.
    while (*read.text == '0' && isdigit((unsigned char)read.text[1])) {
        read.text++;
    }
    return (token){read.kind, read.text, read.line};
}

bool read_godot_tokens(shader_files *files, const shader_file *file, godot_syntax *parsed,
                       failure *why) {
    token_list tokens = {0};
    bool ok = splice_alone(files, NULL, file, &parsed->source, why) &&
              read_tokens(&parsed->source, macros, &tokens, &parsed->memory, why);
    for (size_t i = 0; i < tokens.count; i++) {
        LIST_APPEND(&parsed->tokens, as_godots(tokens.items[i]));
    }
    free(tokens.items);
    return ok;
}

const char *place_of_line(godot_syntax *parsed, source_line line) {
    return arena_adopt(&parsed->memory,
                       format_text("%s:%u", parsed->source.labels.items[line.file], line.number));
}
