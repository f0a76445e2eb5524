#include "compiler/tokens.h"

#include "compiler/glsl.h"
#include "support/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define STRAY_BYTE "<bad token>" // as glslang writes it

// The two are of one length.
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
        "<<=", ">>=", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "^^",
        "++",  "--",  "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^="};
    for (size_t i = 0; i < COUNT_OF(long_marks); i++) {
        if (starts_with(text, long_marks[i])) {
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

static const char *add_token(const char *start, source_line line, token_list *tokens,
                             arena *memory) {
    glsl_token read = {.line = line};
    size_t length = token_length(start, &read.kind);
    read.text = arena_adopt(memory, or_exit(strndup(start, length)));
    LIST_APPEND(tokens, read);
    return start + length;
}

// Any directive but #line is passed over. The line break that ends it is still to be counted.
static const char *follow_directive(const char *text, size_t file_count, source_line *line) {
    if (starts_with(text, "#line")) {
        char *rest = NULL;
        unsigned long number = strtoul(text + strlen("#line"), &rest, 10);
        unsigned long file = strtoul(rest + strspn(rest, " \""), NULL, 10);
        *line = (source_line){file < file_count ? (uint32_t)file : 0, (uint32_t)number - 1};
    }
    return text + strcspn(text, "\n");
}

// Release it with free().
static char *preprocess_disguised(const shader_text *source, const char *macros, failure *why) {
    shader_text disguised = *source;
    disguised.text = format_text("%s", source->text);
    replace_all(strstr(disguised.text, "#line"), "GL_", DISGUISED_GL);
    replace_all(disguised.text, "__VERSION__", DISGUISED_VERSION);
    char *text = preprocess_glsl(&disguised, macros, why);
    if (text) {
        replace_all(text, DISGUISED_GL, "GL_");
    }
    free(disguised.text);
    return text;
}

bool read_tokens(const shader_text *source, const char *macros, token_list *tokens, arena *memory,
                 failure *why) {
    char *text = preprocess_disguised(source, macros, why);
    if (!text) {
        return false;
    }
    source_line line = {0, 1};
    const char *at = text;
    while (*at && !starts_with(at, STRAY_BYTE)) {
        if (isspace((unsigned char)*at)) {
            line.number += *at++ == '\n';
        } else {
            at = *at == '#' ? follow_directive(at, source->files.count, &line)
                            : add_token(at, line, tokens, memory);
        }
    }
    bool ok = !*at || FAIL(why,
                           "%s:%u: error: a character such as an accent or a no-break space stands "
                           "outside a comment",
                           source->labels.items[line.file], line.number);
    line = tokens->count > 0 ? tokens->items[tokens->count - 1].line : (source_line){0, 1};
    LIST_APPEND(tokens, (glsl_token){TOKEN_END, "", line});
    free(text);
    return ok;
}
