#include "cli/render_flags.h"

#include "cli/number_flags.h"
#include "cli/unused_inputs.h"
#include "formats/json_field.h"
#include "support/files.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define SETTINGS_OF_ENGINES "auto_bump haze lod_distance texture_size wall_plates wetness"

const flag setting_flags[] = {
    {"look", "NAME", "natural, or goanna, the published recipe"},
    {"tier", "NAME", "lowest, low, medium, high (the default) or ultra"},
    {"set", "NAME=VALUE",
     "change one of 'skink settings', a setting of Luanti's or a pack's option",
     .repeatable = true},
    {NULL},
};

const flag trace_flags[] = {
    {"trace", "N", "path trace, with N samples a pixel"},
    {NULL},
};

const flag device_flags[] = {
    {"device", "DEVICE", "cpu (lavapipe, the default), gpu, or part of a name"},
    {"stats", NULL, "print the time and memory of each stage"},
    {NULL},
};

const flag shader_flags[] = {
    {"shaders", "PATH",
     "edited shaders, a material, a Godot project, Luanti's shaders or an Iris pack"},
    {"uniform", "NAME=VALUE", "a shader's own uniform: a number, true, x,y,z or an image's path",
     .repeatable = true},
    {"accept", "NAME", "draw a Godot shader without something that Skink does not imitate",
     .repeatable = true},
    {"post", "FILE.frag", "a full-screen pass after tone mapping", .repeatable = true},
    {NULL},
};

const flag plane_flags[] = {
    {"planes", NULL, "write an OpenEXR file of float planes beside each frame"},
    {NULL},
};

// The names last as long as the process, as the arguments do.
static bool read_assignment(const char *flag_name, const char *text, uniform_choices *uniforms,
                            failure *why) {
    static name_table names;
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    const char *equals = strchr(text, '=');
    if (!equals || equals == text || !equals[1]) {
        return FAIL(why, "--%s %s: expected NAME=VALUE", flag_name, text);
    }
    char *name = or_exit(strndup(text, (size_t)(equals - text)));
    pthread_mutex_lock(&lock);
    size_t place = name_table_add(&names, name);
    LIST_APPEND(uniforms, (uniform_choice){names.names.items[place], equals + 1, "."});
    pthread_mutex_unlock(&lock);
    free(name);
    return true;
}

static bool check_exists(const char *path, failure *why) {
    return is_file(path) || is_folder(path) ||
           FAIL(why, "%s: cannot read: %s", path, strerror(errno));
}

// Under another engine's shaders, a name that is no setting of Skink's is that engine's.
static bool is_option(const arguments *args, const char *change) {
    size_t length = strcspn(change, "=");
    bool is = engine_of(flag_value(args, "shaders")) != NO_ENGINE;
    for (size_t i = 0; is && i < setting_count(); i++) {
        is = strlen(setting_name(i)) != length || strncmp(setting_name(i), change, length) != 0;
    }
    return is;
}

bool read_shader_flags(const arguments *args, shader_choices *choices, failure *why) {
    *choices = (shader_choices){flag_value(args, "shaders")};
    bool ok = !choices->path ||
              (check_exists(choices->path, why) && check_zipped_shaders(choices->path, why));
    const char *value = NULL;
    for (size_t i = 0; ok && (value = flag_value_at(args, "post", i)); i++) {
        LIST_APPEND(&choices->post_passes, value);
        ok = check_exists(value, why);
    }
    for (size_t i = 0; ok && (value = flag_value_at(args, "accept", i)); i++) {
        LIST_APPEND(&choices->accepted, value);
    }
    for (size_t i = 0; ok && (value = flag_value_at(args, "uniform", i)); i++) {
        ok = read_assignment("uniform", value, &choices->uniforms, why);
    }
    for (size_t i = 0; ok && (value = flag_value_at(args, "set", i)); i++) {
        ok = !is_option(args, value) || read_assignment("set", value, &choices->options, why);
    }
    return ok;
}

frame_renderer *open_renderer(const arguments *args, failure *why) {
    shader_choices choices;
    frame_renderer *renderer = read_shader_flags(args, &choices, why)
                                   ? renderer_open(flag_value(args, "device"), &choices, why)
                                   : NULL;
    shader_choices_free(&choices);
    return renderer;
}

static bool read_change(const char *text, setting_change *change, failure *why) {
    const char *equals = strchr(text, '=');
    char *end = NULL;
    double value = equals ? strtod(equals + 1, &end) : 0;
    if (!equals || end == equals + 1 || *end) {
        return FAIL(why, "--set %s: expected NAME=NUMBER", text);
    }
    char *name = or_exit(strndup(text, (size_t)(equals - text)));
    bool ok = make_setting_change(name, value, change, why) || FAIL_WITHIN(why, "--set %s", text);
    free(name);
    return ok;
}

static bool read_look_flag(const arguments *args, setting_choices *choices, failure *why) {
    const char *name = flag_value(args, "look");
    choices->has_look = name != NULL;
    choices->look = name && strcasecmp(name, "natural") == 0 ? LOOK_NATURAL : LOOK_GOANNA;
    return !name || choices->look == LOOK_NATURAL || strcasecmp(name, "goanna") == 0 ||
           FAIL(why, "unknown look '%s': expected natural or goanna", name);
}

static bool read_trace_flag(const arguments *args, setting_choices *choices, failure *why) {
    long samples = 0;
    setting_change change;
    bool ok = read_whole_flag(args, "trace", 1, MAX_TRACED_SAMPLES, &samples, why) &&
              make_setting_change("trace", (double)samples, &change, why);
    if (ok && samples > 0) {
        LIST_APPEND(&choices->changes, change);
    }
    return ok;
}

static bool check_engine_reads(const arguments *args, setting_change change, failure *why) {
    const char *name = setting_name(change.index);
    return !draws_geometry(engine_of(flag_value(args, "shaders"))) ||
           flag_value(args, ALLOW_UNUSED) || has_word(SETTINGS_OF_ENGINES, name) ||
           FAIL(why,
                "--set %s would go unused: of Skink's settings, %s reads only " SETTINGS_OF_ENGINES,
                name, flag_value(args, "shaders"));
}

bool read_setting_flags(const arguments *args, setting_choices *choices, failure *why) {
    const char *tier_name = flag_value(args, "tier");
    *choices = (setting_choices){tier_name ? find_tier(tier_name, why) : NULL};
    bool ok = (!tier_name || choices->tier) && read_look_flag(args, choices, why) &&
              read_trace_flag(args, choices, why);
    for (size_t i = 0; ok && flag_value_at(args, "set", i); i++) {
        const char *text = flag_value_at(args, "set", i);
        setting_change change = {0};
        if (!is_option(args, text)) {
            ok = read_change(text, &change, why) && check_engine_reads(args, change, why);
            LIST_APPEND(&choices->changes, change);
        }
    }
    return ok;
}

bool settings_from_flags(const arguments *args, look usual, settings *values, failure *why) {
    setting_choices choices;
    bool ok = read_setting_flags(args, &choices, why);
    *values = default_settings(look_chosen(&choices, usual));
    if (ok) {
        apply_setting_choices(&choices, values);
    }
    free(choices.changes.items);
    return ok;
}
