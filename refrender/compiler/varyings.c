#include "compiler/varyings.h"

#include "support/memory.h"

#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MARK "skink_varying_at"
#define FLAT_MARK "skink_flat"
#define BLANKS " \t\n"

const char varying_marks[] = "#define varying " MARK " __LINE__ __FILE__\n"
                             "#define flat " FLAT_MARK "\n"
                             "#define noperspective varying noperspective\n";
const char varying_blanks[] = "#define varying\n";

typedef struct varying_type {
    const char *name;
    int rows;
    int columns; // 0 unless it is a matrix
    bool is_flat;
    bool is_array; // as in float[2]
} varying_type;

typedef struct carry_draft {
    FILE *body;
    FILE *count; // a sum, which the compiler works out
} carry_draft;

static bool matches(const char *pattern, const char *word) {
    return fnmatch(pattern, word, FNM_EXTMATCH) == 0;
}

static bool read_type(const char *name, varying_type *type) {
    int last = name[strlen(name) - 1] - '0';
    type->name = name;
    type->rows = last >= 2 && last <= 4 ? last : 1;
    type->columns = matches("mat[2-4]?(x[2-4])", name) ? name[strlen("mat")] - '0' : 0;
    return type->columns || matches("@(float|int|uint|?([iu])vec[2-4])", name);
}

static void carry_vector(FILE *body, const varying_type *type, const char *name, bool is_array) {
    static const char padding[] = ", 0, 0, 0";
    bool is_whole = *type->name == 'i' || *type->name == 'u';
    char *place = format_text("%s%s%s", name, is_array ? "[skink_i]" : "",
                              type->columns ? "[skink_column]" : "");
    char *cast = type->columns ? format_text("vec%d", type->rows) : format_text("%s", type->name);
    fprintf(body, "%s = %s(%s(%s%s)));", place, cast,
            is_whole        ? "carry_flat(uvec4"
            : type->is_flat ? "carry_flat(vec4"
                            : "carry_smooth(vec4",
            place, padding + strlen(", 0") * (size_t)(type->rows - 1));
    free(cast);
    free(place);
}

static void carry_variable(const carry_draft *draft, const varying_type *type, char *declarator) {
    bool is_array = type->is_array || strchr(declarator, '[');
    char *name = declarator + strspn(declarator, BLANKS);
    name[strcspn(name, BLANKS "[=")] = '\0';
    fprintf(draft->count, " + %d", type->columns ? type->columns : 1);
    if (is_array) {
        fprintf(draft->body, "for (int skink_i = 0; skink_i < %s.length(); skink_i++) ", name);
        fprintf(draft->count, " * %s.length()", name);
    }
    if (type->columns) {
        fprintf(draft->body, "for (int skink_column = 0; skink_column < %d; skink_column++) ",
                type->columns);
    }
    carry_vector(draft->body, type, name, is_array);
}

// Ends the word at `*rest`, and moves past it and any size in brackets.
static const char *next_word(char **rest, bool *has_size) {
    char *word = *rest + strspn(*rest, BLANKS);
    char *end = word + strcspn(word, BLANKS "[");
    char *after = end + strspn(end, BLANKS);
    *has_size = *after == '[';
    *rest = *has_size ? strchrnul(after, ']') : after;
    *rest += **rest == ']';
    *end = '\0';
    return word;
}

// Under the declaration's own line, so that any error in it is the user's to find.
static void carry_declaration(const carry_draft *draft, char *text, bool is_flat) {
    char *rest = NULL;
    const char *line = strtok_r(text, BLANKS, &rest);
    const char *file = strtok_r(NULL, BLANKS "\"", &rest);
    varying_type type = {.is_flat = is_flat};
    const char *word = next_word(&rest, &type.is_array);
    while (matches("@(" FLAT_MARK "|smooth|lowp|mediump|highp)", word)) {
        type.is_flat |= strcmp(word, FLAT_MARK) == 0;
        word = next_word(&rest, &type.is_array);
    }
    fprintf(draft->body, "\n#line %s \"%s\"\n", line, file);
    if (!*word || !read_type(word, &type) || strchr(rest, '=')) {
        fputs("#error a varying is a smooth or flat number or vector or matrix with no initial "
              "value\n",
              draft->body);
        return;
    }
    for (char *declarator; (declarator = strtok_r(NULL, ",", &rest));) {
        carry_variable(draft, &type, declarator);
    }
}

static bool follows_flat(const char *start, const char *mark) {
    while (mark > start && strchr(BLANKS, mark[-1])) {
        mark--;
    }
    size_t length = strlen(FLAT_MARK);
    return (size_t)(mark - start) >= length && strncmp(mark - length, FLAT_MARK, length) == 0;
}

char *write_carry_function(const char *marked) {
    char *body = NULL;
    char *count = NULL;
    size_t sizes[2];
    carry_draft draft = {or_exit(open_memstream(&body, &sizes[0])),
                         or_exit(open_memstream(&count, &sizes[1]))};
    for (const char *mark = marked; (mark = strstr(mark, MARK)); mark++) {
        const char *start = mark + strlen(MARK);
        char *declaration = or_exit(strndup(start, strcspn(start, ";")));
        carry_declaration(&draft, declaration, follows_flat(marked, mark));
        free(declaration);
    }
    fclose(draft.body);
    fclose(draft.count);
    char *text =
        format_text("void carry_varyings() {%s\n}\n%s%s%s", body,
                    *count ? "uint skink_varying_texels[0" : "", count, *count ? "];\n" : "");
    free(body);
    free(count);
    return text;
}
