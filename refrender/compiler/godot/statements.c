// Types, variables and statements.
#include "compiler/godot/parser.h"
#include "compiler/godot/vocabulary.h"

#include <string.h>

#define PRECISIONS "lowp mediump highp"

static void parse_statement(parser *in);

bool is_at_type(const parser *in) {
    if (in->at->kind != TOKEN_WORD) {
        return false;
    }
    const symbol *found = find_symbol(in, in->at->text);
    return found ? found->kind == SYMBOL_STRUCT
                 : is_at_any(in, PRECISIONS) || find_type(in->at->text, &(data_type){0});
}

bool parse_array_size(parser *in) {
    if (!accept(in, "[")) {
        return false;
    }
    if (!is_at(in, "]")) {
        parse_expression(in);
    }
    expect(in, "]");
    return true;
}

data_type parse_type(parser *in) {
    if (is_at_any(in, PRECISIONS)) {
        advance(in)->is_dropped = true;
    }
    token *word = advance(in);
    const symbol *found = find_symbol(in, word->text);
    data_type type = {TYPE_UNKNOWN};
    if (found && found->kind == SYMBOL_STRUCT) {
        word->meaning = found;
        type = (data_type){TYPE_STRUCT, found};
    } else if (word->kind == TOKEN_END || !find_type(word->text, &type)) {
        reject(in, word, "expected a type, not '%s'", word->text);
    } else if (strcmp(word->text, "samplerExternalOES") == 0) {
        note_need(in, word);
        word->text = "sampler2D";
    }
    type.name = word->text;
    parse_array_size(in);
    return type;
}

void parse_variables(parser *in, symbol_kind kind, data_type type) {
    do {
        symbol *variable = read_new_name(in, kind, type);
        parse_array_size(in);
        if (is_at(in, "=")) {
            parse_value(in, advance(in), type);
        }
        make_visible(in, variable);
    } while (accept(in, ","));
    expect(in, ";");
}

// A type starts a constructor too.
static bool is_at_declaration(const parser *in) {
    return is_at(in, "const") || (is_at_type(in) && strcmp(in->at[1].text, "(") != 0);
}

// Expressions with commas between, or none, and the mark after them.
static void parse_expressions(parser *in, const char *end) {
    while (!in->has_failed && !is_at(in, end)) {
        parse_expression(in);
        if (!accept(in, ",")) {
            break;
        }
    }
    expect(in, end);
}

static void parse_simple_statement(parser *in) {
    if (is_at_declaration(in)) {
        accept(in, "const");
        parse_variables(in, SYMBOL_LOCAL, parse_type(in));
    } else {
        parse_expressions(in, ";");
    }
}

static void parse_condition(parser *in) {
    expect(in, "(");
    parse_expression(in);
    expect(in, ")");
}

static void parse_for(parser *in) {
    size_t outer = in->visible.count;
    expect(in, "(");
    parse_simple_statement(in);
    parse_expressions(in, ";");
    parse_expressions(in, ")");
    parse_statement(in);
    in->visible.count = outer;
}

static void parse_return(parser *in) {
    const token *word = advance(in);
    if (in->stage != STAGE_OTHER) {
        reject(in, word, "Godot allows no 'return' in %s()", in->function->name);
    } else if (!is_at(in, ";")) {
        expect_type(in, word, in->function->type, parse_expression(in).type);
    }
    expect(in, ";");
}

static void parse_discard(parser *in) {
    token *word = advance(in);
    if (in->parsed->is_sky) {
        reject(in, word, "a sky cannot discard");
    }
    note_pixel_word(in, word, "discard");
    expect(in, ";");
}

// False if there is none here.
static bool parse_flow(parser *in) {
    if (accept(in, "if")) {
        parse_condition(in);
        parse_statement(in);
        if (accept(in, "else")) {
            parse_statement(in);
        }
    } else if (accept(in, "while") || accept(in, "switch")) {
        parse_condition(in);
        parse_statement(in);
    } else if (accept(in, "do")) {
        parse_statement(in);
        expect(in, "while");
        parse_condition(in);
        expect(in, ";");
    } else if (accept(in, "for")) {
        parse_for(in);
    } else if (accept(in, "case") || accept(in, "default")) {
        parse_expressions(in, ":");
    } else if (accept(in, "break") || accept(in, "continue")) {
        expect(in, ";");
    } else {
        return false;
    }
    return true;
}

static void parse_statement(parser *in) {
    if (!descend(in)) {
        return;
    }
    if (is_at(in, "{")) {
        parse_block(in);
    } else if (is_at(in, "return")) {
        parse_return(in);
    } else if (is_at(in, "discard")) {
        parse_discard(in);
    } else if (!parse_flow(in)) {
        parse_simple_statement(in);
    }
    in->depth--;
}

void parse_block(parser *in) {
    size_t outer = in->visible.count;
    expect(in, "{");
    while (in->at->kind != TOKEN_END && !is_at(in, "}")) {
        parse_statement(in);
    }
    expect(in, "}");
    in->visible.count = outer;
}
