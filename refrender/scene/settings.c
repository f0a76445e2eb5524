#include "scene/settings.h"

#include "support/camera_pose.h"

#include <math.h>
#include <skink/resample.h>
#include <string.h>
#include <strings.h>
#include <sys/param.h>

enum {
    USUAL_SUPERSAMPLE = 3,
    MOST_USUAL_SAMPLES = 1 << 22, // four for each pixel of 1280x720
};

struct tier {
    const char *name;
    double texture_size;
    double parallax;
    double parallax_short;
    double lamps;
    double shadowed_lamps;
    double hair_shader;
    double lod_distance;
    double gather_range;
};

static const tier tiers[] = {
    {"lowest", 128, 0, 0, 24, 0, 0, 6, 0},     {"low", 128, 1, 1, 32, 0, 0, 8, 0},
    {"medium", 256, 1, 0, 48, 0, 1, 12, 0},    {"high", 256, 1, 0, 64, 8, 1, 20, 256},
    {"ultra", 512, 1, 0, 256, 48, 1, 32, 512},
};

static const struct {
    const char *name;
    size_t offset;
    double least;
    double most;
    bool shapes_scene;
} fields[] = {
#define DESCRIBE(name, initial, least, most, shapes_scene)                                         \
    {#name, offsetof(settings, name), least, most, shapes_scene},
    ALL_SETTINGS(DESCRIBE)
#undef DESCRIBE
};

settings default_settings(look chosen) {
#define INITIALISE(name, initial, ...) .name = (initial),
    settings values = {ALL_SETTINGS(INITIALISE)};
#undef INITIALISE
    if (chosen == LOOK_NATURAL) {
#define CHANGE(name, value) values.name = (value);
        NATURAL_SETTINGS(CHANGE)
#undef CHANGE
    }
    return values;
}

const tier *find_tier(const char *name, failure *why) {
    for (size_t i = 0; i < COUNT_OF(tiers); i++) {
        if (strcasecmp(name, tiers[i].name) == 0) {
            return &tiers[i];
        }
    }
    describe_failure(why, EXIT_BAD_INPUT,
                     "unknown tier '%s': expected lowest, low, medium, high or ultra", name);
    return NULL;
}

static void apply_tier(const tier *chosen, settings *values) {
    values->texture_size = chosen->texture_size;
    values->parallax = chosen->parallax;
    values->parallax_short = chosen->parallax_short;
    values->lamps = chosen->lamps;
    values->shadowed_lamps = chosen->shadowed_lamps;
    values->hair_shader = chosen->hair_shader;
    values->lod_distance = chosen->lod_distance;
    values->gather_range =
        look_of(values) == LOOK_NATURAL ? chosen->gather_range : values->gather_range;
}

bool make_setting_change(const char *name, double value, setting_change *change, failure *why) {
    if (strcmp(name, "occlusion_rays") == 0 && value != 24 && value != 96 && value != 216) {
        return FAIL(why, "the setting '%s' is 24, 96 or 216, not %g", name, value);
    }
    if (strcmp(name, "natural") == 0) {
        return FAIL(why, "the setting '%s' follows the look: give --look, or a fixture's 'look'",
                    name);
    }
    bool is_count = strcmp(name, "trace") == 0 || strcmp(name, "bounces") == 0 ||
                    strcmp(name, "trace_seed") == 0;
    if (is_count && value != floor(value)) {
        return FAIL(why, "the setting '%s' is a whole number, not %g", name, value);
    }
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        if (strcmp(name, fields[i].name) == 0) {
            *change = (setting_change){i, value};
            return (value >= fields[i].least && value <= fields[i].most) ||
                   FAIL(why, "the setting '%s' runs from %g to %g, not %g", name, fields[i].least,
                        fields[i].most, value);
        }
    }
    return FAIL(why, "unknown setting '%s'; 'skink settings' lists them", name);
}

void apply_setting_choices(const setting_choices *choices, settings *values) {
    if (choices->tier) {
        apply_tier(choices->tier, values);
    }
    for (size_t i = 0; i < choices->changes.count; i++) {
        setting_change change = choices->changes.items[i];
        memcpy((char *)values + fields[change.index].offset, &change.value, sizeof change.value);
    }
    values->texture_size = skink_texture_size_snap((int64_t)values->texture_size);
}

uint32_t usual_supersample(const settings *values, uint32_t width, uint32_t height) {
    uint32_t factor = look_of(values) == LOOK_NATURAL && values->trace == 0 ? USUAL_SUPERSAMPLE : 1;
    while (factor > 1 && ((size_t)width * height * factor * factor > MOST_USUAL_SAMPLES ||
                          MAX(width, height) * factor > MAX_FRAME_SIDE)) {
        factor--;
    }
    return factor;
}

bool changes_setting(const setting_choices *choices, const char *name) {
    bool changes = false;
    for (size_t i = 0; i < choices->changes.count; i++) {
        changes |= strcmp(fields[choices->changes.items[i].index].name, name) == 0;
    }
    return changes;
}

static bool agree(const settings *a, const settings *b, bool only_of_scene) {
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        if ((fields[i].shapes_scene || !only_of_scene) &&
            setting_value(a, i) != setting_value(b, i)) {
            return false;
        }
    }
    return true;
}

bool settings_agree(const settings *a, const settings *b) {
    return agree(a, b, false);
}

bool scene_settings_agree(const settings *a, const settings *b) {
    return agree(a, b, true);
}

size_t setting_count(void) {
    return COUNT_OF(fields);
}

const char *setting_name(size_t index) {
    return fields[index].name;
}

double setting_value(const settings *values, size_t index) {
    double value = 0;
    memcpy(&value, (const char *)values + fields[index].offset, sizeof value);
    return value;
}
