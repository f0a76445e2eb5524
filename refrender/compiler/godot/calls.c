// Calls and constructors. Here alone, Godot takes a literal int for a float.
#include "compiler/godot/parser.h"
#include "compiler/godot/vocabulary.h"
#include "formats/json_field.h"
#include "support/text.h"

#include <stdlib.h>
#include <string.h>

#define FILTERED_READS "texture textureProj textureLod textureProjLod textureGrad textureProjGrad"

typedef LIST(operand) argument_list;

// `structure` is NULL unless they are a struct's members.
static argument_list parse_arguments(parser *in, const token *name, const symbol *structure) {
    argument_list arguments = {0};
    expect(in, "(");
    while (has_next_item(in, arguments.count, ")")) {
        bool is_member = structure && arguments.count < structure->parts.count && is_at(in, "{");
        operand argument =
            is_member ? parse_value(in, name, structure->parts.items[arguments.count]->type)
                      : parse_expression(in);
        LIST_APPEND(&arguments, argument);
    }
    return arguments;
}

static bool is_free_literal(data_type type) {
    return type.is_literal && (type.base == TYPE_INT || type.base == TYPE_UINT);
}

static bool fits(data_type wanted, data_type given) {
    return given.base == TYPE_UNKNOWN || given.base == wanted.base ||
           (is_free_literal(given) && wanted.base > TYPE_BOOL && wanted.base < TYPE_STRUCT);
}

void note_pixel_word(parser *in, const token *at, const char *word) {
    if (word && in->stage == STAGE_VERTEX) {
        reject(in, at, "vertex() cannot use '%s'", word);
    }
    if (word && in->function && (!in->function->pixel_word || strcmp(word, "discard") == 0)) {
        in->function->pixel_word = word;
    }
    if (word) {
        note_need(in, &(token){.text = word, .line = at->line});
    }
}

// GLSL would convert each argument, and drop the numbers that are left over.
static void check_constructor(parser *in, const token *name, data_type made,
                              const argument_list *arguments) {
    bool is_matrix = starts_with(made.name, "mat");
    size_t room = is_matrix ? 0 : made.size;
    size_t given = 0;
    for (size_t i = 0; i < arguments->count; i++) {
        data_type part = arguments->items[i].type;
        bool converts = arguments->count == 1 && (part.size != 1 || made.size == 1);
        if (!converts && !fits(made, part)) {
            expect_type(in, name, made, part);
        }
        given += part.size;
        if (is_matrix && arguments->count > 1 && part.size == 1) {
            reject(in, name, "Godot makes a matrix of its columns, which are vectors");
        }
    }
    if (room > 0 && given > room) {
        reject(in, name, "%s() is given %zu numbers, and Godot drops none", made.name, given);
    }
}

static data_type read_texture(parser *in, const token *name, const argument_list *arguments) {
    data_type number = {TYPE_FLOAT};
    for (size_t i = 1; i < arguments->count; i++) {
        if (!fits(number, arguments->items[i].type)) {
            expect_type(in, name, number, arguments->items[i].type);
        }
    }
    return (data_type){arguments->items[0].type.base, .size = 4};
}

static data_type call_built_in(parser *in, const token *name, const built_in_function *called,
                               const argument_list *arguments) {
    if (arguments->count > 0 && has_word(FILTERED_READS, name->text)) {
        return read_texture(in, name, arguments);
    }
    data_type common = {called->arguments};
    bool is_judged = called->needs_agreement || called->arguments != TYPE_UNKNOWN;
    note_pixel_word(in, name, is_derivative(name->text) ? name->text : NULL);
    for (size_t i = 0; is_judged && i < arguments->count; i++) {
        data_type given = arguments->items[i].type;
        if (!is_free_literal(given) && given.base != TYPE_BOOL) {
            expect_type(in, name, common, given);
            common.base = common.base == TYPE_UNKNOWN ? given.base : common.base;
        }
    }
    if (called->result != TYPE_UNKNOWN) {
        return (data_type){called->result};
    }
    return is_judged || arguments->count == 0 ? common : (data_type){arguments->items[0].type.base};
}

static bool takes(const symbol *function, const argument_list *arguments) {
    bool does = function->parts.count == arguments->count;
    for (size_t i = 0; does && i < arguments->count; i++) {
        does = fits(function->parts.items[i]->type, arguments->items[i].type);
    }
    return does;
}

static void note_call(parser *in, const token *name, symbol *called,
                      const argument_list *arguments) {
    for (size_t i = 0; i < arguments->count; i++) {
        note_write(in, called->parts.items[i]->is_output ? arguments->items[i].variable : NULL);
    }
    note_pixel_word(in, name, called->pixel_word);
    if (called->vertex_word) {
        note_need(in, &(token){.text = called->vertex_word, .line = name->line});
    }
    if (in->function) {
        LIST_APPEND(&in->function->uses, called);
    }
}

// Godot builds the filter and the wrapping into the function.
static void check_samplers(parser *in, const token *name, symbol *called,
                           const argument_list *arguments) {
    for (size_t i = 0; i < arguments->count; i++) {
        const token *variable = arguments->items[i].variable;
        const symbol *given = variable ? variable->meaning : NULL;
        symbol *parameter = called->parts.items[i];
        if (given && given->kind == SYMBOL_UNIFORM && given->type.is_sampler) {
            parameter->sampler = parameter->sampler ? parameter->sampler : given;
            if (parameter->sampler->hints.sampler_state != given->hints.sampler_state) {
                reject(in, name, "%s() is given '%s' and '%s', whose filter or repeat differs",
                       name->text, parameter->sampler->name, given->name);
            }
        }
    }
}

// Overloads that differ only in their sizes all count as called.
static data_type call_users(parser *in, token *name, const argument_list *arguments) {
    data_type result = {TYPE_UNKNOWN};
    size_t count = 0;
    symbol *called = NULL;
    for (size_t i = 0; i < in->visible.count; i++) {
        symbol *each = in->visible.items[i];
        if (each->kind == SYMBOL_FUNCTION && strcmp(each->name, name->text) == 0) {
            name->meaning = each;
            if (takes(each, arguments)) {
                note_call(in, name, each, arguments);
                bool agrees = count++ == 0 || result.base == each->type.base;
                result = agrees ? each->type : (data_type){TYPE_UNKNOWN};
                called = each;
            }
        }
    }
    if (!name->meaning) {
        bool is_own = in->function && strcmp(in->function->name, name->text) == 0;
        reject(in, name,
               is_own ? "%s() calls itself, which no shader may"
                      : "no function %s() is defined before this line",
               name->text);
    } else if (count == 0) {
        reject(in, name, "no %s() takes that many arguments, of those types", name->text);
    } else if (count == 1) {
        check_samplers(in, name, called, arguments);
    } else {
        result.size = 0;
    }
    return result;
}

data_type parse_call(parser *in) {
    token *name = in->at;
    bool constructs = is_at_type(in);
    data_type result = constructs ? parse_type(in) : (data_type){TYPE_UNKNOWN};
    if (!constructs) {
        advance(in);
    }
    bool is_numeric = constructs && !result.structure && strcmp(in->at[-1].text, "]") != 0;
    argument_list arguments = parse_arguments(in, name, result.structure);
    const built_in_function *own = constructs ? NULL : find_built_in_function(name->text);
    const symbol *users = find_symbol(in, name->text);
    if (own && !(users && users->kind == SYMBOL_FUNCTION)) {
        result = call_built_in(in, name, own, &arguments);
    } else if (!constructs) {
        result = call_users(in, name, &arguments);
    } else if (is_numeric && !in->has_failed) {
        check_constructor(in, name, result, &arguments);
    }
    free(arguments.items);
    return result;
}
