// Everything that `--set` and `--tier` can change, a row each. docs/shading.md says what each does.
// The program and the shaders both include this file, and have them under these names.
#ifndef SHADERS_SETTINGS_H
#define SHADERS_SETTINGS_H

#define MAX_LAMPS 256
#define MAX_SHADOWED_LAMPS 48
#define USUAL_SKY_FILL 0.4
#define MAX_TRACED_SAMPLES 65536

// X(name, default in the goanna look, least, most, whether a scene is built anew for it)
#define ALL_SETTINGS(X)                                                                            \
    X(natural, 0, 0, 1, true)                                                                      \
    X(trace, 0, 0, MAX_TRACED_SAMPLES, false)                                                      \
    X(bounces, 32, 0, 100, false)                                                                  \
    X(trace_seed, 0, 0, 65535, false)                                                              \
    X(normal, 1, 0, 8, false)                                                                      \
    X(ao, 1, 0, 8, false)                                                                          \
    X(roughness, 1, 0, 8, false)                                                                   \
    X(specular, 1, 0, 8, false)                                                                    \
    X(emission, 4, 0, 64, false)                                                                   \
    X(sss, 1, 0, 8, false)                                                                         \
    X(labpbr_full, 0, 0, 1, false)                                                                 \
    X(detail, 1, 0, 1, false)                                                                      \
    X(parallax, 1, 0, 8, false)                                                                    \
    X(parallax_range, 40, 0, 4096, false)                                                          \
    X(parallax_shadow, 1, 0, 1, false)                                                             \
    X(parallax_short, 0, 0, 1, false)                                                              \
    X(parallax_short_range, 8, 0, 4096, false)                                                     \
    X(entity_parallax, 1, 0, 8, false)                                                             \
    X(entity_refine, 1, 0, 1, false)                                                               \
    X(hair, 0, 0, 1, false)                                                                        \
    X(hair_shader, 1, 0, 1, false)                                                                 \
    X(micro_shadow, 1, 0, 1, false)                                                                \
    X(reflection, 1, 0, 1, false)                                                                  \
    X(mirror_range, 256, 0, 4096, false)                                                           \
    X(gather_range, 256, 0, 4096, false)                                                           \
    X(absorption, 1, 0, 1, false)                                                                  \
    X(gem, 1, 0, 1, true)                                                                          \
    X(gem_facets, 1, 0, 4, false)                                                                  \
    X(gem_bevels, 1, 0, 2, false)                                                                  \
    X(gem_fire, 1, 0, 8, false)                                                                    \
    X(gem_interior, 1, 0, 1, false)                                                                \
    X(gem_ore_transmission, 1, 0, 1, false)                                                        \
    X(gem_ore_depth, 2.5, 0, 8, false)                                                             \
    X(gem_transparency, 1, 0, 1, true)                                                             \
    X(gem_refraction, 1, 0, 4, false)                                                              \
    X(portal_veils, 1, 0, 1, false)                                                                \
    X(wetness, 0, 0, 1, false)                                                                     \
    X(block_light, 1, 0, 1, false)                                                                 \
    X(sky_light, 1, 0, 1, false)                                                                   \
    X(sun_gate, 1, 0, 1, false)                                                                    \
    X(vertex_ao, 1, 0, 1, false)                                                                   \
    X(vertex_ao_light, 0.3, 0, 1, false)                                                           \
    X(shadow, 0.85, 0, 1, false)                                                                   \
    X(lod_flatten_near, 384, 0, 65536, false)                                                      \
    X(lod_flatten_far, 1024, 0, 65536, false)                                                      \
    X(stale_strength, 0, 0, 1, false)                                                              \
    X(haze, 0, 0, 65536, false)                                                                    \
    X(debug_tiers, 0, 0, 1, false)                                                                 \
    X(debug_nodelight, 0, 0, 1, false)                                                             \
    X(auto_bump, 0.95, 0, 8, true)                                                                 \
    X(pack_gain, 1, 0, 1, true)                                                                    \
    X(waving, 0, 0, 1, true)                                                                       \
    X(wall_plates, 1, 0, 1, true)                                                                  \
    X(occlusion_rays, 24, 24, 216, true)                                                           \
    X(texture_size, 256, 0, 4096, true)                                                            \
    X(lod_distance, 20, 1, 256, false)                                                             \
    X(sun, 1, 0, 64, false)                                                                        \
    X(ambient, 1, 0, 64, false)                                                                    \
    X(sky_fill, USUAL_SKY_FILL, 0, 8, false)                                                       \
    X(lamp, 1, 0, 64, false)                                                                       \
    X(lamps, 64, 0, MAX_LAMPS, false)                                                              \
    X(shadowed_lamps, 8, 0, MAX_SHADOWED_LAMPS, false)                                             \
    X(exposure, 0.50025, 0, 64, false)                                                             \
    X(sheen_in_art, 0, 0, 1, false)                                                                \
    X(lift, 0, 0, 4, false)                                                                        \
    X(aces, 1, 0, 1, false)                                                                        \
    X(white, 4, 0.1, 64, false)                                                                    \
    X(contrast, 1.05, 0, 8, false)                                                                 \
    X(saturation, 1.232, 0, 8, false)

// X(name, default) for those that the natural look changes. Its lamps hardly show in the sun.
#define NATURAL_SETTINGS(X)                                                                        \
    X(natural, 1)                                                                                  \
    X(shadow, 1) X(vertex_ao_light, 0) X(lamp, 0.35) X(exposure, 1) X(contrast, 1) X(saturation, 1)

#endif
