// From radiance to a display's colour: exposure, the look's curve, sRGB, contrast and saturation.

const float ACES_INPUT_SCALE = 1.8;
const float BRIGHTEST_RADIANCE = 1e9; // keeps the fit's squares finite

// Stephen Hill's fit to the ACES reference rendering and output transforms. Each line is a row.
// clang-format off
const mat3 INTO_ACES = mat3(0.59719, 0.35458, 0.04823,
                            0.07600, 0.90834, 0.01566,
                            0.02840, 0.13383, 0.83777);
const mat3 OUT_OF_ACES = mat3( 1.60475, -0.53108, -0.07367,
                              -0.10208,  1.10813, -0.00605,
                              -0.00327, -0.07276,  1.07602);
// clang-format on

vec3 RRTAndODTFit(vec3 x) {
    return (x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.432951) + 0.238081);
}

// `white` is the input that gives 1.
vec3 ACESFitted(vec3 colour, float white) {
    vec3 curved = RRTAndODTFit(ACES_INPUT_SCALE * (colour * INTO_ACES)) * OUT_OF_ACES;
    return curved / RRTAndODTFit(vec3(ACES_INPUT_SCALE * white));
}

const float SHOULDER_START = 0.75; // of the brightest channel; below it, a colour is left as it is
const float BLEACHING = 0.2;       // for each unit that the shoulder takes off

// All three channels are scaled alike and then mixed with white, so the hue stays and none clips.
vec3 hue_keeping_curve(vec3 colour) {
    const float ROOM = 1.0 - SHOULDER_START;
    float peak = strongest(colour);
    float over = max(peak - SHOULDER_START, 0.0);
    float shown = SHOULDER_START + ROOM * over / (over + ROOM);
    float whiteness = 1.0 - 1.0 / (1.0 + BLEACHING * (peak - shown));
    return over > 0.0 ? mix(colour * (shown / peak), vec3(shown), whiteness) : colour;
}

const float DEEPEST_SHADE_GAIN = 6.0;
const float DEEP_SHADE = 0.002; // of the brightest channel: here half of that gain is left

// An eye sees into a dark wood beside a bright sky, and one exposure does not.
vec3 lifted(vec3 colour, float strength) {
    return colour * (1.0 + strength * DEEPEST_SHADE_GAIN / (1.0 + strongest(colour) / DEEP_SHADE));
}

// IEC 61966-2-1.
vec3 srgb_from_linear(vec3 linear) {
    vec3 curved = 1.055 * exp2(log2(linear) * (1.0 / 2.4)) - 0.055;
    return mix(curved, 12.92 * linear, lessThanEqual(linear, vec3(0.0031308)));
}

vec3 tone_map(vec3 radiance) {
    Settings settings = shot.settings;
    vec3 exposed = clamp(radiance * settings.exposure, 0.0, BRIGHTEST_RADIANCE);
    vec3 curved = is_natural() ? hue_keeping_curve(lifted(exposed, settings.lift))
                               : ACESFitted(exposed, settings.white);
    vec3 compressed = mix(exposed, curved, settings.aces);
    vec3 encoded = srgb_from_linear(clamp(compressed, 0.0, 1.0));
    vec3 saturated = mix(vec3(dot(encoded, vec3(1.0 / 3.0))), encoded, settings.saturation);
    return mix(vec3(0.5), saturated, settings.contrast);
}
