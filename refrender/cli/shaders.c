#include "cli/commands.h"
#include "compiler/built_in_shaders.h"
#include "support/files.h"
#include "support/near_miss.h"
#include "support/output.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const flag own_flags[] = {
    {"out", "DIR", "copy the files there, for --shaders DIR; without it, list them"},
    {NULL},
};

static bool is_named(const arguments *args, const char *name) {
    bool found = args->operand_count == 0;
    for (size_t i = 0; i < args->operand_count; i++) {
        found = found || strcmp(args->operands[i], name) == 0;
    }
    return found;
}

// A file that is already there may hold a user's edits, so it is never replaced.
static bool copy_source(const built_in_shader *source, const char *folder, failure *why) {
    char *path = format_text("%s/%s", folder, source->name);
    bool ok = true;
    if (is_file(path)) {
        say("%s is already there, and is kept", path);
    } else if ((ok = write_output(path, &new_output, source->text, strlen(source->text), why))) {
        puts(path);
    }
    free(path);
    return ok;
}

static bool check_name(const char *name, failure *why) {
    near_miss meant = {0};
    for (const built_in_shader *source = built_in_shaders; source->name; source++) {
        consider_name(&meant, name, source->name);
    }
    const built_in_shader *own = find_built_in_shader(name);
    return (own && !strchr(name, '/')) ||
           FAIL(why, "no built-in shader file is called '%s'; 'skink shaders' lists them%s", name,
                meant.hint);
}

static bool run_shaders(const arguments *args, failure *why) {
    for (size_t i = 0; i < args->operand_count; i++) {
        if (!check_name(args->operands[i], why)) {
            return false;
        }
    }
    const char *out = flag_value(args, "out");
    bool ok = true;
    for (const built_in_shader *source = built_in_shaders; ok && source->name; source++) {
        if (strchr(source->name, '/') || !is_named(args, source->name)) {
            continue;
        }
        if (out) {
            ok = copy_source(source, out, why);
        } else {
            puts(source->name);
        }
    }
    return ok;
}

const command shaders_command = {
    .name = "shaders",
    .operands = "[FILE...]",
    .summary = "List the built-in shaders' files, or copy them to edit.",
    .max_operands = ANY_NUMBER,
    .flag_lists = {own_flags},
    .run = run_shaders,
};
