#include "material/rules.h"

#include <string.h>

static const char *const signal_names[SKINK_SIGNAL_COUNT] = {
    [SKINK_SIGNAL_NONE] = "none",
    [SKINK_SIGNAL_FOOTSTEP] = "footstep",
    [SKINK_SIGNAL_GROUP] = "group",
    [SKINK_SIGNAL_DRAWTYPE] = "drawtype",
    [SKINK_SIGNAL_NAME] = "name",
    [SKINK_SIGNAL_TILES] = "tiles",
    [SKINK_SIGNAL_DESCRIPTION] = "description",
    [SKINK_SIGNAL_MOD] = "mod",
    [SKINK_SIGNAL_LIQUID] = "liquid",
    [SKINK_SIGNAL_FULL_NAME] = "full_name",
};

const char *skink_signal_name(skink_signal signal) {
    return (unsigned)signal < SKINK_SIGNAL_COUNT ? signal_names[signal] : NULL;
}

const skink_rules *skink_rules_built_in(const char *name) {
    if (strcmp(name, "default") == 0) {
        return skink_default_rules();
    }
    return strcmp(name, "goanna") == 0 ? skink_goanna_rules() : NULL;
}
