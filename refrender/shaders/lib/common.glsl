// Arithmetic that gives the same bits on every driver.
//
// Vulkan fixes the result of +, -, *, floor, abs, min, max and comparisons, and little else. The
// build refuses anything else, such as /, sqrt, dot or mix, and names the line: use these instead.
// `precise` is not needed, since the build marks every operation as uncontracted.

const float PI = 3.14159265358979;
const float TINY = 1e-18;
const float HUGE = 1e18;
const float PER_BYTE = 1.0 / 255.0;

float saturate(float x) {
    return clamp(x, 0.0, 1.0);
}

// Both start from an estimate in the exponent bits and take three Newton steps. Zero reads as TINY.
float reciprocal(float x) {
    float size = clamp(abs(x), TINY, HUGE);
    float y = uintBitsToFloat(0x7EF311C7u - floatBitsToUint(size));
    y *= 2.0 - size * y;
    y *= 2.0 - size * y;
    y *= 2.0 - size * y;
    return x < 0.0 ? -y : y;
}

float inverse_root(float x) {
    float size = clamp(x, TINY, HUGE);
    float y = uintBitsToFloat(0x5F375A86u - (floatBitsToUint(size) >> 1));
    y *= 1.5 - 0.5 * size * y * y;
    y *= 1.5 - 0.5 * size * y * y;
    y *= 1.5 - 0.5 * size * y * y;
    return y;
}

float root(float x) {
    return max(x, 0.0) * inverse_root(x);
}

float inner(vec2 a, vec2 b) {
    return a.x * b.x + a.y * b.y;
}

float inner(vec3 a, vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

vec3 perpendicular(vec3 a, vec3 b) {
    return a.yzx * b.zxy - a.zxy * b.yzx;
}

vec3 unit(vec3 v) {
    return v * inverse_root(inner(v, v));
}

// Exactly `from` where `share` is 0 or the ends agree, which lets a strength of 0 change nothing.
float blend(float from, float to, float share) {
    return from + (to - from) * share;
}

vec3 blend(vec3 from, vec3 to, float share) {
    return from + (to - from) * share;
}

vec4 blend(vec4 from, vec4 to, float share) {
    return from + (to - from) * share;
}

float smooth_ramp(float start, float end, float x) {
    float t = saturate((x - start) * reciprocal(end - start));
    return t * t * (3.0 - 2.0 * t);
}

// Good to 1e-6, by the series for atanh on the mantissa.
float binary_log(float x) {
    uint bits = floatBitsToUint(max(x, TINY));
    float mantissa = uintBitsToFloat((bits & 0x007FFFFFu) | 0x3F800000u);
    float z = (mantissa - 1.0) * reciprocal(mantissa + 1.0);
    float z2 = z * z;
    float series =
        1.0 + z2 * (1.0 / 3.0 +
                    z2 * (1.0 / 5.0 + z2 * (1.0 / 7.0 + z2 * (1.0 / 9.0 + z2 * (1.0 / 11.0)))));
    return float(int(bits >> 23) - 127) + 2.8853900818 * z * series;
}

// Good to 3e-6, by the series for exp on the fraction.
float binary_exp(float x) {
    float bounded = clamp(x, -60.0, 60.0);
    float whole = floor(bounded + 0.5);
    float t = (bounded - whole) * 0.69314718056;
    float series =
        1.0 + t * (1.0 + t * (1.0 / 2.0 + t * (1.0 / 6.0 + t * (1.0 / 24.0 + t * (1.0 / 120.0)))));
    return series * intBitsToFloat((int(whole) + 127) << 23);
}

float power(float base, float exponent) {
    return binary_exp(exponent * binary_log(base));
}

// The four bytes of a word, lowest first, each from 0 to 255.
vec4 bytes_of(uint word) {
    return vec4(ivec4(uvec4(word, word >> 8, word >> 16, word >> 24) & 0xFFu));
}
