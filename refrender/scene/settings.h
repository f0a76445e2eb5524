// Everything that `--set` and `--tier` can change. docs/shading.md says what each one does.
#ifndef SCENE_SETTINGS_H
#define SCENE_SETTINGS_H

#include "support/memory.h"

enum {
    MAX_LAMPS = 256,
    MAX_SHADOWED_LAMPS = 48,
};

// X(name, default, least, most). The shaders see these under the same names.
#define SHADING_SETTINGS(X)                                                                        \
    X(normal, 1, 0, 8)                                                                             \
    X(ao, 1, 0, 8)                                                                                 \
    X(roughness, 1, 0, 8)                                                                          \
    X(specular, 1, 0, 8)                                                                           \
    X(emission, 4, 0, 64)                                                                          \
    X(sss, 1, 0, 8)                                                                                \
    X(labpbr_full, 0, 0, 1)                                                                        \
    X(detail, 1, 0, 1)                                                                             \
    X(parallax, 1, 0, 8)                                                                           \
    X(parallax_range, 40, 0, 4096)                                                                 \
    X(parallax_shadow, 1, 0, 1)                                                                    \
    X(parallax_short, 0, 0, 1)                                                                     \
    X(parallax_short_range, 8, 0, 4096)                                                            \
    X(entity_parallax, 1, 0, 8)                                                                    \
    X(entity_refine, 1, 0, 1)                                                                      \
    X(hair, 0, 0, 1)                                                                               \
    X(hair_shader, 1, 0, 1)                                                                        \
    X(micro_shadow, 1, 0, 1)                                                                       \
    X(reflection, 1, 0, 1)                                                                         \
    X(absorption, 1, 0, 1)                                                                         \
    X(gem, 1, 0, 1)                                                                                \
    X(gem_facets, 1, 0, 4)                                                                         \
    X(gem_bevels, 1, 0, 2)                                                                         \
    X(gem_fire, 1, 0, 8)                                                                           \
    X(gem_interior, 1, 0, 1)                                                                       \
    X(gem_ore_transmission, 1, 0, 1)                                                               \
    X(gem_ore_depth, 2.5, 0, 8)                                                                    \
    X(gem_transparency, 1, 0, 1)                                                                   \
    X(gem_refraction, 1, 0, 4)                                                                     \
    X(portal_veils, 1, 0, 1)                                                                       \
    X(wetness, 0, 0, 1)                                                                            \
    X(block_light, 1, 0, 1)                                                                        \
    X(sky_light, 1, 0, 1)                                                                          \
    X(sun_gate, 1, 0, 1)                                                                           \
    X(vertex_ao, 1, 0, 1)                                                                          \
    X(vertex_ao_light, 0.3, 0, 1)                                                                  \
    X(shadow, 0.85, 0, 1)                                                                          \
    X(lod_flatten_near, 384, 0, 65536)                                                             \
    X(lod_flatten_far, 1024, 0, 65536)                                                             \
    X(stale_strength, 0, 0, 1)                                                                     \
    X(haze, 0, 0, 65536)                                                                           \
    X(debug_tiers, 0, 0, 1)                                                                        \
    X(debug_nodelight, 0, 0, 1)

// These act before the shaders or after them.
#define SCENE_SETTINGS(X)                                                                          \
    X(auto_bump, 0.95, 0, 8)                                                                       \
    X(pack_gain, 1, 0, 1)                                                                          \
    X(wall_plates, 1, 0, 1)                                                                        \
    X(occlusion_rays, 24, 24, 216)                                                                 \
    X(texture_size, 256, 0, 4096)                                                                  \
    X(lod_distance, 20, 1, 256)                                                                    \
    X(sun, 1, 0, 64)                                                                               \
    X(ambient, 1, 0, 64)                                                                           \
    X(sky_fill, 0.4, 0, 8)                                                                         \
    X(lamps, 64, 0, MAX_LAMPS)                                                                     \
    X(shadowed_lamps, 8, 0, MAX_SHADOWED_LAMPS)                                                    \
    X(exposure, 0.50025, 0, 64)                                                                    \
    X(aces, 1, 0, 1)                                                                               \
    X(white, 4, 0.1, 64)                                                                           \
    X(contrast, 1.05, 0, 8)                                                                        \
    X(saturation, 1.232, 0, 8)

#define ALL_SETTINGS(X) SHADING_SETTINGS(X) SCENE_SETTINGS(X)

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

bool settings_agree(const settings *a, const settings *b);

size_t setting_count(void);
const char *setting_name(size_t index);
double setting_value(const settings *values, size_t index);

#endif
