// The End portal: a night sky that lies deep behind the face. The art says only where the face is,
// and gives the darkness its colour.
#include "field.glsl"

// Each is times the emission strength.
const float ART_GLOW = 0.1;
const float STAR_GLOW = 0.9;
const vec3 NEBULA_GLOW = vec3(0.004, 0.022, 0.026);

const vec3 COOL_STAR = vec3(0.12, 0.9, 0.6);
const vec3 WARM_STAR = vec3(0.5, 0.4, 1.0);
const int DEPTHS = 6;
const float DEPTH_SPACING_NODES = 0.75;
const float DIMMING = 0.62; // from one depth to the next
const float STAR_FREQUENCY = 2.0;
const float STAR_NODES = 1.0 / 16.0;
const float STARRY_SHARE = 0.55; // of the cells
const float NEBULA_FREQUENCY = 0.5;

// A cell holds at most one star, which is square.
vec3 star(vec2 at, uint seed) {
    const float SIZE = STAR_NODES * STAR_FREQUENCY;
    vec2 cell = floor(at * STAR_FREQUENCY);
    vec4 chances = cell_chances(cell, STAR_FREQUENCY, seed);
    vec2 away = abs(at * STAR_FREQUENCY - cell - (0.5 * SIZE + chances.xy * (1.0 - SIZE)));
    bool is_lit = chances.z < STARRY_SHARE && max(away.x, away.y) < 0.5 * SIZE;
    return is_lit ? mix(COOL_STAR, WARM_STAR, chances.w) : vec3(0.0);
}

vec3 night_sky(Fragment f) {
    const float STAR_AREA = STAR_NODES * STAR_FREQUENCY * STAR_NODES * STAR_FREQUENCY;
    const vec3 MEAN_STAR = 0.5 * (COOL_STAR + WARM_STAR) * STARRY_SHARE * STAR_AREA;
    Sheet sheet = nearest_sheet(f.hit.face_normal);
    Hit hit = hit_on_sheet(f, sheet);
    vec2 slant = slant_behind(sheet, f.to_eye);
    float sharp = sharpness(hit, STAR_NODES);
    vec3 sum = vec3(0.0);
    float share = 1.0;
    for (int i = 1; i <= DEPTHS; i++) {
        vec2 heading = vec2(ivec2(i & 1, i >> 1 & 1) * 2 - 1);
        vec2 at =
            hit.uv + slant * (DEPTH_SPACING_NODES * float(i)) + heading * (shot.clock * DRIFT);
        float cloud = noise(at, NEBULA_FREQUENCY, uint(DEPTHS + i)).x;
        sum += (mix(MEAN_STAR, star(at, uint(i)), sharp) * STAR_GLOW + NEBULA_GLOW * pow5(cloud)) *
               share;
        share *= DIMMING;
    }
    return sum;
}

void material(Fragment f, inout Surface surface) {
    vec3 art = tinted(f, sample_layer(f.footprint, f.hit.uv).albedo.rgb);
    make_glow(surface, art * ART_GLOW + night_sky(f), vec3(0.0));
}
