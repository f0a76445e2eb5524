// What the parser's two halves share: parser.c reads chains, and modifiers.c what follows a `[`.
#ifndef SKINK_EXPRESSION_PARSER_H
#define SKINK_EXPRESSION_PARSER_H

#include "texture/expression/tree.h"

typedef struct parser parser;

// A chain that is being read.
typedef struct chain {
    parser *parser;
    step_id first;
    step_id last;
    span part; // the one being read, between two `^`
} chain;

// Once the parser has failed, for want of memory or at a limit, these do nothing.

// Appends a step, whose position is that of `cause`.
void skink_add_step(chain *to, const char *cause, step added);

void skink_add_mistake(chain *to, const char *cause, span quoted);

step_id skink_parse_chain(parser *reader, span text);

// Parses `text` once it has lost one level of backslashes.
step_id skink_parse_escaped_chain(parser *reader, span text);

void skink_parse_modifier(chain *to);

#endif
