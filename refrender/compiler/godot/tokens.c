// Godot's preprocessor is near enough to GLSL's for glslang to stand in for it.
#include "compiler/glsl.h"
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

// GLSL keeps macros that start with the first to itself, and Godot does not.
#define RESERVED_START "GL_"
#define DISGUISED_START "gL_"

#define STRAY_BYTE "<bad token>" // as glslang writes it

static void replace_all(char *text, const char *old, const char *new) {
    for (char *at = text; (at = strstr(at, old));) {
        at = mempcpy(at, new, strlen(new));
    }
}

static size_t word_length(const char *text) {
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_') {
        length++;
    }
    return length;
}

static size_t number_length(const char *text, token_kind *kind) {
    char *end = NULL;
    bool is_hex = strncasecmp(text, "0x", 2) == 0;
    strtod(text, &end);
    size_t length = is_hex ? word_length(text) : (size_t)(end - text) + word_length(end);
    bool is_whole = is_hex || strspn(text, "0123456789uU") == length;
    *kind = !is_whole ? TOKEN_FLOAT : tolower(text[length - 1]) == 'u' ? TOKEN_UINT : TOKEN_INT;
    return length;
}

static size_t mark_length(const char *text) {
    static const char *const long_marks[] = {
        "<<=", ">>=", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||",
        "++",  "--",  "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^="};
    for (size_t i = 0; i < COUNT_OF(long_marks); i++) {
        if (strncmp(text, long_marks[i], strlen(long_marks[i])) == 0) {
            return strlen(long_marks[i]);
        }
    }
    return 1;
}

static size_t token_length(const char *text, token_kind *kind) {
    if (isdigit((unsigned char)text[*text == '.'])) {
        return number_length(text, kind);
    }
    *kind = word_length(text) > 0 ? TOKEN_WORD : *text == '"' ? TOKEN_STRING : TOKEN_MARK;
    return *kind == TOKEN_WORD ? word_length(text)
           : *kind == TOKEN_STRING
               ? 1 + word_length(text + 1) + (text[1 + word_length(text + 1)] == '"')
               : mark_length(text);
}

static const char *add_token(godot_syntax *parsed, const char *start, source_line line) {
    token read = {.line = line};
    size_t length = token_length(start, &read.kind);
    read.text = arena_adopt(&parsed->memory, or_exit(strndup(start, length)));
    if (strcmp(read.text, TRUE_MARK) == 0 || strcmp(read.text, FALSE_MARK) == 0) {
        read = (token){TOKEN_WORD, strcmp(read.text, TRUE_MARK) == 0 ? "true" : "false", line};
    }
    // Godot has no octal.
    while (*read.text == '0' && isdigit((unsigned char)read.text[1])) {
        read.text++;
    }
    LIST_APPEND(&parsed->tokens, read);
    return start + length;
}

// Any directive but #line is passed over. The line break that ends it is still to be counted.
static const char *follow_directive(const char *text, size_t file_count, source_line *line) {
    if (strncmp(text, "#line", strlen("#line")) == 0) {
        char *rest = NULL;
        unsigned long number = strtoul(text + strlen("#line"), &rest, 10);
        unsigned long file = strtoul(rest + strspn(rest, " \""), NULL, 10);
        *line = (source_line){file < file_count ? (uint32_t)file : 0, (uint32_t)number - 1};
    }
    return text + strcspn(text, "\n");
}

bool read_tokens(shader_files *files, const shader_file *file, godot_syntax *parsed, failure *why) {
    if (!splice_alone(files, file, &parsed->source, why)) {
        return false;
    }
    replace_all(strstr(parsed->source.text, "#line"), RESERVED_START, DISGUISED_START);
    char *text = preprocess_glsl(&parsed->source, macros, why);
    if (!text) {
        return false;
    }
    replace_all(text, DISGUISED_START, RESERVED_START);
    source_line line = {0, 1};
    const char *at = text;
    while (*at && strncmp(at, STRAY_BYTE, strlen(STRAY_BYTE)) != 0) {
        if (isspace((unsigned char)*at)) {
            line.number += *at++ == '\n';
        } else {
            at = *at == '#' ? follow_directive(at, parsed->source.files.count, &line)
                            : add_token(parsed, at, line);
        }
    }
    bool ok =
        !*at ||
        FAIL(
            why,
            "%s: error: a character such as an accent or a no-break space stands outside a comment",
            place_of_line(parsed, line));
    size_t count = parsed->tokens.count;
    line = count > 0 ? parsed->tokens.items[count - 1].line : (source_line){0, 1};
    LIST_APPEND(&parsed->tokens, (token){TOKEN_END, "", line});
    free(text);
    return ok;
}

const char *place_of_line(godot_syntax *parsed, source_line line) {
    return arena_adopt(&parsed->memory,
                       format_text("%s:%u", parsed->source.labels.items[line.file], line.number));
}
