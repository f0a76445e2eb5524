// The uniforms and variables that shaders.properties works out from others.
#include "engines/iris/pack.h"

#include "engines/iris/expressions.h"
#include "support/inverses.h"

#include <fnmatch.h>

enum {
    MOST_COMPONENTS = 4,
    MOST_DEPTH = 64, // of one variable's use of another
};

typedef struct evaluation {
    expression_context of;
    shader_pack *pack;
    name_table *done; // in this frame
    int depth;
    bool reads_options_alone;
} evaluation;

static const property *find_definition(const shader_pack *pack, const char *name) {
    const property *found = NULL;
    char *pattern = format_text("@(uniform|variable).@(float|int|bool|vec[2-4]).%s", name);
    for (size_t i = 0; i < pack->settings.list.count; i++) {
        const property *each = &pack->settings.list.items[i];
        found = strstr(each->key, name) && fnmatch(pattern, each->key, FNM_EXTMATCH) == 0 ? each
                                                                                          : found;
    }
    free(pattern);
    return found;
}

// The scene is always in the plains, where it rains and does not snow.
static bool find_constant(const shader_pack *pack, const char *name, double *value) {
    static const struct {
        const char *pattern;
        double value;
    } constants[] = {{"pi", RADIANS_PER_TURN / 2},
                     {"true", 1},
                     {"false", 0},
                     {"PPT_NONE", 0},
                     {"PPT_RAIN", 1},
                     {"PPT_SNOW", 2},
                     {"@(BIOME|CAT)_PLAINS", 1},
                     {"@(BIOME|CAT)_*", -1}};
    const char *word = expanded(pack, name);
    for (size_t i = 0; i < COUNT_OF(constants); i++) {
        if (fnmatch(constants[i].pattern, word, FNM_EXTMATCH) == 0) {
            *value = constants[i].value;
            return true;
        }
    }
    *value = strtod(word, NULL);
    return word != name;
}

// A member is a letter or a number. A matrix takes two: its column, and then its row.
static size_t index_of(const formula_path *path, size_t component) {
    const char *const letters = "xyzwrgbastpq0123";
    size_t index = path->key_count > 1 ? 0 : component;
    for (size_t i = 1; i < path->key_count; i++) {
        index = index * MOST_COMPONENTS +
                strcspn(letters, (char[]){*path->keys[i], '\0'}) % MOST_COMPONENTS;
    }
    return index;
}

static bool work_out(const evaluation *outer, const char *name, failure *why);

static bool look_up(const void *context, const formula_path *path, double *value, failure *why) {
    const evaluation *own = context;
    const char *name = path->keys[0];
    if (find_constant(own->pack, name, value)) {
        return true;
    }
    if (own->reads_options_alone) {
        say("warning: %s: the pack has no option '%s', so it counts as true",
            own->pack->settings.file->label, name);
        *value = 1;
        return true;
    }
    if (!work_out(own, name, why)) {
        return false;
    }
    const gl_value *found = read_chosen_value(&own->pack->gl, name);
    *value = found ? found->numbers[index_of(path, own->of.component) % found->count] : 0;
    return true;
}

static bool evaluate(evaluation own, const property *stated, double *values, size_t count,
                     failure *why) {
    arena memory = {0};
    const formula *root = parse_iris_expression(stated->value, &memory, why);
    bool ok = root != NULL;
    for (own.of.component = 0; ok && own.of.component < count; own.of.component++) {
        ok = evaluate_formula(root, look_up, &own, &values[own.of.component], why);
    }
    arena_free(&memory);
    return ok || (!root && fail_in_property(&own.pack->settings, stated, why));
}

// Does nothing for a name that the pack does not define.
static bool work_out(const evaluation *outer, const char *name, failure *why) {
    const property *stated =
        has_name(outer->done, name) ? NULL : find_definition(outer->pack, name);
    if (!stated) {
        return true;
    }
    if (outer->depth == MOST_DEPTH) {
        describe_failure(why, EXIT_BAD_INPUT,
                         "it depends on itself, or on more than %d others in a row", MOST_DEPTH);
        return fail_in_property(&outer->pack->settings, stated, why);
    }
    const char *type = strchr(stated->key, '.') + 1;
    size_t count = *type == 'v' ? (size_t)(type[strlen("vec")] - '0') : 1;
    double values[MOST_COMPONENTS] = {0};
    evaluation own = *outer;
    own.depth++;
    bool ok = evaluate(own, stated, values, count, why);
    values[0] = *type == 'i' ? trunc(values[0]) : *type == 'b' ? values[0] != 0 : values[0];
    set_numbers(&outer->pack->gl.uniforms, name, values, count);
    name_table_add(outer->done, name);
    return ok;
}

bool set_custom_uniforms(shader_pack *pack, failure *why) {
    name_table done = {0};
    const evaluation own = {.pack = pack, .done = &done};
    bool ok = true;
    for (size_t i = 0; ok && i < pack->programs.count * STAGE_KINDS; i++) {
        const program *compiled =
            pack->programs.items[i / STAGE_KINDS]->code->compiled[i % STAGE_KINDS];
        for (size_t j = 0; ok && compiled && j < compiled->shader.uniforms.count; j++) {
            const char *name = compiled->shader.uniforms.items[j].name;
            ok = !name || work_out(&own, name, why);
        }
    }
    name_table_free(&done);
    return ok;
}

bool holds_for_options(const shader_pack *pack, const property *stated, bool *holds, failure *why) {
    double value = 0;
    bool ok = evaluate((evaluation){.pack = (shader_pack *)pack, .reads_options_alone = true},
                       stated, &value, 1, why);
    *holds = value != 0;
    return ok;
}
