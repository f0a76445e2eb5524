// A Godot shader after parsing: its tokens, what each name among them means, and what it uses.
#ifndef COMPILER_GODOT_SYNTAX_H
#define COMPILER_GODOT_SYNTAX_H

#include "compiler/tokens.h"

// Where code stands. Godot calls the first four processor functions.
typedef enum stage {
    STAGE_VERTEX = 1,
    STAGE_FRAGMENT = 2,
    STAGE_LIGHT = 4,
    STAGE_SKY = 8,
    STAGE_OTHER = 16, // in a function of the user's own, or outside any
} stage;

// Outside constructors, sizes and shapes are left to glslang, whose rules for them are Godot's.
typedef enum base_type {
    TYPE_UNKNOWN,
    TYPE_VOID,
    TYPE_BOOL,
    TYPE_INT,
    TYPE_UINT,
    TYPE_FLOAT,
    TYPE_STRUCT,
} base_type;

typedef struct data_type {
    base_type base; // of a sampler, what it gives
    const struct symbol *structure;
    const char *name; // as it was written; NULL for a type that was only worked out
    bool is_sampler;
    bool is_literal;
    size_t size; // of a scalar or a vector; 0 where that is not known
} data_type;

typedef enum symbol_kind {
    SYMBOL_LOCAL, // or a parameter, or a struct's member
    SYMBOL_CONSTANT,
    SYMBOL_UNIFORM,
    SYMBOL_VARYING,
    SYMBOL_FUNCTION,
    SYMBOL_STRUCT,
    SYMBOL_BUILT_IN,
} symbol_kind;

typedef enum uniform_scope {
    SCOPE_MATERIAL,
    SCOPE_GLOBAL,
    SCOPE_INSTANCE,
} uniform_scope;

// What a sampler reads where it is given no image.
typedef enum stock_image {
    STOCK_WHITE,
    STOCK_BLACK,
    STOCK_TRANSPARENT,
    STOCK_NORMAL,
    STOCK_ANISOTROPY,
    STOCK_SCREEN, // from here on, the opaque scene
    STOCK_DEPTH,
    STOCK_NORMAL_ROUGHNESS,
    STOCK_COUNT,
} stock_image;

typedef struct uniform_hints {
    uint32_t sampler_state; // SKINK_SAMPLER_* bits
    stock_image stock;
    bool is_colour;    // source_color
    bool keeps_colour; // color_conversion_disabled
    uniform_scope scope;
} uniform_hints;

typedef struct symbol {
    const char *name;
    symbol_kind kind;
    data_type type; // of a function, what it returns
    source_line line;
    bool is_array;
    bool is_output;              // a parameter that is out or inout
    bool is_reached;             // from a processor function
    unsigned writers;            // the stages that may write a built-in, or that do write a varying
    LIST(struct symbol *) parts; // a function's parameters, or a struct's members
    LIST(struct symbol *) uses;  // the globals that a function names
    const char *pixel_word;      // `discard` or a derivative in a function, or in one that it calls
    const char *vertex_word;     // likewise, one for which vertex() needs an omission
    const struct symbol *sampler; // of a parameter: the first uniform that it was given
    uniform_hints hints;
} symbol;

typedef struct token {
    token_kind kind;
    const char *text;
    source_line line;
    const symbol *meaning; // of a name; of the word `varying`, what it declares
    bool is_declaration;   // of its meaning
    bool is_dropped;       // GLSL has no use for it
    stage stage;
} token;

// Something of Godot's that the shader needs and Skink does not imitate.
typedef struct need {
    const char *omission;
    const char *cause;
    const char *place; // a file and a line
    bool is_met;       // by a value of the user's
} need;

typedef LIST(need) need_list;

// It must be freed even if reading it fails.
typedef struct godot_syntax {
    shader_text source;
    LIST(token) tokens;
    LIST(symbol *) symbols;
    bool is_sky;
    unsigned stages; // those that it defines
    name_table modes;
    name_table built_ins; // that it names
    name_table moved;     // of those, the ones that vertex() writes
    need_list needs;
    arena memory;
} godot_syntax;

// Refuses what Godot would, as far as glslang will not.
bool parse_godot_shader(shader_files *files, const shader_file *file, godot_syntax *parsed,
                        failure *why);
void godot_syntax_free(godot_syntax *parsed);

// Runs the preprocessor, and fills `source` and `tokens`.
bool read_godot_tokens(shader_files *files, const shader_file *file, godot_syntax *parsed,
                       failure *why);

// As "file:line". It lasts as the syntax does.
const char *place_of_line(godot_syntax *parsed, source_line line);

#endif
