// Floats packed into words, and back.

uint skink_pack_bytes(const vec4 v) {
    ivec4 bytes = ivec4(round(v)) & 0xFF;
    return uint(bytes.x | bytes.y << 8 | bytes.z << 16 | bytes.w << 24);
}

uint skink_pack_halves(const vec2 v) {
    ivec2 halves = ivec2(round(v)) & 0xFFFF;
    return uint(halves.x | halves.y << 16);
}

uint skink_packUnorm4x8(const vec4 v) {
    return skink_pack_bytes(clamp(v, 0.0, 1.0) * 255.0);
}

uint skink_packSnorm4x8(const vec4 v) {
    return skink_pack_bytes(clamp(v, -1.0, 1.0) * 127.0);
}

uint skink_packUnorm2x16(const vec2 v) {
    return skink_pack_halves(clamp(v, 0.0, 1.0) * 65535.0);
}

uint skink_packSnorm2x16(const vec2 v) {
    return skink_pack_halves(clamp(v, -1.0, 1.0) * 32767.0);
}

vec4 skink_unpackUnorm4x8(const uint word) {
    return vec4(uvec4(word) << uvec4(24, 16, 8, 0) >> 24) / 255.0;
}

vec4 skink_unpackSnorm4x8(const uint word) {
    return max(vec4(ivec4(word) << ivec4(24, 16, 8, 0) >> 24) / 127.0, -1.0);
}

vec2 skink_unpackUnorm2x16(const uint word) {
    return vec2(uvec2(word) << uvec2(16, 0) >> 16) / 65535.0;
}

vec2 skink_unpackSnorm2x16(const uint word) {
    return max(vec2(ivec2(word) << ivec2(16, 0) >> 16) / 32767.0, -1.0);
}

const uint SKINK_HALF_INFINITY = 0x7C00u;
const uint SKINK_HALF_REBIAS = 0x38000000u; // the difference of the two exponents' biases
const float SKINK_LEAST_HALF = 1.0 / 16777216.0;

// It rounds to even, and keeps a half's own denormals.
uint skink_to_half(const float x) {
    uint size = floatBitsToUint(abs(x));
    uint normal = size - SKINK_HALF_REBIAS + 0xFFFu + (size >> 13 & 1u) >> 13;
    uint bits = abs(x) < 1024.0 * SKINK_LEAST_HALF ? uint(round(abs(x) / SKINK_LEAST_HALF))
                                                   : min(normal, SKINK_HALF_INFINITY);
    return isnan(x) ? 0x7E00u : bits | floatBitsToUint(x) >> 16 & 0x8000u;
}

float skink_from_half(const uint bits) {
    uint size = bits & 0x7FFFu;
    uint wide = size < 0x400u                ? floatBitsToUint(float(size) * SKINK_LEAST_HALF)
                : size < SKINK_HALF_INFINITY ? (size << 13) + SKINK_HALF_REBIAS
                                             : size << 13 | SKINK_INFINITY;
    return uintBitsToFloat(wide | bits << 16 & SKINK_SIGN);
}

uint skink_packHalf2x16(const vec2 v) {
    return skink_to_half(v.x) | skink_to_half(v.y) << 16;
}

vec2 skink_unpackHalf2x16(const uint word) {
    return vec2(skink_from_half(word), skink_from_half(word >> 16));
}

// A frame's pixel. It is opaque, unless it or what it was made from is NaN or infinite.
uint skink_frame_word(const vec3 colour, const vec3 source) {
    ivec3 bytes = ivec3(clamp(colour, 0.0, 1.0) * 255.0 + 0.5);
    bool is_finite = !any(isnan(0.0 * colour + 0.0 * source));
    return uint(bytes.r | bytes.g << 8 | bytes.b << 16) | (is_finite ? 0xFF000000u : 0u);
}
