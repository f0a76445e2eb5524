#include "cli/command.h"

#include "cli/watch.h"
#include "support/near_miss.h"
#include "support/stages.h"

#include <getopt.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    // getopt_long() returns this plus a flag's place. Were they all alike, it would take an
    // ambiguous abbreviation for the first flag that fits.
    FIRST_FLAG_CODE = UCHAR_MAX + 1,
    HELP_COLUMN = 24,
};

static const flag help_flag = {"help", NULL, "show this text"};

typedef struct flag_table {
    LIST(const flag *) flags;
    LIST(struct option) options; // one a flag, then a zeroed one
} flag_table;

static void add_flag(flag_table *table, const flag *added) {
    int takes_value = added->value_name ? required_argument : no_argument;
    int code = FIRST_FLAG_CODE + (int)table->flags.count;
    LIST_APPEND(&table->options, (struct option){added->name, takes_value, NULL, code});
    LIST_APPEND(&table->flags, added);
}

static flag_table gather_flags(const command *chosen) {
    flag_table table = {0};
    for (size_t list = 0; list < MAX_FLAG_LISTS; list++) {
        for (const flag *f = chosen->flag_lists[list]; f && f->name; f++) {
            add_flag(&table, f);
        }
    }
    add_flag(&table, &help_flag);
    LIST_APPEND(&table.options, (struct option){0});
    return table;
}

static void print_help(const command *chosen, const flag_table *table) {
    printf("Usage: skink %s%s%s [OPTION...]\n%s\n\n", chosen->name, *chosen->operands ? " " : "",
           chosen->operands, chosen->summary);
    for (size_t i = 0; i < table->flags.count; i++) {
        const flag *f = table->flags.items[i];
        int width = printf("  --%s %s", f->name, f->value_name ? f->value_name : "");
        printf("%*s%s%s%s\n", width < HELP_COLUMN ? HELP_COLUMN - width : 1, "", f->help,
               f->required ? " (required)" : "", f->repeatable ? " (repeatable)" : "");
    }
}

// Of a flag such as --set, whose later value for a name would silently drop the earlier.
static bool check_name_is_new(const flag *given, const char *value, const arguments *args,
                              failure *why) {
    size_t name = strcspn(value, "=");
    const char *earlier = NULL;
    for (size_t i = 0; value[name] && (earlier = flag_value_at(args, given->name, i)); i++) {
        if (strncmp(earlier, value, name + 1) == 0 && strcmp(earlier, value) != 0) {
            return FAIL(why, "--%s %.*s is given twice", given->name, (int)name, value);
        }
    }
    return true;
}

static bool accept_flag(const flag *given, const char *value, arguments *args, failure *why) {
    if (!given->repeatable && flag_value(args, given->name)) {
        return FAIL(why, "--%s is given twice", given->name);
    }
    if (value && !*value) {
        return FAIL(why, "--%s needs a value", given->name);
    }
    bool takes_name = given->value_name && strchr(given->value_name, '=');
    if (value && takes_name && !check_name_is_new(given, value, args, why)) {
        return false;
    }
    LIST_APPEND(&args->flags, (given_flag){given, value ? value : ""});
    return true;
}

static const flag *flag_of_code(const flag_table *table, int code) {
    return code == 'h' ? &help_flag : table->flags.items[code - FIRST_FLAG_CODE];
}

static bool refuse_option(const flag_table *table, const char *word, failure *why) {
    if (optopt >= FIRST_FLAG_CODE) {
        return FAIL(why, "--%s takes no value", flag_of_code(table, optopt)->name);
    }
    near_miss meant = {0};
    for (size_t i = 0; i < table->flags.count; i++) {
        char *known = format_text("--%s", table->flags.items[i]->name);
        consider_name(&meant, word, known);
        free(known);
    }
    return optopt ? FAIL(why, "unknown option -%c", optopt)
                  : FAIL(why, "unknown option %s%s", word, meant.hint);
}

static bool read_option(const flag_table *table, int found, char **argv, arguments *args,
                        failure *why) {
    if (found == ':') {
        return FAIL(why, "%s needs a value", argv[optind - 1]);
    }
    return found == '?' ? refuse_option(table, argv[optind - 1], why)
                        : accept_flag(flag_of_code(table, found), optarg, args, why);
}

// It reads on past a mistake, for the sake of the command's `clear`, and reports the first.
static bool read_arguments(const flag_table *table, int argc, char **argv, arguments *args,
                           failure *why) {
    opterr = 0;
    bool ok = true;
    for (int found; (found = getopt_long(argc, argv, ":h", table->options.items, NULL)) != -1;) {
        ok = read_option(table, found, argv, args, ok ? why : &(failure){0}) && ok;
    }
    args->operands = argv + optind;
    args->operand_count = (size_t)(argc - optind);
    return ok;
}

static bool check_arguments(const command *chosen, const flag_table *table, const arguments *args,
                            failure *why) {
    if (args->operand_count < chosen->min_operands) {
        return FAIL(why, "expected %s", chosen->operands);
    }
    if (args->operand_count > chosen->max_operands) {
        return FAIL(why, "unexpected argument '%s'", args->operands[chosen->max_operands]);
    }
    for (size_t i = 0; i < args->operand_count; i++) {
        if (!*args->operands[i]) { // as from a script's unset variable
            return FAIL(why, "an argument is empty: expected %s", chosen->operands);
        }
    }
    for (size_t i = 0; i < table->flags.count; i++) {
        const flag *f = table->flags.items[i];
        if (f->required && !flag_value(args, f->name)) {
            return FAIL(why, "--%s %s is required", f->name, f->value_name);
        }
    }
    return true;
}

static bool run_once(const command *chosen, const arguments *args, failure *why) {
    if (!flag_value(args, "stats")) {
        return chosen->run(args, why);
    }
    start_timing_stages();
    bool ok = chosen->run(args, why);
    print_stages();
    return ok;
}

static bool run_on_each_change(const command *chosen, const arguments *args, failure *why) {
    return fork_for_each_run(why) && (!chosen->clear || chosen->clear(args, why)) &&
           run_once(chosen, args, why);
}

bool run_command(const command *chosen, int argc, char **argv, failure *why) {
    flag_table table = gather_flags(chosen);
    arguments args = {0};
    bool ok = read_arguments(&table, argc, argv, &args, why);
    bool wants_help = flag_value(&args, help_flag.name) != NULL;
    bool is_clear = wants_help || !chosen->clear || chosen->clear(&args, ok ? why : &(failure){0});
    if (ok && wants_help) {
        print_help(chosen, &table);
    } else if (ok && check_arguments(chosen, &table, &args, why)) {
        ok = flag_value(&args, "watch") ? run_on_each_change(chosen, &args, why)
                                        : is_clear && run_once(chosen, &args, why);
    } else {
        failure cause = *why;
        bool is_question = cause.message[strlen(cause.message) - 1] == '?';
        ok = FAIL(why, "%s%s 'skink %s --help'", cause.message, is_question ? " See" : "; see",
                  chosen->name);
    }
    free(args.flags.items);
    free(table.flags.items);
    free(table.options.items);
    return ok;
}

const char *flag_value(const arguments *args, const char *name) {
    return flag_value_at(args, name, 0);
}

const char *first_given(const arguments *args, const flag *list) {
    while (list->name && !flag_value(args, list->name)) {
        list++;
    }
    return list->name;
}

arguments without_flag(const arguments *args, const char *name) {
    arguments copy = {args->operands, args->operand_count};
    for (size_t i = 0; i < args->flags.count; i++) {
        if (!name || strcmp(args->flags.items[i].flag->name, name) != 0) {
            LIST_APPEND(&copy.flags, args->flags.items[i]);
        }
    }
    return copy;
}

arguments with_flag(const arguments *args, const flag *added, const char *value) {
    arguments copy = without_flag(args, NULL);
    LIST_APPEND(&copy.flags, (given_flag){added, value});
    return copy;
}

const char *flag_value_at(const arguments *args, const char *name, size_t index) {
    for (size_t i = 0; i < args->flags.count; i++) {
        const given_flag *given = &args->flags.items[i];
        if (strcmp(given->flag->name, name) == 0 && index-- == 0) {
            return given->value;
        }
    }
    return NULL;
}
