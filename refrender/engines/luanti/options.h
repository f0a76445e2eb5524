// The settings of Luanti's client that its shaders depend on, under its own names.
#ifndef ENGINES_LUANTI_OPTIONS_H
#define ENGINES_LUANTI_OPTIONS_H

#include "support/shader_choices.h"

#include <stdio.h>

typedef enum macro_style {
    NO_MACRO,
    IF_ON,    // it is defined only where the setting is true
    AS_WHOLE, // these two always, with the setting's value
    AS_NUMBER,
} macro_style;

// X(type, name, default, least, most, macro, its style, the setting without which it does nothing).
// `frames` is never 0.
#define LUANTI_OPTIONS(X)                                                                          \
    X(double, frames, 1, 1, MOST_FRAMES, NULL, NO_MACRO, enable_auto_exposure)                     \
    X(bool, gles, 0, 0, 1, NULL, NO_MACRO, frames)                                                 \
    X(bool, mip_map, 0, 0, 1, NULL, NO_MACRO, frames)                                              \
    X(bool, anisotropic_filter, 0, 0, 1, NULL, NO_MACRO, mip_map)                                  \
    X(bool, enable_fog, 1, 0, 1, NULL, NO_MACRO, frames)                                           \
    X(double, viewing_range, 0, 1, 4000, NULL, NO_MACRO, frames)                                   \
    X(double, fog_start, 0.4, 0, 0.99, "FOG_START", AS_NUMBER, enable_fog)                         \
    X(bool, directional_colored_fog, 1, 0, 1, NULL, NO_MACRO, frames)                              \
    X(bool, enable_waving_leaves, 0, 0, 1, "ENABLE_WAVING_LEAVES", AS_WHOLE, frames)               \
    X(bool, enable_waving_plants, 0, 0, 1, "ENABLE_WAVING_PLANTS", AS_WHOLE, frames)               \
    X(bool, enable_waving_water, 0, 0, 1, "ENABLE_WAVING_WATER", AS_WHOLE, frames)                 \
    X(double, water_wave_height, 1, 0, 4, "WATER_WAVE_HEIGHT", AS_NUMBER, enable_waving_water)     \
    X(double, water_wave_length, 20, 0.1, 1000, "WATER_WAVE_LENGTH", AS_NUMBER,                    \
      enable_waving_water)                                                                         \
    X(double, water_wave_speed, 5, -1000, 1000, "WATER_WAVE_SPEED", AS_NUMBER,                     \
      enable_waving_water)                                                                         \
    X(bool, tone_mapping, 0, 0, 1, "ENABLE_TONE_MAPPING", AS_WHOLE, enable_post_processing)        \
    X(bool, enable_dynamic_shadows, 0, 0, 1, "ENABLE_DYNAMIC_SHADOWS", IF_ON, frames)              \
    X(double, shadow_intensity, 0.33, 0, 1, NULL, NO_MACRO, enable_dynamic_shadows)                \
    X(double, shadow_strength_gamma, 1, 0.1, 10, NULL, NO_MACRO, enable_dynamic_shadows)           \
    X(double, shadow_map_max_distance, 0, 10, 1000, NULL, NO_MACRO, enable_dynamic_shadows)        \
    X(double, shadow_map_texture_size, 2048, 128, 4096, NULL, NO_MACRO, enable_dynamic_shadows)    \
    X(bool, shadow_map_color, 0, 0, 1, "COLORED_SHADOWS", IF_ON, enable_dynamic_shadows)           \
    X(bool, shadow_poisson_filter, 1, 0, 1, "POISSON_FILTER", IF_ON, enable_dynamic_shadows)       \
    X(double, shadow_filters, 1, 0, 2, "SHADOW_FILTER", AS_WHOLE, enable_dynamic_shadows)          \
    X(double, shadow_soft_radius, 5, 1, 15, "SOFTSHADOWRADIUS", AS_NUMBER, enable_dynamic_shadows) \
    X(bool, enable_water_reflections, 0, 0, 1, "ENABLE_WATER_REFLECTIONS", IF_ON,                  \
      enable_dynamic_shadows)                                                                      \
    X(bool, enable_translucent_foliage, 0, 0, 1, "ENABLE_TRANSLUCENT_FOLIAGE", IF_ON,              \
      enable_dynamic_shadows)                                                                      \
    X(bool, enable_post_processing, 1, 0, 1, NULL, NO_MACRO, frames)                               \
    X(double, post_processing_texture_bits, 10, 8, 16, NULL, NO_MACRO, enable_post_processing)     \
    X(bool, debanding, 1, 0, 1, "ENABLE_DITHERING", IF_ON, enable_post_processing)                 \
    X(bool, fxaa, 0, 0, 1, NULL, NO_MACRO, enable_post_processing)                                 \
    X(double, exposure_compensation, 0, -1, 1, NULL, NO_MACRO, enable_post_processing)             \
    X(bool, enable_auto_exposure, 0, 0, 1, "ENABLE_AUTO_EXPOSURE", IF_ON, enable_post_processing)  \
    X(bool, enable_bloom, 0, 0, 1, "ENABLE_BLOOM", IF_ON, enable_post_processing)                  \
    X(bool, enable_bloom_debug, 0, 0, 1, "ENABLE_BLOOM_DEBUG", IF_ON, enable_bloom)                \
    X(bool, enable_volumetric_lighting, 0, 0, 1, "VOLUMETRIC_LIGHT", IF_ON, enable_bloom)

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): there is one, in the table's order
typedef struct luanti_options {
#define DECLARE(type, name, ...) type name;
    LUANTI_OPTIONS(DECLARE)
#undef DECLARE
} luanti_options;

// A range of 0 is left to the view or to the version. Refuses a setting that could change nothing.
bool read_luanti_options(const uniform_choices *given, luanti_options *options, failure *why);

void write_option_macros(const luanti_options *options, FILE *out);

// Before there were any, the nodes' shaders mapped their own tones.
bool is_of_post_passes(const char *name);

// NULL unless the setting is one that acts through a macro.
const char *macro_of_option(const char *name);

#endif
