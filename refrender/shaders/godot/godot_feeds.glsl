// Skink's values, for the uniforms that take one as "@name". compiler/godot/feeds.c lists them.
#include "material.glsl"

#include "lighting.glsl"

const float gd_PI = PI;
const float gd_TAU = 2.0 * PI;
const float gd_E = 2.71828182845905;
#define gd_TIME shot.seconds

// A stage sets these before it runs the shader. A shot whose material reads its condition has only
// that one.
int fed_layer;
int fed_placement;
vec4 fed_light;
#define fed_condition shot.conditions[0]

// See render/placements.h.
layout(binding = BINDING_PLACEMENTS) uniform usamplerBuffer placement_records;

vec4 placement_field(int field) {
    return uintBitsToFloat(texelFetch(placement_records, fed_placement + field));
}

bool has_instance_value(int slot) {
    return (int(placement_field(PLACEMENT_TIER_TEXEL).y) >> slot & 1) != 0;
}

vec4 instance_value(int slot) {
    return placement_field(PLACEMENT_TEXELS + slot);
}

vec4 instance_colour(int slot) {
    vec4 encoded = instance_value(slot);
    vec3 curve = pow((encoded.rgb + 0.055) / 1.055, vec3(2.4));
    return vec4(mix(curve, encoded.rgb / 12.92, lessThanEqual(encoded.rgb, vec3(0.04045))),
                encoded.a);
}

// The shader sees the layers as Godot's arrays hold them: so many at a time, its own among them.
int layer_in_array(int index) {
    int first = fed_layer & ~(SKINK_ARRAY_LAYERS - 1);
    return min(first + clamp(index, 0, SKINK_ARRAY_LAYERS - 1), shot.layer_count - 1);
}

// The runtime reads the layers through these three.
int layer_levels() {
    return load_layer(uint(fed_layer)).last_mip + 1;
}

uvec4 layer_mip(const int index, const int level) {
    Mip mip = load_mip(load_layer(uint(index < 0 ? fed_layer : layer_in_array(index))), level);
    return uvec4(mip.first_texel, mip.size, 1);
}

vec4 layer_texel(const uint handle, const int address) {
    uvec4 maps = texelFetch(layer_texels, address);
    uint word = (handle & SKINK_SAMPLER_OF_NORMALS) != 0u     ? maps.NORMAL_MAP
                : (handle & SKINK_SAMPLER_OF_SPECULARS) != 0u ? maps.SPECULAR_MAP
                                                              : maps.ALBEDO;
    vec4 plain = bytes_of(word) * PER_BYTE;
    return (handle & SKINK_SAMPLER_SRGB) != 0u ? vec4(linear_colour(word), plain.a) : plain;
}

// clang-format off
uint flags_of(int layer)              { return load_layer(uint(layer)).flags; }
Averages averages_of(int layer)       { return load_averages(load_layer(uint(layer))); }

bool feed_has_normal(int layer)       { return has_flag(flags_of(layer), LAYER_HAS_NORMAL); }
bool feed_has_specular(int layer)     { return has_flag(flags_of(layer), LAYER_HAS_SPECULAR); }
float feed_depth(int layer)           { return load_layer(uint(layer)).depth; }
bool feed_has_height(int layer)       { return feed_depth(layer) > 0.0; }
float feed_normal_gain(int layer)     { return load_layer(uint(layer)).normal_gain; }
uint feed_class(int layer)            { return (flags_of(layer) & LAYER_CLASS_MASK) >> LAYER_CLASS_SHIFT; }
bool feed_is_leaves(int layer)        { return has_flag(flags_of(layer), LAYER_IS_LEAVES); }
uint feed_gem(int layer)              { return flags_of(layer) >> LAYER_GEM_SHIFT; }
bool feed_coarseness(int layer)       { return !has_flag(flags_of(layer), LAYER_TAKES_DETAIL); }
vec2 feed_art_size(int layer)         { return load_layer(uint(layer)).art_size; }
vec4 feed_mean_colour(int layer)      { return vec4(averages_of(layer).colour, 1.0); }
float feed_coverage(int layer)        { return averages_of(layer).coverage; }
float feed_mean_roughness(int layer)  { return averages_of(layer).roughness; }
float feed_mean_metal(int layer)      { return averages_of(layer).metal; }
float feed_mean_specular(int layer)   { return averages_of(layer).specular; }
float feed_normal_variance(int layer) { return averages_of(layer).normal_variance; }

bool feed_is_far()                    { return placement_field(PLACEMENT_TIER_TEXEL).x > 0.0; }
vec4 feed_face_rect()                 { return placement_field(PLACEMENT_RECT_TEXEL); }
vec4 feed_node_light()                { return fed_light; }

vec3 feed_to_sun()                    { return fed_condition.to_sun * (fed_condition.is_moon != 0 ? -1.0 : 1.0); }
vec3 feed_to_moon()                   { return -feed_to_sun(); }
vec4 feed_sun_light()                 { return vec4(fed_condition.is_moon != 0 ? vec3(0.0) : fed_condition.sun_light, 1.0); }
vec4 feed_sky_top()                   { return vec4(fed_condition.dome_top, 1.0); }
vec4 feed_sky_horizon()               { return vec4(fed_condition.dome_horizon, 1.0); }
vec4 feed_sky_fill()                  { return vec4(fed_condition.fill, 1.0); }
vec4 feed_ground_fill()               { return vec4(fed_condition.fill * GROUND_FILL, 1.0); }

float feed_clock()                    { return shot.seconds; }
float feed_lamp_reach()               { return shot.bake_start; }
bool feed_under_water()               { return shot.immersion.is_under_water != 0; }
// clang-format on
