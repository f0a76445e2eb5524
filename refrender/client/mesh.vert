// For every material: it places, waves and animates a client's meshes.
#include "client_features.glsl"

#include "client_lava.glsl"
#include "client_wave.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 tangent;
layout(location = 3) in vec2 uv;
layout(location = 4) in vec2 uv2;
layout(location = 5) in vec4 color;
layout(location = 6) in vec4 custom0;
layout(location = 7) in vec3 custom1; // read only on near lava

uniform vec3 piece_offset;  // from the shot's origin to the piece's
uniform float waving_range; // nodes from the eye at which waves have died down; 0 for no end

out VARYINGS next;
invariant gl_Position; // so that an overlay lies exactly on its base

vec3 waved(vec3 at) {
    const float FADE_SHARE = 0.25; // of the range
    const vec3 MIRROR = vec3(1.0, 1.0, -1.0);
    float left = waving_range > 0.0 ? 1.0 - distance(at, shot.camera.eye) / waving_range : 1.0;
    float share = shot.settings.waving * saturate(left / FADE_SHARE);
    return at + wave_offset(style.STYLE_WAVE, (shot.origin + at) * MIRROR, uv.y) * MIRROR * share;
}

int animated(int place) {
    uvec2 frames = max(record_texel(place, LAYER_FRAMES_TEXEL).xy, 1u); // count and milliseconds
    return place + int(uint(shot.seconds * 1000.0) / frames.y % frames.x);
}

// Depth is reversed, from 1 at the near plane to 0 at infinity.
vec4 projected(vec3 at) {
    Camera camera = shot.camera;
    vec3 offset = at - camera.eye;
    vec2 pixels = vec2(dot(offset, camera.direction_per_x), -dot(offset, camera.direction_per_y)) /
                  dot(camera.direction_per_x, camera.direction_per_x);
    return vec4(2.0 * pixels / vec2(camera.width, camera.height), NEAR_NODES,
                dot(offset, camera.forward));
}

void main() {
    int place = int(draw_has(DRAW_PORTAL) ? style.STYLE_PORTAL_PLACE : uint(uv2.x));
    vec3 at = position + piece_offset;
    if (draw_has(DRAW_FLOWING)) {
        at += custom1 * lava_displacement(at + shot.block_offset, color.a);
    }
    next.position = waved(at);
    next.normal = normal;
    next.tangent = tangent;
    next.uv = uv;
    next.tint = vec4(linear_from_srgb(color.rgb), color.a);
    next.light = custom0;
    next.place = animated(place);
    next.mark = draw_has(DRAW_PORTAL) ? uint(uv2.x) : uint(draw_has(DRAW_FLOWING));

    bool is_gem = record_texel(place, 0).w >> LAYER_GEM_SHIFT != 0u;
    gl_Position =
        draw_has(is_gem ? DRAW_NO_GEMS : DRAW_ONLY_GEMS) ? vec4(0.0) : projected(next.position);
}
