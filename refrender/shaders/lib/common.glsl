// Small things that most shaders need.

const float PI = 3.14159265358979;
const float TINY = 1e-18;                // the least that a divisor is let be
const float JUST_UNDER_ONE = 0.99999994; // settles a tie
const float PER_BYTE = 1.0 / 255.0;
const vec3 LUMA_WEIGHTS = vec3(0.2126, 0.7152, 0.0722);

float saturate(float x) {
    return clamp(x, 0.0, 1.0);
}

vec3 saturate(vec3 v) {
    return clamp(v, 0.0, 1.0);
}

float pow5(float x) {
    return (x * x) * (x * x) * x;
}

float strongest(vec3 colour) {
    return max(colour.r, max(colour.g, colour.b));
}

// Zero stays zero.
vec3 safe_normalize(vec3 v) {
    return v / sqrt(max(dot(v, v), TINY));
}

// The four bytes of a word, lowest first, each from 0 to 255.
vec4 bytes_of(uint word) {
    return vec4(ivec4(uvec4(word, word >> 8, word >> 16, word >> 24) & 0xFFu));
}

// Chris Wellons's lowbias32.
uint scramble(uint x) {
    x = (x ^ (x >> 16)) * 0x7FEB352Du;
    x = (x ^ (x >> 15)) * 0x846CA68Bu;
    return x ^ (x >> 16);
}
