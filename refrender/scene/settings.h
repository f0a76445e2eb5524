// The values of the settings, the looks and the tiers.
#ifndef SCENE_SETTINGS_H
#define SCENE_SETTINGS_H

#include "shaders/settings.h"
#include "support/look.h"
#include "support/memory.h"

#include <stdint.h>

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

// A look, a tier, and changes on top of those.
typedef struct setting_choices {
    const tier *tier; // may be NULL
    LIST(setting_change) changes;
    bool has_look;
    look look;
} setting_choices;

// The High tier.
settings default_settings(look chosen);

static inline look look_of(const settings *values) {
    return values->natural > 0 ? LOOK_NATURAL : LOOK_GOANNA;
}

// Nodes from the eye, within which the raster pass takes its light from traced paths.
static inline double gathering_range(const settings *values) {
    return look_of(values) == LOOK_NATURAL && values->trace == 0 ? values->gather_range : 0;
}

// A look decides the defaults, so it is settled before any other choice is applied.
static inline look look_chosen(const setting_choices *choices, look usual) {
    return choices->has_look ? choices->look : usual;
}

// Along each side of a pixel, where the user has not chosen. A traced frame has samples of its own.
uint32_t usual_supersample(const settings *values, uint32_t width, uint32_t height);

bool changes_setting(const setting_choices *choices, const char *name);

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
