// Takes a stage's inputs and outputs out of its code, and notes its constants and its own names.
#include "compiler/opengl/stage.h"
#include "formats/json_field.h"
#include "support/text.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#define CARRIED_TYPES "@(float|int|uint|?([iu])vec[2-4]|mat[2-4]?(x[2-4]))"
#define IDLE_QUALIFIERS "smooth centroid invariant lowp mediump highp"

enum {
    MOST_ELEMENTS = 256
};

typedef struct reader {
    gl_stage *stage;
    const glsl_token *next;
    name_table instances;      // of blocks
    LIST(const char *) blocks; // for each of those
    failure *why;
} reader;

bool fail_on_line(const gl_stage *stage, source_line line, failure *why, const char *format, ...) {
    va_list values;
    va_start(values, format);
    char *cause = format_values(format, values);
    va_end(values);
    describe_failure(why, EXIT_BAD_INPUT, "%s:%u: error: %s", stage->source.labels.items[line.file],
                     line.number, cause);
    free(cause);
    return false;
}

static bool is(const glsl_token *given, const char *text) {
    return strcmp(given->text, text) == 0;
}

static bool accept(reader *in, const char *text) {
    bool found = is(in->next, text);
    in->next += found;
    return found;
}

static bool expect(reader *in, const char *text) {
    return accept(in, text) || fail_on_line(in->stage, in->next->line, in->why,
                                            "expected '%s' before '%s'", text, in->next->text);
}

const char *constant_of(const gl_stage *stage, const char *name) {
    size_t place = 0;
    return name_table_find(&stage->constant_names, name, &place) ? stage->constants.items[place]
                                                                 : NULL;
}

// `at` is "const" in "const TYPE NAME = VALUE;". Gives the token after that.
static const glsl_token *note_constant(gl_stage *stage, const glsl_token *at) {
    bool is_plain = at[1].kind == TOKEN_WORD && at[2].kind == TOKEN_WORD && is(&at[3], "=");
    const glsl_token *end = at;
    size_t length = 0;
    for (; end->kind != TOKEN_END && !is(end, ";"); end++) {
        length += strlen(end->text);
    }
    if (is_plain) {
        char *value = arena_allocate(&stage->memory, length + 1, 1);
        char *next = value;
        for (const glsl_token *each = &at[4]; each < end; each++) {
            next = stpcpy(next, each->text);
        }
        size_t place = name_table_add(&stage->constant_names, at[2].text);
        if (place == stage->constants.count) {
            LIST_APPEND(&stage->constants, value);
        }
        stage->constants.items[place] = value;
    }
    return end + (end->kind != TOKEN_END);
}

static void read_layout(reader *in, stage_variable *own) {
    for (; in->next->kind != TOKEN_END && !accept(in, ")"); in->next++) {
        if (is(in->next, "location") && is(in->next + 1, "=")) {
            own->location = (int)(strtoul(in->next[2].text, NULL, 0) % INT16_MAX);
        }
    }
}

// Says whether they make an input or an output.
static bool read_qualifiers(reader *in, stage_variable *own) {
    bool is_interface = false;
    while (in->next->kind == TOKEN_WORD) {
        const char *word = in->next->text;
        if (has_word("attribute varying in out", word)) {
            is_interface = true;
            own->is_output =
                is(in->next, "out") || (is(in->next, "varying") && in->stage->kind == VERTEX_STAGE);
        } else if (has_word("flat noperspective", word)) {
            own->mode = is(in->next, "flat") ? FLAT : NO_PERSPECTIVE;
        } else if (!has_word(IDLE_QUALIFIERS " layout", word)) {
            break;
        }
        if (is(in->next++, "layout")) {
            read_layout(in, own);
        }
    }
    return is_interface;
}

static bool read_size(reader *in, stage_variable *own) {
    if (!accept(in, "[")) {
        return true;
    }
    const char *named = constant_of(in->stage, in->next->text);
    char *end = NULL;
    unsigned long size = strtoul(named ? named : in->next->text, &end, 0);
    own->elements = (uint32_t)size;
    if (size == 0 || size > MOST_ELEMENTS || (*end && *end != 'u') || !is(in->next + 1, "]")) {
        return fail_on_line(in->stage, in->next->line, in->why,
                            "an input's or an output's size is a plain number or constant up to %d",
                            MOST_ELEMENTS);
    }
    in->next += 2;
    return true;
}

static bool read_type(reader *in, stage_variable *own) {
    const char *type = own->type = in->next->text;
    if (fnmatch(CARRIED_TYPES, type, FNM_EXTMATCH) != 0) {
        return fail_on_line(in->stage, in->next->line, in->why,
                            "an input or an output is a number, a vector or a matrix, not '%s'",
                            type);
    }
    char last = type[strlen(type) - 1];
    own->rows = last >= '2' && last <= '4' ? (uint32_t)(last - '0') : 1;
    own->columns = *type == 'm' ? (uint32_t)(type[strlen("mat")] - '0') : 0;
    own->mode = *type == 'i' || *type == 'u' ? FLAT : own->mode;
    in->next++;
    return read_size(in, own);
}

static const char *member_of(reader *in, const char *block, const char *member) {
    return arena_adopt(&in->stage->memory, format_text("gl_%s_%s", block, member));
}

// `block` may be NULL.
static bool read_declarators(reader *in, stage_variable shared, const char *block) {
    bool ok = read_type(in, &shared);
    for (bool has_more = ok; has_more; has_more = ok && accept(in, ",")) {
        stage_variable own = shared;
        own.name = in->next->text;
        own.link_name = block ? member_of(in, block, own.name) : own.name;
        own.line = in->next->line;
        ok = in->next->kind == TOKEN_WORD || expect(in, "a name");
        in->next += ok;
        ok = ok && read_size(in, &own);
        LIST_APPEND(&in->stage->variables, own);
        LIST_APPEND(&in->stage->code, (glsl_token){TOKEN_END, NULL, own.line});
    }
    return ok && expect(in, ";");
}

// Its members become variables, and "instance.member" then names one.
static bool read_block(reader *in, stage_variable shared) {
    const char *block = in->next->text;
    size_t first = in->stage->variables.count;
    bool ok = true;
    for (in->next += 2; ok && !accept(in, "}");) {
        stage_variable own = shared;
        read_qualifiers(in, &own);
        ok = read_declarators(in, own, block);
    }
    if (ok && in->next->kind == TOKEN_WORD) {
        if (name_table_add(&in->instances, in->next++->text) == in->blocks.count) {
            LIST_APPEND(&in->blocks, block);
        }
        for (size_t i = first; i < in->stage->variables.count; i++) {
            in->stage->variables.items[i].name = in->stage->variables.items[i].link_name;
        }
    }
    return ok && expect(in, ";");
}

// Those of the header come first.
static bool is_redeclared(const reader *in, const glsl_token *name) {
    return starts_with(name->text, "gl_") &&
           in->stage->source.files.items[name->line.file]->is_edited;
}

static bool skip_redeclaration(reader *in, const glsl_token *start) {
    for (in->next = start; in->next->kind != TOKEN_END && !accept(in, ";"); in->next++) {
        if (has_word("origin_upper_left pixel_center_integer", in->next->text)) {
            return fail_on_line(in->stage, in->next->line, in->why, "Skink has no %s",
                                in->next->text);
        }
    }
    return true;
}

// At the start of a statement outside any function. Leaves any other where it is.
static bool read_interface(reader *in) {
    const glsl_token *start = in->next;
    stage_variable shared = {.location = -1};
    bool is_interface = read_qualifiers(in, &shared);
    if (in->next->kind == TOKEN_END || (!is_interface && !is(start, "invariant"))) {
        in->next = start;
        return true;
    }
    if (!is_interface || is(in->next, ";") || is_redeclared(in, in->next) ||
        is_redeclared(in, in->next + 1)) {
        return skip_redeclaration(in, start);
    }
    return is(in->next + 1, "{") ? read_block(in, shared) : read_declarators(in, shared, NULL);
}

// A word that stands between a type and one of these marks is being declared. After a comma it is
// at least no keyword.
static void note_name(gl_stage *stage, const glsl_token *at) {
    bool follows_type = at->kind == TOKEN_WORD &&
                        !has_word("return else case do const uniform in out inout", at->text);
    if ((follows_type || is(at, ",")) && at[1].kind == TOKEN_WORD && at[2].kind == TOKEN_MARK &&
        strchr(follows_type ? "=;,()[{" : "=;,[", *at[2].text) && !at[2].text[1]) {
        name_table_add(&stage->declared[is(&at[2], "(")], at[1].text);
    }
}

static void copy_token(reader *in) {
    glsl_token copy = *in->next++;
    size_t block = 0;
    if (in->blocks.items && copy.kind == TOKEN_WORD && is(in->next, ".") &&
        in->next[1].kind == TOKEN_WORD && name_table_find(&in->instances, copy.text, &block)) {
        copy.text = member_of(in, in->blocks.items[block], in->next[1].text);
        in->next += 2;
    }
    LIST_APPEND(&in->stage->code, copy);
}

static bool read_code(reader *in) {
    int depth = 0;
    bool starts_statement = true;
    bool ok = true;
    while (ok && in->next->kind != TOKEN_END) {
        const glsl_token *at = in->next;
        if (is(at, NOTED_CONSTANT)) {
            in->next = note_constant(in->stage, at);
            continue;
        }
        ok = !starts_statement || read_interface(in);
        if (ok && in->next == at) {
            if (is(at, "const")) {
                note_constant(in->stage, at);
            }
            depth += is(at, "{") - is(at, "}");
            starts_statement = depth == 0 && (is(at, ";") || is(at, "}"));
            copy_token(in);
        }
    }
    return ok;
}

// The first that any of its files states. Release it with free().
static char *version_macros(const shader_text *source) {
    const unsigned long usual = 110, of_es = 100;
    const char *stated = NULL;
    for (size_t i = 0; !stated && i < source->files.count; i++) {
        stated = strstr(source->files.items[i]->text, "#version");
    }
    char *rest = NULL;
    unsigned long version = stated ? strtoul(stated + strlen("#version"), &rest, 10) : usual;
    bool is_es = version == of_es || (rest && starts_with(rest, " es"));
    return format_text("#define " DISGUISED_VERSION " %lu\n%s", version,
                       is_es ? "#define " DISGUISED_GL "ES 1\n"
                               "#define " DISGUISED_GL "FRAGMENT_PRECISION_HIGH 1\n"
                             : "");
}

bool read_stage(gl_stage *stage, failure *why) {
    token_list tokens = {0};
    char *macros = version_macros(&stage->source);
    bool ok = read_tokens(&stage->source, macros, &tokens, &stage->memory, why);
    for (size_t i = 0; ok && i < tokens.count; i++) {
        note_name(stage, &tokens.items[i]);
        ok = !starts_with(tokens.items[i].text, "skink_") ||
             fail_on_line(stage, tokens.items[i].line, why,
                          "any name that starts with skink_ is Skink's own");
    }
    reader in = {stage, tokens.items, .why = why};
    ok = ok && read_code(&in) &&
         (has_name(&stage->declared[true], "main") ||
          FAIL(why, "%s: error: it has no main()", first_users_label(&stage->source)));
    name_table_free(&in.instances);
    free(in.blocks.items);
    free(tokens.items);
    free(macros);
    return ok;
}

size_t count_mentions(const gl_stage *stage, const char *word) {
    size_t count = 0;
    for (size_t i = 0; i < stage->code.count; i++) {
        count += stage->code.items[i].kind == TOKEN_WORD && is(&stage->code.items[i], word);
    }
    return count;
}

void gl_stage_free(gl_stage *stage) {
    shader_text_free(&stage->source);
    free(stage->code.items);
    free(stage->variables.items);
    free(stage->constants.items);
    name_table_free(&stage->constant_names);
    name_table_free(&stage->declared[false]);
    name_table_free(&stage->declared[true]);
    arena_free(&stage->memory);
}
