// What a command is, and the arguments that it is given.
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "support/failure.h"
#include "support/memory.h"

#include <stdint.h>

typedef struct flag {
    const char *name;       // without its dashes; NULL ends a list of flags
    const char *value_name; // NULL for a switch
    const char *help;
    bool required;
    bool repeatable;
} flag;

typedef struct given_flag {
    const flag *flag;
    const char *value;
} given_flag;

typedef struct arguments {
    char *const *operands;
    size_t operand_count;
    LIST(given_flag) flags; // in the order given
} arguments;

enum {
    MAX_FLAG_LISTS = 12
};

#define ANY_NUMBER SIZE_MAX

typedef struct command {
    const char *name;
    const char *operands; // as the usage line shows them
    const char *summary;
    size_t min_operands;
    size_t max_operands;
    const flag *flag_lists[MAX_FLAG_LISTS];
    bool (*run)(const arguments *args, failure *why);
    // May be NULL. It runs first, even on arguments that are then refused.
    bool (*clear)(const arguments *args, failure *why);
} command;

// Reads the words after the program's name, answers --help, and runs the command.
bool run_command(const command *chosen, int argc, char **argv, failure *why);

// NULL if the flag was not given. A switch that was given has the value "".
const char *flag_value(const arguments *args, const char *name);

// The name of the first of a list's flags that was given, or NULL.
const char *first_given(const arguments *args, const flag *list);

// A copy that lacks the flag of that name, or none if it is NULL. Release its `flags.items` with
// free().
arguments without_flag(const arguments *args, const char *name);

// The same with one more flag.
arguments with_flag(const arguments *args, const flag *added, const char *value);

// As flag_value(), for each use of a repeatable flag, counted from 0.
const char *flag_value_at(const arguments *args, const char *name, size_t index);

#endif
