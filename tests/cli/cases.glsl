// Seeded inputs for the shaders' functions: see functions.py, which has the scene.

const int WALL_TRIANGLES = 2;
const int TRIANGLES = 29;

uint case_seed;

uint pick_bits() {
    case_seed = scramble(case_seed + 0x9E3779B9u);
    return case_seed;
}

float pick(float low, float high) {
    return mix(low, high, float(pick_bits() >> 8) / 16777216.0);
}

vec2 pick2(float low, float high) {
    return vec2(pick(low, high), pick(low, high));
}

vec3 pick3(float low, float high) {
    return vec3(pick2(low, high), pick(low, high));
}

// From 0 to 1, and often at either end.
float pick_share() {
    return saturate(pick(-0.2, 1.2));
}

int pick_below(int count) {
    return int(pick(0.0, float(count)));
}

bool one_in(int count) {
    return pick_below(count) == 0;
}

uint maybe(uint flag, int count) {
    return one_in(count) ? flag : 0u;
}

vec3 pick_unit() {
    return normalize(pick3(-1.0, 1.0));
}

vec3 pick_near(vec3 direction, float spread) {
    return normalize(direction + pick_unit() * spread);
}

// At a triangle behind the wall, mostly from its front, and at times just past its edge.
Ray pick_ray(uint id, float most_depth) {
    vec4 plane = triangle_field(id, 0);
    vec4 second = triangle_field(id, 4);
    vec4 third = triangle_field(id, 5);
    vec2 weights = pick2(-0.03, 0.54);
    vec3 target = (vec3(0.0, weights) - vec3(plane.w, second.w, third.w)) *
                  inverse(mat3(plane.xyz, second.xyz, third.xyz));
    vec3 direction = pick_near(plane.xyz, 0.999) + pick3(-0.9, 0.9) * float(one_in(2));
    direction = normalize(direction + plane.xyz * max(0.03 - dot(direction, plane.xyz), 0.0));
    direction *= pick(1.0, 1.3) * (one_in(8) ? 1.0 : -1.0);
    return Ray(target - direction * exp(pick(log(0.3), log(most_depth))), direction);
}

Pixel pick_pixel() {
    uint id = uint(WALL_TRIANGLES + pick_below(TRIANGLES - WALL_TRIANGLES));
    return Pixel(ivec2(pick2(0.0, 1.0) * vec2(shot.camera.width, shot.camera.height)), 0, id,
                 false);
}

// Its flags, its tint and its layer's figures are not the scene's.
Fragment pick_fragment(float most_depth) {
    Pixel pixel = pick_pixel();
    Fragment f = fragment_along(pixel, pick_ray(pixel.triangle, most_depth));
    f.triangle.flags = (f.triangle.flags & TRIANGLE_LAYER_MASK) | maybe(TRIANGLE_CUT_OUT, 3) |
                       maybe(TRIANGLE_BLENDED, 5) | maybe(TRIANGLE_FLAT_COLOUR, 8) |
                       maybe(uint(1 + pick_below(5)) << TRIANGLE_TIER_SHIFT, 3) |
                       maybe(pick_bits() << TRIANGLE_MARK_SHIFT, 1 + pick_below(2));
    f.layer.flags = (LAYER_HAS_NORMAL | LAYER_HAS_SPECULAR) ^ maybe(LAYER_HAS_NORMAL, 6) ^
                        maybe(LAYER_HAS_SPECULAR, 6) |
                    maybe(LAYER_IS_CLOTH, 3) | maybe(LAYER_TAKES_DETAIL, 2) |
                    maybe(LAYER_HAS_AUTHORED_NORMAL, 2) | uint(pick_below(20)) << LAYER_GEM_SHIFT;
    f.layer.depth = max(pick(-0.02, 0.14), 0.0);
    f.layer.normal_gain = pick(0.5, 1.5);
    f.layer.art_size *= exp2(float(pick_below(3) - 1));
    f.attributes.tint = vec4(pick3(0.3, 1.0), pick(0.3, 1.0));
    return f;
}

Surface pick_surface(Fragment f) {
    Surface surface = plain_surface(f);
    surface.normal = pick_near(surface.face_normal, 0.5);
    surface.albedo = pick3(0.0, 1.0);
    surface.roughness = max(pick_share() * pick_share(), 0.08);
    surface.metal = pick_share();
    surface.specular = pick(0.0, 1.0) * pick(0.0, 1.0);
    surface.metal_f0 = pick3(0.2, 1.0);
    surface.emission = pick3(0.0, 1.0);
    surface.backlight = pick3(0.0, 1.0) * float(one_in(2));
    surface.porosity = pick_share();
    surface.occlusion = pick_share();
    surface.crown_shade = 0.6 * pick_share();
    surface.rim = pick_share();
    surface.mirror = pick(0.0, 1.0) * float(one_in(3));
    surface.height = one_in(5) ? -1.0 : pick_share();
    surface.is_lit = !one_in(8);
    surface.takes_rain = !one_in(8);
    return surface;
}

NodeLight pick_light() {
    float sky = 1.0 - pick_share() * pick_share();
    return NodeLight(one_in(4) ? sky * pick(0.9, 1.0) : pick_share() * pick_share(), sky,
                     pick(0.2, 1.0));
}

Condition pick_condition() {
    Condition condition = Condition(
        pick_unit(), pick3(0.0, 2.0), pick3(0.0, 1.0), pick3(0.0, 1.0), pick3(0.0, 1.0),
        pick3(0.0, 1.0), pick3(0.0, 1.0), pick3(0.0, 1.0), pick3(0.0, 2.0), pick3(0.1, 1.0),
        pick3(0.0, 1.0), pick3(0.0, 4.0), pick(0.0, 100.0), int(one_in(3)), 0, int(!one_in(8)), 0);
    condition.lit_cloud *= float(!one_in(5));
    return condition;
}
