// The words of Godot 4.5's shading language.
#ifndef COMPILER_GODOT_VOCABULARY_H
#define COMPILER_GODOT_VOCABULARY_H

#include "compiler/godot/syntax.h"
#include "support/near_miss.h"

// Built-in variables that are alike.
typedef struct built_in {
    const char *names;
    base_type type;
    unsigned readers; // these two are stages
    unsigned writers;
} built_in;

// NULL if that type of shader has none of the name.
const built_in *find_built_in(const char *name, bool is_sky);
void consider_built_ins(near_miss *meant, const char *name, bool is_sky);

// Built-in functions that are alike.
typedef struct built_in_function {
    const char *names;
    base_type result;     // unknown where it is that of the first argument
    base_type arguments;  // unknown where they are not all of one type
    bool needs_agreement; // among its numeric arguments
} built_in_function;

const built_in_function *find_built_in_function(const char *name);
bool is_derivative(const char *name);

// The modes that the name excludes, itself among them. NULL if there is no such mode.
const char *find_render_mode(const char *name, bool is_sky, near_miss *meant);

// False if the name is no built-in type's.
bool find_type(const char *name, data_type *type);
const char *type_name(data_type type);

bool is_keyword(const char *name);

// NULL for STAGE_OTHER.
const char *stage_name(stage where);

void consider_words(near_miss *meant, const char *name, const char *words);

#endif
