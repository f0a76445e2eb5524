// Optional functions. Where a shader defines X(), a call of default_X() goes to that instead.
#include "compiler/lowering.h"
#include "support/text.h"

#include <stdlib.h>
#include <string.h>

#define DEFAULT_PREFIX "default_"

// With its bracket, as in "light(". NULL unless the function is a default.
static const char *overridden_name(const lowering *pass, uint32_t id, size_t *length) {
    const char *name = pass->module.names[id];
    if (!starts_with(name, DEFAULT_PREFIX)) {
        return NULL;
    }
    name += strlen(DEFAULT_PREFIX);
    *length = strcspn(name, "(") + 1;
    return name;
}

// The function of that name which has, or lacks, the default's type. NULL if there is none.
static const uint32_t *find_namesake(const lowering *pass, uint32_t id, bool has_its_type) {
    const spirv_module *module = &pass->module;
    size_t length = 0;
    const char *name = overridden_name(pass, id, &length);
    for (uint32_t other = 1; name && other < module->bound; other++) {
        const uint32_t *function = module->definitions[other];
        if (strncmp(module->names[other], name, length) == 0 &&
            (function[4] == module->definitions[id][4]) == has_its_type) {
            return function;
        }
    }
    return NULL;
}

// An override may itself call the default.
uint32_t overridden_function(const lowering *pass, uint32_t id) {
    const uint32_t *own = find_namesake(pass, id, true);
    return own && own[2] != pass->function.id ? own[2] : id;
}

static bool is_called(const spirv_module *module, uint32_t id) {
    FOR_EACH_INSTRUCTION (at, module->functions, module->end) {
        if (op_of(at) == SpvOpFunctionCall && at[3] == id) {
            return true;
        }
    }
    return false;
}

// One in the material's own file that nothing calls, and that has the default's type or the name
// that Godot has for material(). NULL if there is none.
static const uint32_t *find_misnamed(const lowering *pass, const uint32_t *model,
                                     const char *name) {
    const spirv_module *module = &pass->module;
    FOR_EACH_INSTRUCTION (at, module->functions, module->end) {
        if (op_of(at) == SpvOpFunction &&
            pass->ids[at[2]].line.file == pass->options->source->first_body_file &&
            (at[4] == model[4] ||
             (strcmp(name, "material") == 0 && starts_with(module->names[at[2]], "fragment("))) &&
            !is_called(module, at[2])) {
            return at;
        }
    }
    return NULL;
}

// A namesake that nothing calls was meant as an override, and must not be left out in silence.
static void note_override(lowering *pass, const uint32_t *function, const char *name) {
    const uint32_t *misfit = find_namesake(pass, function[2], false);
    if (find_namesake(pass, function[2], true)) {
        name_table_add(&pass->made->overrides, name);
    } else if (misfit && !is_called(&pass->module, misfit[2])) {
        source_line model = pass->ids[function[2]].line;
        pass->function.line = pass->ids[misfit[2]].line;
        refuse(pass, "%s() must take and return what " DEFAULT_PREFIX "%s() does, at %s:%u", name,
               name, pass->options->source->labels.items[model.file], model.number);
    } else if ((misfit = find_misnamed(pass, function, name))) {
        const char *given = pass->module.names[misfit[2]];
        pass->function.line = pass->ids[misfit[2]].line;
        refuse(pass, "nothing calls %.*s(); did you mean '%s'?", (int)strcspn(given, "("), given,
               name);
    }
}

void list_overrides(lowering *pass) {
    FOR_EACH_INSTRUCTION (at, pass->module.functions, pass->module.end) {
        size_t length = 0;
        const char *name =
            op_of(at) == SpvOpFunction ? overridden_name(pass, at[2], &length) : NULL;
        if (name) {
            char *bare = or_exit(strndup(name, length - 1));
            note_override(pass, at, bare);
            free(bare);
        }
    }
}
