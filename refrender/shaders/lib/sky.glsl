// What the natural look shows in the sky: stars, the moon, the sun, and a sheet of clouds.

const float SUN_DISC_RADIANS = 0.022; // both are drawn larger than life, as Luanti's are
const float MOON_DISC_RADIANS = 0.032;
const float HALO_RADIANS = 0.09;
const float HALO_SHARE = 0.04; // of the disc's radiance
const vec3 MOON_RADIANCE = vec3(0.20, 0.21, 0.22);

const float STAR_CELLS = 48.0; // across half a face of the cube of directions
const float STAR_RADIANS = 0.0011;
const float BRIGHTEST_STAR = 0.3;

const int CLOUD_OCTAVES = 5;
const float CLOUD_CELLS = 2.2;         // of the first octave, from overhead down to 45 degrees
const float CLOUD_SHEET_CURVE = 0.15;  // the sheet bends down to the horizon
const float CLOUD_PERIOD_CELLS = 16.0; // it drifts this far in a period of the clock
const vec2 CLOUD_EDGE = vec2(0.52, 0.66);

// Value noise and its slope. It repeats along x after `period` cells.
vec3 cloud_noise(vec2 at, uint period, uint seed) {
    vec2 cell = floor(at);
    vec2 part = at - cell;
    uvec2 low = uvec2(ivec2(cell));
    uvec2 columns = uvec2(low.x, low.x + 1u) & (period - 1u);
    uvec2 rows = (uvec2(low.y, low.y + 1u) << 12) + seed;
    vec4 corners = vec4(uvec4(scramble(columns.x + rows.x), scramble(columns.y + rows.x),
                              scramble(columns.x + rows.y), scramble(columns.y + rows.y)) >>
                        24) *
                   PER_BYTE;
    vec2 eased = part * part * (3.0 - 2.0 * part);
    vec2 along = mix(corners.xz, corners.yw, eased.x);
    vec2 rise = vec2(mix(corners.y - corners.x, corners.w - corners.z, eased.y), along.y - along.x);
    return vec3(mix(along.x, along.y, eased.y), rise * (6.0 * part * (1.0 - part)));
}

// Their colour, and how much of the sky they hide. A slope that falls towards the sun is lit.
vec4 clouds_in(vec3 direction, bool is_wanted, Condition condition) {
    vec2 at = direction.xz * (CLOUD_CELLS / (max(direction.y, 0.0) + CLOUD_SHEET_CURVE));
    at.x += shot.clock * (CLOUD_PERIOD_CELLS / CLOCK_PERIOD_SECONDS);
    vec3 sum = vec3(0.0);
    float weight = 0.52;
    for (int octave = 0; octave < CLOUD_OCTAVES && is_wanted; octave++) {
        sum += cloud_noise(at, uint(CLOUD_PERIOD_CELLS) << octave, uint(octave + 1) << 24) * weight;
        at = 2.0 * at + 0.37;
        weight *= 0.5;
    }
    float cover =
        smoothstep(CLOUD_EDGE.x, CLOUD_EDGE.y, sum.x) * smoothstep(0.02, 0.2, direction.y);
    float depth = smoothstep(CLOUD_EDGE.x, 0.9, sum.x);
    float lit = saturate(0.95 - 0.9 * depth - 0.5 * dot(sum.yz, condition.to_sun.xz));
    return vec4(mix(condition.shaded_cloud, condition.lit_cloud, lit), cover);
}

// A cell of a cube's face holds one. A star is spread over at least a pixel, and dimmed to match.
float stars_in(vec3 direction, float pixel_radians) {
    vec3 size = abs(direction);
    vec3 on_cube = direction * (STAR_CELLS / max(size.x, max(size.y, size.z)));
    vec3 cell = floor(on_cube + 0.5);
    uvec3 number = uvec3(ivec3(cell)) & 0xFFu;
    vec4 chances = bytes_of(scramble(number.x | number.y << 8 | number.z << 16)) * PER_BYTE;
    vec3 off = direction - normalize(cell + (chances.xyz - 0.5) * 0.5);
    float radius = max(STAR_RADIANS, pixel_radians);
    float spot =
        saturate(1.0 - dot(off, off) / (radius * radius)) * pow(STAR_RADIANS / radius, 2.0);
    return BRIGHTEST_STAR * spot * pow(chances.w, 8.0) * smoothstep(0.0, 0.25, direction.y);
}

float disc_share(float radians_off, float radius, float pixel_radians) {
    return saturate(0.5 + (radius - radians_off) / max(pixel_radians, TINY));
}

vec3 halo_of(vec3 disc, float radians_off) {
    float near = 1.0 / (1.0 + pow(radians_off / HALO_RADIANS, 2.0));
    return disc * (HALO_SHARE * near * near);
}

// The moon stands opposite the sun, and so is always full.
vec3 sun_moon_and_stars(vec3 direction, Condition condition) {
    float pixel_radians = length(shot.camera.direction_per_x);
    vec3 to_sun = to_true_sun(condition);
    float off_sun = distance(direction, to_sun);
    float off_moon = distance(direction, -to_sun);
    float on_moon = disc_share(off_moon, MOON_DISC_RADIANS, pixel_radians);
    vec2 face = (direction + to_sun).zy + (direction + to_sun).xx;
    float seas = cloud_noise(face * (2.0 / MOON_DISC_RADIANS), 64u, 0u).x;
    vec3 moon = MOON_RADIANCE * (on_moon * (1.0 - 0.5 * seas)) + halo_of(MOON_RADIANCE, off_moon);
    vec3 sun = condition.sun_disc * disc_share(off_sun, SUN_DISC_RADIANS, pixel_radians) +
               halo_of(condition.sun_disc, off_sun);
    float stars = stars_in(direction, pixel_radians) * condition.stars * (1.0 - on_moon);
    return (sun + moon * saturate(-8.0 * to_sun.y) + stars) * smoothstep(-0.03, 0.0, direction.y);
}

// A mirror shows no sun or moon, since its highlight is their image. It shows the land below the
// horizon, where the camera sees only haze. Lanes that do not want the result skip most of it.
vec3 sky_seen(vec3 direction, bool is_mirrored, bool is_wanted, Condition condition) {
    vec3 seen = clear_sky(direction, dome_share(direction.y), condition);
    if (has_scenery(condition)) {
        if (!is_mirrored) {
            seen += sun_moon_and_stars(direction, condition);
        }
        vec4 clouds = clouds_in(direction, is_wanted && direction.y > 0.0, condition);
        seen = is_mirrored && direction.y < 0.0 ? condition.ground * DISTANT_GROUND_ALBEDO
                                                : mix(seen, clouds.rgb, clouds.a);
    }
    return seen;
}

vec3 sky_seen(vec3 direction, bool is_mirrored, Condition condition) {
    return sky_seen(direction, is_mirrored, true, condition);
}
