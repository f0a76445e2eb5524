// The parser's way through the tokens, and the names that it knows on the way.
#include "compiler/godot/parser.h"

#include "compiler/godot/omissions.h"
#include "compiler/godot/vocabulary.h"
#include "formats/json_field.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_DEPTH = 200
};

void reject(parser *in, const token *at, const char *format, ...) {
    if (!in->has_failed) {
        va_list values;
        va_start(values, format);
        char *cause = format_values(format, values);
        va_end(values);
        describe_failure(in->why, EXIT_BAD_INPUT, "%s: error: %s",
                         place_of_line(in->parsed, at->line), cause);
        free(cause);
    }
    in->has_failed = true;
    in->at = &in->parsed->tokens.items[in->parsed->tokens.count - 1];
}

bool is_at(const parser *in, const char *text) {
    return strcmp(in->at->text, text) == 0;
}

bool is_at_any(const parser *in, const char *words) {
    return in->at->kind != TOKEN_END && has_word(words, in->at->text);
}

token *advance(parser *in) {
    token *passed = in->at;
    passed->stage = in->stage;
    in->at += passed->kind != TOKEN_END;
    return passed;
}

bool accept(parser *in, const char *text) {
    return is_at(in, text) && advance(in);
}

void expect(parser *in, const char *text) {
    if (accept(in, text)) {
        return;
    }
    // What is missing belongs on the line before.
    const token *last = in->at > in->parsed->tokens.items ? in->at - 1 : in->at;
    if (in->at->kind == TOKEN_END) {
        reject(in, last, "expected '%s' before the end of the file", text);
    } else {
        reject(in, last, "expected '%s' before '%s'", text, in->at->text);
    }
}

bool has_next_item(parser *in, size_t count, const char *end) {
    if (count > 0 && !is_at(in, end)) {
        token *comma = in->at;
        expect(in, ",");
        comma->is_dropped = is_at(in, end);
    }
    return !in->has_failed && !accept(in, end);
}

bool descend(parser *in) {
    if (in->depth == MOST_DEPTH) {
        reject(in, in->at, "this is nested past the limit of %d levels", MOST_DEPTH);
    }
    in->depth += !in->has_failed;
    return !in->has_failed;
}

symbol *new_symbol(parser *in, const char *name, symbol_kind kind, data_type type) {
    symbol *made = arena_allocate(&in->parsed->memory, 1, sizeof *made);
    *made = (symbol){name, kind, type, .line = in->at->line};
    LIST_APPEND(&in->parsed->symbols, made);
    return made;
}

symbol *read_new_name(parser *in, symbol_kind kind, data_type type) {
    symbol *made = new_symbol(in, in->at->text, kind, type);
    if (in->at->kind != TOKEN_WORD || is_keyword(in->at->text)) {
        reject(in, in->at, "expected a name, not '%s'", in->at->text);
    }
    token *name = advance(in);
    name->meaning = in->has_failed ? NULL : made;
    name->is_declaration = true;
    return made;
}

// Unlike GLSL, Godot lets nothing hide a global variable.
void make_visible(parser *in, symbol *added) {
    const symbol *other = find_symbol(in, added->name);
    const built_in *own = find_built_in(added->name, in->parsed->is_sky);
    if ((other && other->kind != SYMBOL_LOCAL && other->kind != SYMBOL_FUNCTION) ||
        (own && own->readers & in->stage)) {
        reject(in, &(token){.line = added->line}, "redefinition of '%s'", added->name);
    }
    LIST_APPEND(&in->visible, added);
}

symbol *find_symbol(const parser *in, const char *name) {
    for (size_t i = in->visible.count; i-- > 0;) {
        if (strcmp(in->visible.items[i]->name, name) == 0) {
            return in->visible.items[i];
        }
    }
    return NULL;
}

void note_need(parser *in, const token *at) {
    const char *where = in->parsed->is_sky ? "sky" : stage_name(in->stage);
    const char *omission = find_omission_of(where, at->text);
    if (omission) {
        LIST_APPEND(&in->parsed->needs,
                    (need){omission, at->text, place_of_line(in->parsed, at->line)});
    } else if (in->function && find_omission_of(stage_name(STAGE_VERTEX), at->text)) {
        in->function->vertex_word = at->text;
    }
}
