// Where a ray meets a triangle. Every pass comes here, and so they agree on every UV.

struct Ray {
    vec3 origin;
    vec3 direction; // advances one node of depth
};

// Each vec4 is an affine function of position: gradient, then offset.
struct Triangle {
    vec4 plane; // 0 on the triangle, rising along its unit normal
    vec4 u;
    vec4 v;
    vec4 uv_bounds;
    ivec3 corners;
    uint flags; // and its layer
};

struct Hit {
    vec3 position;
    float depth;
    vec3 face_normal; // on the side that is seen
    vec2 uv;
    vec2 uv_per_x; // from one pixel to the next
    vec2 uv_per_y;
};

float evaluate(vec4 affine, vec3 position) {
    return dot(affine.xyz, position) + affine.w;
}

vec4 triangle_field(uint id, int field) {
    return uintBitsToFloat(triangle_texel(id, field));
}

Triangle load_triangle(uint id) {
    uvec4 last = triangle_texel(id, 6);
    return Triangle(triangle_field(id, 0), triangle_field(id, 1), triangle_field(id, 2),
                    triangle_field(id, 3), ivec3(last.xyz), last.w);
}

int tier_of(Triangle triangle) {
    return int((triangle.flags & TRIANGLE_TIER_MASK) >> TRIANGLE_TIER_SHIFT);
}

// A side of a closed far shape. In the natural look a crown is one only from where flattening
// starts, and a plant, whose sheets face half a degree or more off the axes, never.
bool is_hull(Triangle triangle, vec3 position) {
    const float LEAST_ALONG_AXIS = 0.99999;
    vec3 along = abs(triangle.plane.xyz);
    bool is_open = max(along.x, max(along.y, along.z)) < LEAST_ALONG_AXIS ||
                   distance(position, shot.camera.eye) < shot.settings.lod_flatten_near;
    bool is_cut_out =
        (triangle.flags & (TRIANGLE_CUT_OUT | TRIANGLE_FLAT_COLOUR)) == TRIANGLE_CUT_OUT;
    return tier_of(triangle) > 0 && !(is_natural() && is_cut_out && is_open);
}

// How far a triangle has given up its texture for its layer's averages. In the natural look, a
// traced pixel's samples find those for themselves.
float flatness(Triangle triangle, float range) {
    float start = shot.settings.lod_flatten_near;
    float share = smoothstep(start, max(start, shot.settings.lod_flatten_far), range);
    bool flattens = tier_of(triangle) > 0 && !(is_natural() && shot.settings.trace > 0.0);
    return has_flag(triangle.flags, TRIANGLE_FLAT_COLOUR) ? 1.0 : flattens ? share : 0.0;
}

// The weights of the triangle's three corners. A helper's go on past its edges.
vec3 corner_weights(uint id, vec3 position) {
    vec2 given =
        vec2(evaluate(triangle_field(id, 4), position), evaluate(triangle_field(id, 5), position));
    float second = saturate(given.x);
    vec2 kept = gl_HelperInvocation ? given : vec2(second, clamp(given.y, 0.0, 1.0 - second));
    return vec3(1.0 - kept.x - kept.y, kept);
}

// Positions are relative to a node near the eye, so that floats hold them finely anywhere on the
// map.
vec3 world_position(vec3 position) {
    return shot.origin + position;
}

// `point` is in pixels from the frame's top left corner.
Ray camera_ray(vec2 point) {
    Camera camera = shot.camera;
    vec2 at = point - 0.5 * vec2(camera.width, camera.height);
    return Ray(camera.eye + at.x * camera.origin_per_x + at.y * camera.origin_per_y,
               camera.forward + at.x * camera.direction_per_x + at.y * camera.direction_per_y);
}

Ray pixel_ray(ivec2 pixel) {
    return camera_ray(vec2(pixel) + 0.5);
}

// Snapping can cover a pixel that lies just outside its face.
vec2 uv_at(Triangle triangle, vec3 position) {
    vec2 uv = vec2(evaluate(triangle.u, position), evaluate(triangle.v, position));
    vec2 inside = clamp(uv, triangle.uv_bounds.xy, triangle.uv_bounds.zw);
    return gl_HelperInvocation ? uv : inside;
}

vec2 uv_change(Triangle triangle, vec3 move) {
    return vec2(dot(triangle.u.xyz, move), dot(triangle.v.xyz, move));
}

Hit hit_triangle(Triangle triangle, Ray ray) {
    const float LEAST_DESCENT = 1e-9;
    vec3 normal = triangle.plane.xyz;
    float height = evaluate(triangle.plane, ray.origin);
    float descent = -dot(normal, ray.direction);
    descent = abs(descent) < LEAST_DESCENT ? LEAST_DESCENT : descent;

    Hit hit;
    hit.depth = clamp(height / descent, NEAR_NODES, FAR_NODES);
    hit.position = ray.origin + hit.depth * ray.direction;
    hit.face_normal = height < 0.0 ? -normal : normal;
    hit.uv = uv_at(triangle, hit.position);

    // The neighbouring pixels' rays at this depth, slid along the ray onto the plane.
    vec3 per_x = shot.camera.origin_per_x + hit.depth * shot.camera.direction_per_x;
    vec3 per_y = shot.camera.origin_per_y + hit.depth * shot.camera.direction_per_y;
    hit.uv_per_x = uv_change(triangle, per_x + dot(normal, per_x) / descent * ray.direction);
    hit.uv_per_y = uv_change(triangle, per_y + dot(normal, per_y) / descent * ray.direction);
    return hit;
}
