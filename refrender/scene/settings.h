// The values of the settings, and the tiers.
#ifndef SCENE_SETTINGS_H
#define SCENE_SETTINGS_H

#include "shaders/settings.h"
#include "support/memory.h"

typedef struct settings {
#define DECLARE(name, ...) double name;
    ALL_SETTINGS(DECLARE)
#undef DECLARE
} settings;

// One setting's new value.
typedef struct setting_change {
    size_t index; // in ALL_SETTINGS
    double value;
} setting_change;

typedef struct tier tier;

// A tier, and changes on top of it.
typedef struct setting_choices {
    const tier *tier; // may be NULL
    LIST(setting_change) changes;
} setting_choices;

// The High tier.
settings default_settings(void);

const tier *find_tier(const char *name, failure *why);
bool make_setting_change(const char *name, double value, setting_change *change, failure *why);
void apply_setting_choices(const setting_choices *choices, settings *values);

// In all, and in those that a scene is built by.
bool settings_agree(const settings *a, const settings *b);
bool scene_settings_agree(const settings *a, const settings *b);

size_t setting_count(void);
const char *setting_name(size_t index);
double setting_value(const settings *values, size_t index);

#endif
