// A gem's polished skin: facets that follow the art's shades, and bevels where the shades meet.
// Places are in texels of the art. Directions are in the slab's axes: right, down and out.

const float FACET_TILT = 0.16;
const float FACET_SHADES = 12.0;
const float FACET_ROUGHNESS = 0.13;
const float UNRESOLVED_ROUGHNESS = 0.28;
const vec2 FACET_FADE = vec2(0.35, 1.25); // texels to a pixel

const float BEVEL_TEXELS = 0.14;
const float BEVEL_TILT = 0.6;
const float BEVEL_LEAST_STEP = 0.02;      // of luma
const vec2 BEVEL_FADE = vec2(0.12, 0.45); // texels to a pixel

// The cosine and sine of each multiple of the golden angle, 2.39996.
const int TURN_COUNT = 13;
const vec2 TURNS[TURN_COUNT] = {
    vec2(1.00000, 0.00000),  vec2(-0.73737, 0.67549),  vec2(0.08742, -0.99617),
    vec2(0.60845, 0.79359),  vec2(-0.98472, -0.17417), vec2(0.84375, -0.53674),
    vec2(-0.25959, 0.96572), vec2(-0.46093, -0.88744), vec2(0.93933, 0.34301),
    vec2(-0.92433, 0.38158), vec2(0.42382, -0.90575),  vec2(0.29932, 0.95415),
    vec2(-0.86523, -0.50137)};

// The piece of a gem that lies under a pixel.
struct Slab {
    Gem gem;
    bool is_ore;
    Mip mip;
    vec2 uv_per_texel;
    vec2 at;
    vec4 bounds; // of its tile or its face: the least place, then the most
    mat3 axes;
    float texels_per_pixel;
    float resolved; // 1 where facets show, fading to 0 with distance
};

// A pack's finer albedo must not make a gem shallower, or its facets smaller. So a face that shows
// a whole image, as a node or an item does, is at most 16 texels wide.
vec2 gem_art_size(Fragment f, bool is_node) {
    const float TILE_TEXELS = 16.0;
    const float WHOLE = 0.999;
    vec2 shown = f.triangle.uv_bounds.zw - f.triangle.uv_bounds.xy;
    vec2 size = f.layer.art_size;
    vec2 as_tile = floor(max(size * (TILE_TEXELS / size.x), 1.0) + 0.5);
    return (is_node || min(shown.x, shown.y) > WHOLE) && size.x > TILE_TEXELS ? as_tile : size;
}

// A node's march may leave its face, but only for the same tile again.
Slab slab_at(Fragment f, vec2 uv, bool is_node) {
    Slab slab;
    slab.gem = gem_of(f.layer);
    slab.is_ore = is_node && !slab.gem.is_solid;
    slab.mip = f.footprint.finer;
    vec2 size = gem_art_size(f, is_node);
    slab.uv_per_texel = 1.0 / size;
    slab.at = uv * size;
    slab.bounds = (is_node ? vec4(floor(uv), floor(uv) + 1.0) : f.triangle.uv_bounds) * size.xyxy;
    slab.axes =
        mat3(safe_normalize(f.triangle.u.xyz), safe_normalize(f.triangle.v.xyz), f.hit.face_normal);
    vec2 along_x = f.hit.uv_per_x * size;
    vec2 along_y = f.hit.uv_per_y * size;
    slab.texels_per_pixel = max(length(along_x), length(along_y));
    slab.resolved = 1.0 - smoothstep(FACET_FADE.x, FACET_FADE.y, slab.texels_per_pixel);
    return slab;
}

// Past the slab's side lies its mirror image, as a ray inside a crystal finds it.
vec2 folded(Slab slab, vec2 at) {
    vec2 inside = at + 2.0 * (clamp(at, slab.bounds.xy, slab.bounds.zw) - at);
    return clamp(inside, slab.bounds.xy, slab.bounds.zw);
}

// The art's colour, and its mask.
vec4 art_at(Slab slab, vec2 at) {
    uvec4 texel = nearest_texel(slab.mip, folded(slab, at) * slab.uv_per_texel);
    vec3 colour = linear_colour(texel.ALBEDO);
    return vec4(colour, alpha_of(texel) < CUT_OUT_ALPHA ? 0.0 : gem_mask(slab.gem, colour));
}

int shade_number(vec3 colour) {
    return int(FACET_SHADES * saturate(dot(colour, LUMA_WEIGHTS)));
}

// 1 where the texel at `step` is darker or no gem, so that this one's edge falls away to it.
float falls_towards(Slab slab, float luma, vec2 step) {
    vec4 other = art_at(slab, floor(slab.at) + 0.5 + step);
    return float(other.a < 0.5 || dot(other.rgb, LUMA_WEIGHTS) < luma - BEVEL_LEAST_STEP);
}

vec2 bevel_tilt(Slab slab) {
    vec2 middle = floor(slab.at) + 0.5;
    vec2 off_middle = slab.at - middle;
    vec2 side = vec2(off_middle.x < 0.0 ? -1.0 : 1.0, off_middle.y < 0.0 ? -1.0 : 1.0);
    float luma = dot(art_at(slab, middle).rgb, LUMA_WEIGHTS);
    vec2 falls = vec2(falls_towards(slab, luma, vec2(side.x, 0.0)),
                      falls_towards(slab, luma, vec2(0.0, side.y)));
    vec2 past_brink = abs(off_middle) - (0.5 - BEVEL_TEXELS);
    vec2 covered = clamp(past_brink / max(slab.texels_per_pixel, TINY) + 0.5, 0.0, 1.0);
    float resolved = 1.0 - smoothstep(BEVEL_FADE.x, BEVEL_FADE.y, slab.texels_per_pixel);
    return side * falls * covered * (BEVEL_TILT * resolved);
}

// What the skin adds to the slope of the surface's normal.
vec2 skin_tilt(Slab slab, vec3 colour, bool has_bevels) {
    Settings settings = shot.settings;
    vec2 facet = TURNS[shade_number(colour)] * (FACET_TILT * slab.resolved * settings.gem_facets);
    return (facet + bevel_tilt(slab) * (has_bevels ? settings.gem_bevels : 0.0)) * settings.normal;
}

// A polished dielectric, as far as the mask goes.
void polish(inout Surface surface, Slab slab, vec3 normal, float mask) {
    Settings settings = shot.settings;
    float own_roughness = mix(UNRESOLVED_ROUGHNESS, FACET_ROUGHNESS, slab.resolved);
    float roughness = max(mix(BARE_ROUGHNESS, own_roughness, settings.roughness), LEAST_ROUGHNESS);
    float specular = mix(BARE_SPECULAR, slab.gem.kind.specular, settings.specular);
    surface.normal =
        mask > 0.0 ? safe_normalize(mix(surface.normal, normal, mask)) : surface.normal;
    surface.roughness = mix(surface.roughness, roughness, mask);
    surface.specular = mix(surface.specular, specular, mask);
    surface.metal *= 1.0 - mask;
    surface.porosity *= 1.0 - mask;
    surface.rim *= 1.0 - mask;
}
