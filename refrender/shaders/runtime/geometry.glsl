// GLSL's functions of vectors and matrices. Every sum runs from the first component to the last.

float skink_dot(const vec2 a, const vec2 b) {
    return a.x * b.x + a.y * b.y;
}

float skink_dot(const vec3 a, const vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

float skink_dot(const vec4 a, const vec4 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

vec3 skink_cross(const vec3 a, const vec3 b) {
    return a.yzx * b.zxy - a.zxy * b.yzx;
}

float skink_length(const float x) {
    return abs(x);
}

// clang-format off
#define SKINK_LENGTH(type) float skink_length(const type v) { return sqrt(dot(v, v)); }
SKINK_LENGTH(vec2) SKINK_LENGTH(vec3) SKINK_LENGTH(vec4)

#define SKINK_GEOMETRY(type)                                                                       \
    float skink_distance(const type a, const type b) { return length(a - b); }                     \
    type skink_normalize(const type v) { return v / length(v); }                                   \
    type skink_faceforward(const type n, const type i, const type reference) {                     \
        return dot(reference, i) < 0.0 ? n : -n;                                                   \
    }                                                                                              \
    type skink_reflect(const type i, const type n) { return i - 2.0 * dot(n, i) * n; }             \
    type skink_refract(const type i, const type n, const float eta) {                              \
        float k = 1.0 - eta * eta * (1.0 - dot(n, i) * dot(n, i));                                 \
        return k < 0.0 ? type(0.0) : eta * i - (eta * dot(n, i) + sqrt(k)) * n;                    \
    }
SKINK_GEOMETRY(float) SKINK_GEOMETRY(vec2) SKINK_GEOMETRY(vec3) SKINK_GEOMETRY(vec4)

float skink_determinant(const mat2 m) {
    return m[0].x * m[1].y - m[0].y * m[1].x;
}
// clang-format on

float skink_determinant(const mat3 m) {
    return dot(m[0], cross(m[1], m[2]));
}

// The vector whose dot product with a fourth is the determinant of that one, a, b and c.
vec4 skink_cross4(const vec4 a, const vec4 b, const vec4 c) {
    return vec4(determinant(mat3(a.yzw, b.yzw, c.yzw)), -determinant(mat3(a.xzw, b.xzw, c.xzw)),
                determinant(mat3(a.xyw, b.xyw, c.xyw)), -determinant(mat3(a.xyz, b.xyz, c.xyz)));
}

float skink_determinant(const mat4 m) {
    return dot(m[0], skink_cross4(m[1], m[2], m[3]));
}

// Each is the adjugate over the determinant.
mat2 skink_inverse(const mat2 m) {
    return mat2(m[1].y, -m[0].y, -m[1].x, m[0].x) / determinant(m);
}

mat3 skink_inverse(const mat3 m) {
    return transpose(mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]))) /
           determinant(m);
}

mat4 skink_inverse(const mat4 m) {
    return transpose(mat4(skink_cross4(m[1], m[2], m[3]), -skink_cross4(m[0], m[2], m[3]),
                          skink_cross4(m[0], m[1], m[3]), -skink_cross4(m[0], m[1], m[2]))) /
           determinant(m);
}
