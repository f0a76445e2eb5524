#include "cli/commands.h"
#include "cli/render_flags.h"

#include <stdio.h>
#include <stdlib.h>

static bool show_settings(const arguments *args, failure *why) {
    setting_choices choices;
    bool ok = read_setting_flags(args, &choices, why);
    settings values = default_settings();
    apply_setting_choices(&choices, &values);
    for (size_t i = 0; ok && i < setting_count(); i++) {
        printf("%s=%g\n", setting_name(i), setting_value(&values, i));
    }
    free(choices.changes.items);
    return ok;
}

const command settings_command = {
    .name = "settings",
    .operands = "",
    .summary = "List what --set can change, with each value at a tier.",
    .flag_lists = {setting_flags},
    .run = show_settings,
};
