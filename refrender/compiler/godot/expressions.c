// Expressions. Godot converts no value by itself, where GLSL would make an int a float.
#include "compiler/godot/parser.h"
#include "compiler/godot/vocabulary.h"
#include "formats/json_field.h"

#include <string.h>
#include <sys/param.h>

#define ASSIGNMENTS "= += -= *= /= %= <<= >>= &= |= ^="

// From the loosest.
static const struct {
    const char *marks;
    bool compares;
} operators[] = {{"||"},    {"&&"},  {"|"},    {"^"}, {"&"}, {"== !=", true}, {"< > <= >=", true},
                 {"<< >>"}, {"+ -"}, {"* / %"}};

static operand plain(base_type base) {
    return (operand){{base}};
}

void expect_type(parser *in, const token *at, data_type wanted, data_type given) {
    if (wanted.base != TYPE_UNKNOWN && given.base != TYPE_UNKNOWN && wanted.base != given.base) {
        bool is_float = wanted.base == TYPE_FLOAT || given.base == TYPE_FLOAT;
        bool has_literal = (wanted.is_literal && wanted.base == TYPE_INT) ||
                           (given.is_literal && given.base == TYPE_INT);
        reject(in, at, "'%s' has %s and %s, and Godot converts neither to the other%s", at->text,
               type_name(wanted), type_name(given),
               is_float && has_literal ? ": write a float with a point, as in 1.0" : "");
    }
}

static void note_varying_write(parser *in, const token *at, symbol *varying) {
    if (!(in->stage & (STAGE_VERTEX | STAGE_FRAGMENT))) {
        reject(in, at, "only vertex() or fragment() may write the varying '%s'", at->text);
    } else if (varying->writers & ~(unsigned)in->stage) {
        reject(in, at, "vertex() and fragment() may not both write the varying '%s'", at->text);
    }
    varying->writers |= in->stage;
}

void note_write(parser *in, token *variable) {
    const symbol *written = variable ? variable->meaning : NULL;
    if (!written || written->kind == SYMBOL_LOCAL) {
        return;
    }
    if (written->kind == SYMBOL_VARYING) {
        note_varying_write(in, variable, find_symbol(in, written->name));
    } else if (written->kind != SYMBOL_BUILT_IN) {
        reject(in, variable, "'%s' is a %s, and cannot be written", written->name,
               written->kind == SYMBOL_UNIFORM ? "uniform" : "constant");
    } else if (!(written->writers & in->stage)) {
        reject(in, variable, "%s() cannot write %s", in->function ? in->function->name : "",
               written->name);
    } else if (in->stage == STAGE_VERTEX) {
        name_table_add(&in->parsed->moved, written->name);
    }
}

static void reject_unknown_name(parser *in, const token *name) {
    near_miss meant = {0};
    consider_built_ins(&meant, name->text, in->parsed->is_sky);
    for (size_t i = 0; i < in->visible.count; i++) {
        consider_name(&meant, name->text, in->visible.items[i]->name);
    }
    reject(in, name, "'%s' is not declared%s", name->text, meant.hint);
}

static symbol *use_built_in(parser *in, const token *name) {
    const built_in *own = find_built_in(name->text, in->parsed->is_sky);
    if (!own) {
        reject_unknown_name(in, name);
        return NULL;
    }
    if (!(own->readers & in->stage)) {
        reject(in, name, "there is no %s in %s%s; %s() has it", name->text,
               in->function ? in->function->name : "a declaration", in->function ? "()" : "",
               stage_name((stage)(own->readers & -own->readers)));
    }
    note_need(in, name);
    name_table_add(&in->parsed->built_ins, name->text);
    symbol *made = new_symbol(in, name->text, SYMBOL_BUILT_IN, (data_type){own->type});
    made->writers = own->writers;
    made->type.size = !in->parsed->is_sky && has_word("COLOR FRAGCOORD", name->text) ? 4 : 0;
    return made;
}

static operand parse_variable(parser *in) {
    token *name = advance(in);
    symbol *found = find_symbol(in, name->text);
    if (found && found->kind != SYMBOL_LOCAL && in->function) {
        LIST_APPEND(&in->function->uses, found);
    }
    name->meaning = found ? found : use_built_in(in, name);
    return name->meaning ? (operand){name->meaning->type, name} : plain(TYPE_UNKNOWN);
}

static operand parse_primary(parser *in) {
    token_kind kind = in->at->kind;
    if (kind == TOKEN_INT || kind == TOKEN_UINT || kind == TOKEN_FLOAT ||
        is_at_any(in, "true false")) {
        advance(in);
        return (operand){{kind == TOKEN_INT     ? TYPE_INT
                          : kind == TOKEN_UINT  ? TYPE_UINT
                          : kind == TOKEN_FLOAT ? TYPE_FLOAT
                                                : TYPE_BOOL,
                          .is_literal = true, .size = 1}};
    }
    if (accept(in, "(")) {
        operand inner = parse_expression(in);
        expect(in, ")");
        return inner;
    }
    if (is_at_type(in) || (kind == TOKEN_WORD && strcmp(in->at[1].text, "(") == 0)) {
        return (operand){parse_call(in)};
    }
    if (kind != TOKEN_WORD || is_keyword(in->at->text)) {
        reject(in, in->at, "expected an expression, not '%s'", in->at->text);
        return plain(TYPE_UNKNOWN);
    }
    return parse_variable(in);
}

// A swizzle keeps its base type.
static operand parse_member(parser *in, operand whole) {
    token *name = advance(in);
    if (strcmp(name->text, "length") == 0 && accept(in, "(")) {
        expect(in, ")");
        return plain(TYPE_INT);
    }
    const symbol *structure = whole.type.structure;
    for (size_t i = 0; structure && i < structure->parts.count; i++) {
        if (strcmp(structure->parts.items[i]->name, name->text) == 0) {
            name->meaning = structure->parts.items[i];
            return (operand){name->meaning->type, whole.variable};
        }
    }
    if (structure) {
        reject(in, name, "%s has no member '%s'", structure->name, name->text);
    }
    whole.type.size = strlen(name->text);
    return whole;
}

static operand parse_postfix(parser *in) {
    operand result = parse_primary(in);
    while (is_at_any(in, ". [ ++ --")) {
        if (accept(in, ".")) {
            result = parse_member(in, result);
        } else if (accept(in, "[")) {
            parse_expression(in);
            expect(in, "]");
            result.type.size = 0;
        } else {
            advance(in);
            note_write(in, result.variable);
        }
    }
    return result;
}

static operand parse_unary(parser *in) {
    if (!descend(in)) {
        return plain(TYPE_UNKNOWN);
    }
    bool writes = is_at_any(in, "++ --");
    bool has_prefix = (writes || is_at_any(in, "+ - ! ~")) && advance(in);
    operand result = has_prefix ? parse_unary(in) : parse_postfix(in);
    note_write(in, writes ? result.variable : NULL);
    in->depth--;
    return has_prefix ? (operand){result.type} : result;
}

static operand parse_binary(parser *in, size_t level) {
    if (level == COUNT_OF(operators)) {
        return parse_unary(in);
    }
    operand left = parse_binary(in, level + 1);
    while (in->at->kind == TOKEN_MARK && is_at_any(in, operators[level].marks)) {
        const token *mark = advance(in);
        operand right = parse_binary(in, level + 1);
        expect_type(in, mark, left.type, right.type);
        size_t widest = MAX(left.type.size, right.type.size);
        bool is_known = widest > 1 || left.type.size == right.type.size;
        left = plain(operators[level].compares        ? TYPE_BOOL
                     : left.type.base == TYPE_UNKNOWN ? right.type.base
                                                      : left.type.base);
        left.type.size = operators[level].compares ? 1 : is_known ? widest : 0;
    }
    return left;
}

static operand parse_choice(parser *in) {
    operand first = parse_expression(in);
    const token *mark = in->at;
    expect(in, ":");
    expect_type(in, mark, first.type, parse_expression(in).type);
    return (operand){{first.type.base, first.type.structure}};
}

// GLSL takes braces only in a declaration, so they become a constructor.
static operand parse_elements(parser *in, const token *mark, data_type wanted) {
    advance(in)->text =
        arena_adopt(&in->parsed->memory,
                    format_text("%s%s[](", wanted.structure ? OWN_PREFIX : "", wanted.name));
    for (size_t count = 0; has_next_item(in, count, "}"); count++) {
        expect_type(in, mark, wanted, parse_expression(in).type);
    }
    in->at[-1].text = ")";
    return (operand){wanted};
}

operand parse_value(parser *in, const token *mark, data_type wanted) {
    operand given =
        wanted.name && is_at(in, "{") ? parse_elements(in, mark, wanted) : parse_expression(in);
    expect_type(in, mark, wanted, given.type);
    return given;
}

operand parse_expression(parser *in) {
    if (!descend(in)) {
        return plain(TYPE_UNKNOWN);
    }
    operand result = parse_binary(in, 0);
    if (accept(in, "?")) {
        result = parse_choice(in);
    } else if (is_at_any(in, ASSIGNMENTS)) {
        const token *mark = advance(in);
        note_write(in, result.variable);
        parse_value(in, mark, result.type);
        result.variable = NULL;
    }
    in->depth--;
    return result;
}
