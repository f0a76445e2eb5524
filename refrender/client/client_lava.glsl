// How far lava's crust has risen, as in scene/lava_displacement.c. `at` is from a corner of any
// mapblock.

float lava_displacement(vec3 at, float coverage) {
    const vec2 RISE_NODES = vec2(0.04, 0.2);
    const float SWELL_SECONDS = 16.0;
    const mat3 CRESTS_A_NODE = mat3(5, 3, 2, -3, 7, 6, 7, 5, -6) / 16.0;
    vec3 turns = at * CRESTS_A_NODE + shot.clock / SWELL_SECONDS;
    vec3 waves = smoothstep(0.0, 1.0, abs(2.0 * fract(turns) - 1.0));
    return mix(RISE_NODES.x, RISE_NODES.y, dot(waves, vec3(1.0 / 3.0))) * coverage;
}
