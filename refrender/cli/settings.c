#include "cli/commands.h"
#include "cli/render_flags.h"

#include <stdio.h>

static bool show_settings(const arguments *args, failure *why) {
    settings values;
    bool ok = settings_from_flags(args, LOOK_GOANNA, &values, why);
    for (size_t i = 0; ok && i < setting_count(); i++) {
        printf("%s=%g\n", setting_name(i), setting_value(&values, i));
    }
    return ok;
}

const command settings_command = {
    .name = "settings",
    .operands = "",
    .summary = "List what --set can change, with each value in a look and at a tier.",
    .flag_lists = {setting_flags},
    .run = show_settings,
};
