// What the parts of the parser share. The first error is kept, and ends the tokens.
#ifndef COMPILER_GODOT_PARSER_H
#define COMPILER_GODOT_PARSER_H

#include "compiler/godot/syntax.h"

typedef struct parser {
    godot_syntax *parsed;
    token *at;
    LIST(symbol *) visible; // the innermost last
    symbol *function;       // NULL outside any
    stage stage;
    unsigned depth;
    failure *why;
    bool has_failed;
} parser;

// What is known of an expression.
typedef struct operand {
    data_type type;
    token *variable; // that it is, or is a part of; or NULL
} operand;

// parser.c

PRINTF_LIKE(3) void reject(parser *in, const token *at, const char *format, ...);
bool is_at(const parser *in, const char *text);
bool is_at_any(const parser *in, const char *words);
token *advance(parser *in);
bool accept(parser *in, const char *text);
void expect(parser *in, const char *text);

// Passes the comma before a list's next item, unless that is its first, or else the mark that ends
// it. A comma may follow the last item too.
bool has_next_item(parser *in, size_t count, const char *end);

// False once the nesting is too deep. Otherwise the caller lowers `depth` when it is done.
bool descend(parser *in);

symbol *new_symbol(parser *in, const char *name, symbol_kind kind, data_type type);

// Reads a name, and gives it a new meaning, which is not yet visible.
symbol *read_new_name(parser *in, symbol_kind kind, data_type type);
void make_visible(parser *in, symbol *added);

// NULL if no such name of the user's is visible.
symbol *find_symbol(const parser *in, const char *name);

// Notes the omission, if there is one, that a built-in, a mode or a keyword stands for.
void note_need(parser *in, const token *at);

// expressions.c

operand parse_expression(parser *in);

// An expression, or the elements of an array in braces, that is to go into such a variable.
operand parse_value(parser *in, const token *mark, data_type wanted);

void expect_type(parser *in, const token *at, data_type wanted, data_type given);
void note_write(parser *in, token *variable);

// calls.c

data_type parse_call(parser *in);

// Rejects a word that needs a pixel, if vertex() is being read.
void note_pixel_word(parser *in, const token *at, const char *word);

// statements.c

bool is_at_type(const parser *in);
data_type parse_type(parser *in);

// Whether there was one.
bool parse_array_size(parser *in);

// One or more, after their type, and the semicolon.
void parse_variables(parser *in, symbol_kind kind, data_type type);
void parse_block(parser *in);

// uniforms.c

void parse_uniform(parser *in);

#endif
