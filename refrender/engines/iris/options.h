// A pack's options are macros and constants in its code, which Iris edits as it reads each file.
#ifndef ENGINES_IRIS_OPTIONS_H
#define ENGINES_IRIS_OPTIONS_H

#include "support/name_table.h"
#include "support/shader_choices.h"

#include <stdio.h>

typedef struct pack_option {
    const char *value; // "true" or "false" for a switch
    bool is_switch;
    bool is_number; // as the pack has it
} pack_option;

// Zeroed, it is empty.
typedef struct pack_options {
    uniform_choices chosen; // by a profile, and then by the user
    name_table names;       // that the files have shown so far
    LIST(pack_option) values;
    arena text;
} pack_options;

// As shader_files' `rewrite`, with the options for its context. It also turns the directives that
// stand in comments into NOTED_CONSTANT ones, so that they pass through the preprocessor.
char *rewrite_pack_file(void *options, char *text);

// NULL if there is none.
const pack_option *find_option(const pack_options *options, const char *name);

// Fails unless the pack has such an option, and it can take the value.
bool check_option(const pack_options *options, const uniform_choice *given, failure *why);

void write_options_as_macros(const pack_options *options, FILE *out);
void pack_options_free(pack_options *options);

#endif
