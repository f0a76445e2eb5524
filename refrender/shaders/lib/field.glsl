// Procedural fields, anchored in the world. Like detail, each repeats with the mapblock, and a
// frequency is a power of two, in cells a node.

// Nodes a second: the slowest drift that is back at its start when the clock wraps round.
const float DRIFT = float(DETAIL_PERIOD_NODES) / CLOCK_PERIOD_SECONDS;

uint triangle_mark(Fragment f) {
    return f.triangle.flags >> TRIANGLE_MARK_SHIFT;
}

// A far tier's flat colour is in its tint already.
vec3 tinted(Fragment f, vec3 art) {
    vec3 tint = f.attributes.tint.rgb;
    return has_flag(f.triangle.flags, TRIANGLE_FLAT_COLOUR) ? tint : art * tint;
}

// A plane through the world that faces along an axis, with its image upright as on a node.
struct Sheet {
    vec3 normal;
    vec3 right;
    vec3 down;
};

Sheet nearest_sheet(vec3 normal) {
    vec3 size = abs(normal);
    vec3 signs = vec3(greaterThan(normal, vec3(0.0))) * 2.0 - 1.0;
    if (size.y >= max(size.x, size.z)) {
        return Sheet(vec3(0.0, signs.y, 0.0), vec3(1.0, 0.0, 0.0), vec3(0.0, 0.0, signs.y));
    }
    vec3 facing = size.x > size.z ? vec3(signs.x, 0.0, 0.0) : vec3(0.0, 0.0, signs.z);
    return Sheet(facing, vec3(facing.z, 0.0, -facing.x), vec3(0.0, -1.0, 0.0));
}

vec2 along_sheet(Sheet sheet, vec3 v) {
    return vec2(dot(sheet.right, v), dot(sheet.down, v));
}

// How far the eye's ray moves across the sheet for each node that it goes behind it.
vec2 slant_behind(Sheet sheet, vec3 to_eye) {
    const float LEAST_COSINE = 0.2;
    return along_sheet(sheet, -to_eye) / max(dot(sheet.normal, to_eye), LEAST_COSINE);
}

// The fragment's hit, with UVs that count nodes across the sheet from a corner of a mapblock.
Hit hit_on_sheet(Fragment f, Sheet sheet) {
    vec2 start = along_sheet(sheet, shot.block_offset) + 0.5;
    Triangle triangle = f.triangle;
    triangle.u = vec4(sheet.right, start.x);
    triangle.v = vec4(sheet.down, start.y);
    triangle.uv_bounds = vec4(-FAR_NODES, -FAR_NODES, FAR_NODES, FAR_NODES);
    return hit_triangle(triangle, f.ray);
}

// How much is left of a feature of that size, which would alias once a pixel outgrew it.
float sharpness(Hit hit, float nodes) {
    float pixel = max(length(hit.uv_per_x), length(hit.uv_per_y));
    return 1.0 - smoothstep(nodes, 3.0 * nodes, pixel);
}

// The middle of a texel of the art, so that a field is as blocky as the game around it.
vec2 on_art_grid(Layer layer, vec2 at) {
    const float FEWEST_TEXELS = 16.0;
    vec2 texels_a_node = max(layer.art_size, FEWEST_TEXELS);
    return (floor(at * texels_a_node) + 0.5) / texels_a_node;
}

// Four numbers from 0 to 1.
vec4 cell_chances(vec2 cell, float frequency, uint seed) {
    uvec2 wrapped = uvec2(ivec2(cell) & (int(frequency * float(DETAIL_PERIOD_NODES)) - 1));
    return bytes_of(scramble(1u + wrapped.x + (wrapped.y << 12) + (seed << 24))) * PER_BYTE;
}

// Four smooth fields from 0 to 1.
vec4 noise(vec2 at, float frequency, uint seed) {
    vec2 cell = floor(at * frequency);
    vec2 within = at * frequency - cell;
    vec2 share = within * within * (3.0 - 2.0 * within);
    return mix(mix(cell_chances(cell, frequency, seed),
                   cell_chances(cell + vec2(1.0, 0.0), frequency, seed), share.x),
               mix(cell_chances(cell + vec2(0.0, 1.0), frequency, seed),
                   cell_chances(cell + 1.0, frequency, seed), share.x),
               share.y);
}

// For a material that is all emission. `passes` is the share of what lies behind that shows.
void make_glow(inout Surface surface, vec3 glow, vec3 passes) {
    surface.is_lit = false;
    surface.albedo = vec3(0.0);
    surface.emission = glow * shot.settings.emission;
    surface.transmittance = passes;
}
