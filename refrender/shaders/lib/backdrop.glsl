// The shaded solid scene around a pixel. It is complete before any blended layer is shaded, and no
// shader writes it. See render/backdrop.h.

layout(binding = BINDING_BACKDROP) uniform usamplerBuffer backdrop_radiance;

const float BACKDROP_EDGE_FADE = 0.05; // of the frame's height

// Radiance, and the range of what gave it.
vec4 backdrop_at(ivec2 pixel, int condition) {
    int row = condition * pass.backdrop_rows + pixel.y % pass.backdrop_rows;
    return uintBitsToFloat(texelFetch(backdrop_radiance, row * shot.camera.width + pixel.x));
}

// How many pixels from its own a fragment appears after a move.
vec2 move_on_screen(Fragment f, vec3 move) {
    Camera camera = shot.camera;
    float deeper = dot(move, camera.forward);
    float depth = max(f.hit.depth + deeper, NEAR_NODES);
    vec3 aside = move - f.ray.direction * deeper;
    vec3 per_x = camera.origin_per_x + depth * camera.direction_per_x;
    vec3 per_y = camera.origin_per_y + depth * camera.direction_per_y;
    return vec2(dot(aside, per_x), dot(aside, per_y)) / dot(per_x, per_x);
}

// The pixel at `offset` from the fragment's, as far as the backdrop reaches. The offset fades at
// the frame's edges, and is dropped where it finds something in front of the fragment.
ivec2 backdrop_pixel(Fragment f, vec2 offset) {
    ivec2 last = ivec2(shot.camera.width, shot.camera.height) - 1;
    ivec2 margins = min(f.pixel.at, last - f.pixel.at);
    float fade = smoothstep(0.0, BACKDROP_EDGE_FADE * float(shot.camera.height),
                            float(min(margins.x, margins.y)));
    float reach = float(shot.camera.height >> BACKDROP_REACH_SHIFT);
    ivec2 steps = ivec2(floor(clamp(offset * fade, -reach, reach) + 0.5));
    ivec2 pixel = clamp(f.pixel.at + steps, ivec2(0), last);
    return backdrop_at(pixel, 0).w < f.range ? f.pixel.at : pixel;
}
