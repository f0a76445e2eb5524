// What stands at the top level of a shader.
#include "compiler/godot/parser.h"
#include "compiler/godot/vocabulary.h"
#include "formats/json_field.h"

#include <stdlib.h>
#include <string.h>

static token *drop(parser *in) {
    token *dropped = advance(in);
    dropped->is_dropped = true;
    return dropped;
}

static void drop_semicolon(parser *in) {
    in->at->is_dropped = is_at(in, ";");
    expect(in, ";");
}

static void drop_statement(parser *in) {
    while (in->at->kind != TOKEN_END && !is_at(in, ";")) {
        drop(in);
    }
    drop_semicolon(in);
}

static void parse_group(parser *in) {
    do {
        drop(in);
        if (in->at->kind == TOKEN_WORD) {
            drop(in);
        }
    } while (is_at(in, "."));
    drop_semicolon(in);
}

static void parse_shader_type(parser *in) {
    if (!is_at(in, "shader_type")) {
        reject(in, in->at, "a shader starts with its type, as in 'shader_type spatial;'");
    }
    drop(in);
    in->parsed->is_sky = is_at(in, "sky");
    if (!is_at_any(in, "spatial sky")) {
        reject(in, in->at,
               "shader_type %s is one of the 'other_shader_types', which Skink does not imitate: "
               "it draws spatial and sky shaders",
               in->at->text);
    }
    drop(in);
    drop_semicolon(in);
}

static void add_render_mode(parser *in, const token *name) {
    name_table *modes = &in->parsed->modes;
    near_miss meant = {0};
    const char *rivals = find_render_mode(name->text, in->parsed->is_sky, &meant);
    if (!rivals) {
        reject(in, name, "Godot 4 has no render mode '%s'%s", name->text, meant.hint);
        return;
    }
    for (size_t i = 0; i < modes->names.count; i++) {
        if (has_word(rivals, modes->names.items[i])) {
            reject(in, name, "the render mode '%s' is stated already", modes->names.items[i]);
        }
    }
    note_need(in, name);
    name_table_add(modes, name->text);
}

static void parse_render_modes(parser *in) {
    do {
        drop(in);
        add_render_mode(in, drop(in));
    } while (is_at(in, ","));
    drop_semicolon(in);
}

static void parse_varying(parser *in) {
    token *word = advance(in);
    token *manner = is_at_any(in, "flat smooth") ? advance(in) : NULL;
    data_type type = parse_type(in);
    const token *name = in->at;
    symbol *varying = read_new_name(in, SYMBOL_VARYING, type);
    bool is_flat = manner && strcmp(manner->text, "flat") == 0;
    if ((type.base == TYPE_INT || type.base == TYPE_UINT) && !is_flat) {
        reject(in, name, "an integer varying must be flat");
    }
    word->meaning = varying;
    parse_array_size(in);
    expect(in, ";");
    make_visible(in, varying);
}

static void parse_struct(parser *in) {
    symbol *structure = read_new_name(in, SYMBOL_STRUCT, (data_type){TYPE_STRUCT});
    expect(in, "{");
    while (!in->has_failed && !accept(in, "}")) {
        data_type type = parse_type(in);
        do {
            symbol *member = read_new_name(in, SYMBOL_LOCAL, type);
            LIST_APPEND(&structure->parts, member);
            parse_array_size(in);
        } while (accept(in, ","));
        expect(in, ";");
    }
    expect(in, ";");
    make_visible(in, structure);
}

static void parse_parameters(parser *in, symbol *function) {
    expect(in, "(");
    while (has_next_item(in, function->parts.count, ")")) {
        accept(in, "const");
        bool is_output = !accept(in, "in") && (accept(in, "out") || accept(in, "inout"));
        symbol *parameter = read_new_name(in, SYMBOL_LOCAL, parse_type(in));
        parameter->is_output = is_output;
        parse_array_size(in);
        LIST_APPEND(&function->parts, parameter);
        make_visible(in, parameter);
    }
}

static stage stage_called(const parser *in, const char *name) {
    for (unsigned each = STAGE_VERTEX; each < STAGE_OTHER; each <<= 1) {
        if ((each == STAGE_SKY) == in->parsed->is_sky && strcmp(stage_name(each), name) == 0) {
            return each;
        }
    }
    return STAGE_OTHER;
}

static void mark_reached(symbol *reached) {
    if (!reached->is_reached) {
        reached->is_reached = true;
        for (size_t i = 0; i < reached->uses.count; i++) {
            mark_reached(reached->uses.items[i]);
        }
    }
}

// Nothing may call a processor function, so its name never becomes visible.
static void parse_function(parser *in, token *first, data_type type) {
    size_t outer = in->visible.count;
    const token *name = in->at;
    in->stage = stage_called(in, name->text);
    for (token *each = first; each < name; each++) {
        each->stage = in->stage;
    }
    symbol *function = in->function = read_new_name(in, SYMBOL_FUNCTION, type);
    parse_parameters(in, function);
    if (in->stage != STAGE_OTHER && (type.base != TYPE_VOID || function->parts.count > 0)) {
        reject(in, name, "%s() takes and returns nothing", name->text);
    }
    parse_block(in);
    in->visible.count = outer;
    if (in->stage == STAGE_OTHER) {
        make_visible(in, function);
    } else {
        in->parsed->stages |= in->stage;
        mark_reached(function);
    }
    in->function = NULL;
    in->stage = STAGE_OTHER;
}

static void parse_function_or_constants(parser *in) {
    token *first = in->at;
    bool is_constant = accept(in, "const");
    data_type type = parse_type(in);
    if (is_constant) {
        parse_variables(in, SYMBOL_CONSTANT, type);
    } else if (in->at->kind == TOKEN_WORD && strcmp(in->at[1].text, "(") == 0) {
        parse_function(in, first, type);
    } else {
        reject(in, in->at, "a global such as '%s' must be a const, a uniform or a varying",
               in->at->text);
    }
}

static void parse_declaration(parser *in) {
    if (is_at(in, "render_mode")) {
        parse_render_modes(in);
    } else if (is_at(in, "group_uniforms")) {
        parse_group(in);
    } else if (is_at_any(in, "stencil_mode ;")) {
        note_need(in, in->at);
        drop_statement(in);
    } else if (is_at_any(in, "uniform global instance")) {
        parse_uniform(in);
    } else if (is_at(in, "varying") && !in->parsed->is_sky) {
        parse_varying(in);
    } else if (accept(in, "struct")) {
        parse_struct(in);
    } else {
        parse_function_or_constants(in);
    }
}

bool parse_godot_shader(shader_files *files, const shader_file *file, godot_syntax *parsed,
                        failure *why) {
    *parsed = (godot_syntax){0};
    if (!read_godot_tokens(files, file, parsed, why)) {
        return false;
    }
    parser in = {parsed, parsed->tokens.items, .stage = STAGE_OTHER, .why = why};
    parse_shader_type(&in);
    while (in.at->kind != TOKEN_END) {
        parse_declaration(&in);
    }
    free(in.visible.items);
    return !in.has_failed;
}

void godot_syntax_free(godot_syntax *parsed) {
    for (size_t i = 0; i < parsed->symbols.count; i++) {
        free(parsed->symbols.items[i]->parts.items);
        free(parsed->symbols.items[i]->uses.items);
    }
    shader_text_free(&parsed->source);
    free(parsed->tokens.items);
    free(parsed->symbols.items);
    free(parsed->needs.items);
    name_table_free(&parsed->modes);
    name_table_free(&parsed->built_ins);
    name_table_free(&parsed->moved);
    arena_free(&parsed->memory);
}
