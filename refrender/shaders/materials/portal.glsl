// The Nether portal: the game's art with veils drifting behind it, and a rim that glows only where
// the sheet meets its frame.
#include "body.glsl"
#include "field.glsl"

// Each is times the art and the emission strength.
const float BODY_GLOW = 0.12;
const float VEIL_GLOW = 0.5;
const float RIM_GLOW = 1.0;

const vec3 WHITE_HEAT = vec3(0.5, 0.2, 0.5); // added to the art, where it is brightest
const float RIM_NODES = 0.375;
const float FULL_DYE_ALPHA = 0.5; // from which all that shows through takes the art's hue
const int VEILS = 3;
const float VEIL_SPACING_NODES = 0.5;
const float VEIL_FREQUENCY = 1.0;
const float VEIL_WIDTH = 0.11; // of the noise's range
const float SWIRL_NODES = 1.6;
const float DISTANT_VEILS = 0.25; // their mean, roughly

// Bright along the middle contour of a noise that another noise stirs.
float veil(vec2 at, int number) {
    float rise = shot.clock * DRIFT * float(2 + number);
    vec2 swirl = noise(at + vec2(rise, 0.0), 0.5 * VEIL_FREQUENCY, uint(number)).xy * SWIRL_NODES;
    float level = noise(at + swirl + vec2(0.0, rise), VEIL_FREQUENCY, uint(number + VEILS)).x;
    float bright = saturate(1.0 - abs(level - 0.5) / VEIL_WIDTH);
    return bright * bright;
}

float veils(Fragment f) {
    Sheet sheet = nearest_sheet(f.hit.face_normal);
    Hit hit = hit_on_sheet(f, sheet);
    vec2 slant = slant_behind(sheet, f.to_eye);
    float sum = 0.0;
    float share = 1.0;
    for (int i = 0; i < VEILS; i++) {
        sum +=
            share * veil(on_art_grid(f.layer, hit.uv + slant * (VEIL_SPACING_NODES * float(i))), i);
        share *= 0.5;
    }
    return mix(DISTANT_VEILS, saturate(sum), sharpness(hit, VEIL_WIDTH));
}

// A pixel on a seam may lie a little outside its triangle, but the middle never leaves the node.
vec3 triangle_middle(Fragment f) {
    vec4 second = triangle_field(f.pixel.triangle, 4);
    vec4 third = triangle_field(f.pixel.triangle, 5);
    vec3 normal = f.triangle.plane.xyz;
    vec3 to_second = cross(third.xyz, normal);
    vec3 to_third = cross(normal, second.xyz);
    return f.hit.position + (to_second * (1.0 / 3.0 - evaluate(second, f.hit.position)) +
                             to_third * (1.0 / 3.0 - evaluate(third, f.hit.position))) /
                                dot(second.xyz, to_second);
}

// 1 at an edge that meets the frame. The contacts are SKINK_CONTACT_*, lowest first.
float rim(Fragment f) {
    vec3 facing = nearest_sheet(f.hit.face_normal).normal;
    vec3 from_centre = f.hit.position - floor(triangle_middle(f) + 0.5);
    vec2 at = vec2(facing.x != 0.0 ? from_centre.z : from_centre.x,
                   facing.y != 0.0 ? from_centre.z : from_centre.y);
    vec4 gaps = 0.5 + vec4(-at.x, at.x, -at.y, at.y);
    uint contacts = triangle_mark(f);
    float nearest = RIM_NODES;
    for (int i = 0; i < 4; i++) {
        nearest = has_flag(contacts, 1u << i) ? min(nearest, gaps[i]) : nearest;
    }
    float closeness = saturate(1.0 - nearest / RIM_NODES);
    return closeness * closeness;
}

void material(Fragment f, inout Surface surface) {
    vec4 art = sample_layer(f.footprint, f.hit.uv).albedo;
    vec3 colour = tinted(f, art.rgb);
    float edge = rim(f);
    float bright = veils(f) * (1.0 - edge) * shot.settings.portal_veils;
    vec3 glow = colour * BODY_GLOW + (colour + WHITE_HEAT * bright) * (VEIL_GLOW * bright) +
                (colour + WHITE_HEAT * edge) * (RIM_GLOW * edge);
    float alpha = art.a * f.attributes.tint.a;
    vec3 dye = mix(vec3(1.0), hue_of(colour), saturate(alpha / FULL_DYE_ALPHA));
    make_glow(surface, glow * alpha, dye * (1.0 - alpha));
}
