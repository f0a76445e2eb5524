#include "cli/render_flags.h"

#include <stdlib.h>
#include <string.h>

const flag setting_flags[] = {
    {"tier", "NAME", "lowest, low, medium, high (the default) or ultra"},
    {"set", "NAME=VALUE", "change one of 'skink settings'", .repeatable = true},
    {NULL},
};

const flag device_flags[] = {
    {"device", "DEVICE", "cpu (lavapipe, the default), gpu, or part of a name"},
    {"shaders", "DIR", "edited shaders, in place of the built-in files of the same names"},
    {"stats", NULL, "print the time and memory of each stage"},
    {NULL},
};

renderer *open_renderer(const arguments *args, failure *why) {
    return renderer_open(flag_value(args, "device"), flag_value(args, "shaders"), why);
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

bool read_setting_flags(const arguments *args, setting_choices *choices, failure *why) {
    const char *tier_name = flag_value(args, "tier");
    *choices = (setting_choices){tier_name ? find_tier(tier_name, why) : NULL};
    bool ok = !tier_name || choices->tier;
    for (size_t i = 0; ok && flag_value_at(args, "set", i); i++) {
        setting_change change = {0};
        ok = read_change(flag_value_at(args, "set", i), &change, why);
        LIST_APPEND(&choices->changes, change);
    }
    return ok;
}

bool settings_from_flags(const arguments *args, settings *values, failure *why) {
    setting_choices choices;
    bool ok = read_setting_flags(args, &choices, why);
    *values = default_settings();
    if (ok) {
        apply_setting_choices(&choices, values);
    }
    free(choices.changes.items);
    return ok;
}
