// In place of gathered.glsl: all light from around comes from the vertices.

vec4 gathered_light(int condition) {
    return vec4(0.0);
}
