// In place of reflection.glsl: a smooth surface mirrors only the sky.

vec4 mirrored_scene(Fragment f, Surface surface, vec3 direction, bool is_wanted,
                    Condition condition) {
    return vec4(0.0);
}
