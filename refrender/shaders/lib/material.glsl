// All that a material can use, and the functions that it may define. Each of those is a default_*()
// here: define it without that prefix, and the passes call yours.
#include "inputs.glsl"

#include "dome.glsl"
#include "hit.glsl"
#include "pixel.glsl"
#include "texture.glsl"

#include "detail.glsl"
#include "parallax.glsl"

#include "surface.glsl"

#include "labpbr.glsl"

#include "brdf.glsl"
#include "far.glsl"
#include "rain.glsl"

#include "fragment.glsl"

#include "node_surface.glsl"

// As mesh-attributes.txt has them. Colours and light run from 0 to 1.
struct Vertex {
    vec3 position; // see world_position()
    vec3 normal;
    vec4 tangent;
    vec2 uv;
    vec2 uv2;     // its layer, or a Nether portal's contacts; and its block ID
    vec4 color;   // the tint, in sRGB
    vec4 custom0; // block light, sky light, occlusion, freshness
    vec3 custom1; // the direction in which near lava's crust rises
    vec4 custom2; // corner occlusion, block level, sky level, whether those are exact
    int index;    // among the scene's vertices
    int layer;
};

// What a material knows of the sun's way through its own relief.
struct SunInRelief {
    float passed;
    float traced_share; // which micro shadows leave alone, lest a joint darken twice
};

void default_vertex(inout Vertex v) {
}

void default_material(Fragment f, inout Surface surface) {
    apply_layer(f, surface);
}

// The radiance towards the eye under a light of 1.
vec3 default_light(Surface surface, Response response, vec3 to_light) {
    return reflected(surface, response, to_light);
}

SunInRelief default_relief_shadow(Fragment f, Surface surface, Condition condition) {
    if (!surface.shadows_itself) {
        return SunInRelief(1.0, 0.0);
    }
    float share = self_shadow_share(surface.relief, f.hit.face_normal, condition);
    return SunInRelief(
        self_shadow(surface.relief, f.triangle, f.hit.face_normal, condition.to_sun, share), share);
}

// What the layers behind a blended fragment have left at its pixel, without the haze that lies in
// front of the fragment too.
vec3 radiance_behind(Fragment f, int condition) {
    vec3 seen = f.pixel.is_helper ? vec3(0.0) : load_radiance(f.pixel, condition).rgb;
    float haze = haze_share(f.range);
    if (shot_has(FEATURE_EXTRAS) && haze > 0.0) {
        seen -= haze_colour(f.to_eye, shot.conditions[condition]) * haze;
        seen = max(seen / (1.0 - haze), 0.0);
    }
    return seen;
}

// What the transmittance lets through.
vec3 default_behind(Fragment f, int condition) {
    return radiance_behind(f, condition);
}

// The compiler writes it, from the material's varyings.
void carry_varyings();

#ifndef flat
#define flat
#endif
#define smooth
#define centroid
#define sample
