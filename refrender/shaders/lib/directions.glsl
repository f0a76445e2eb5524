// Ways to pick a direction from a pair of uniform samples, each with its density per solid angle.

// Duff and others, "Building an Orthonormal Basis, Revisited" (2017).
mat3 basis_about(vec3 axis) {
    float side = axis.z < 0.0 ? -1.0 : 1.0;
    float scale = -1.0 / (side + axis.z);
    float skew = axis.x * axis.y * scale;
    return mat3(1.0 + side * axis.x * axis.x * scale, side * skew, -side * axis.x, skew,
                side + axis.y * axis.y * scale, -axis.y, axis);
}

// Taylor's series on half the angle, doubled: several times quicker than sin() and cos().
vec2 on_circle(float turns) {
    float x = PI * (turns - 0.5);
    float y = x * x;
    float sine =
        x * (1.0 + y * (-1.0 / 6.0 +
                        y * (1.0 / 120.0 +
                             y * (-1.0 / 5040.0 + y * (1.0 / 362880.0 - y * (1.0 / 39916800.0))))));
    float cosine =
        1.0 + y * (-0.5 + y * (1.0 / 24.0 +
                               y * (-1.0 / 720.0 + y * (1.0 / 40320.0 - y * (1.0 / 3628800.0)))));
    return vec2(1.0 - 2.0 * sine * sine, 2.0 * sine * cosine);
}

// Evenly over the part of the unit sphere that lies within that depth of its top.
vec3 on_cap(float depth, vec2 u) {
    float drop = u.x * depth;
    return vec3(on_circle(u.y) * sqrt(drop * (2.0 - drop)), 1.0 - drop);
}

vec3 sun_direction(vec3 to_centre, vec2 u) {
    const float SUN_CAP_DEPTH = 1.0696e-5; // it is 0.53 degrees wide
    return basis_about(to_centre) * on_cap(SUN_CAP_DEPTH, u);
}

vec3 cosine_direction(vec3 axis, vec2 u) {
    return basis_about(axis) * vec3(on_circle(u.y) * sqrt(u.x), sqrt(1.0 - u.x));
}

float cosine_density(vec3 axis, vec3 direction) {
    return max(dot(axis, direction), 0.0) * (1.0 / PI);
}

// A reflection in one of GGX's visible normals. Dupuy and Benyoub, "Sampling Visible GGX Normals
// with Spherical Caps" (2023).
vec3 ggx_direction(float alpha, vec3 normal, vec3 to_eye, vec2 u) {
    mat3 basis = basis_about(normal);
    vec3 stretch = vec3(alpha, alpha, 1.0);
    vec3 seen_from = normalize(to_eye * basis * stretch);
    return reflect(-to_eye,
                   safe_normalize(basis * ((on_cap(1.0 + seen_from.z, u) + seen_from) * stretch)));
}

float ggx_density(float alpha, vec3 normal, vec3 to_eye, vec3 direction) {
    vec3 halfway = safe_normalize(direction + to_eye);
    float n_dot_v = dot(normal, to_eye);
    float density = D_GGX(alpha, normal, halfway) * 0.5 / (n_dot_v + smith_term(alpha, n_dot_v));
    return dot(normal, halfway) > 0.0 ? density : 0.0;
}

// Veach's power heuristic: the share of a sample that was drawn with the first density.
float mis_share(float own, float other) {
    float ratio = other / max(own, TINY);
    return 1.0 / (1.0 + ratio * ratio);
}
