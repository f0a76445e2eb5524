// Turns a surface's gem texels into crystal, and gives them their lobes. No lobe is emission: each
// answers a light, through its shadows.
#include "gem_kinds.glsl"
#include "see_through.glsl"

#include "gem_skin.glsl"

#include "gem_interior.glsl"

const float FIRE_PEAK = 3.5;    // under a light of 1
const float FIRE_WIDTH = 0.035; // the sine at which it has fallen to a quarter
const float FIRE_SPREAD = 0.04; // of slope, from green to red and to blue
const float FIRE_FACET_TEXELS = 2.0;
const float FIRE_PATH_TEXELS = 2.0;
const float GLINT_PEAK = 4.0;
const float GLINT_WIDTH = 0.09;
const float WRAP = 0.5; // how far past the terminator scattered light reaches, as a cosine
const float WRAP_STRENGTH = 0.08;
const float SKY_MIRRORED = 0.4; // more would wash the colour out of a diamond

// What crystal_lobes() needs. Directions are in the slab's axes.
struct Crystal {
    mat3 axes;
    float index;
    float mask;
    float path; // texels
    vec3 ray;   // inside, towards the eye
    vec3 fire_facet;
    vec3 fire;
    vec3 glint_facets[2];
    vec3 glints[2];
    vec3 scatter;
} crystal;

// From 0 to 1, which it is where the facet mirrors the light into the eye.
float flash(vec3 facet, vec3 halfway, float width) {
    vec3 off_peak = cross(facet, halfway);
    float near = width * width / (width * width + dot(off_peak, off_peak));
    return near * near;
}

// Each channel flashes at a slightly different slope, so a facet passes through the spectrum.
vec3 fire_of(vec3 halfway) {
    vec3 facet = crystal.fire_facet;
    vec3 spread = normalize(vec3(facet.xy, 0.0)) * FIRE_SPREAD;
    return vec3(flash(facet + spread, halfway, FIRE_WIDTH), flash(facet, halfway, FIRE_WIDTH),
                flash(facet - spread, halfway, FIRE_WIDTH));
}

vec3 crystal_lobes(Surface surface, vec3 to_light) {
    vec3 light = to_light * crystal.axes;
    vec3 halfway = normalize(refracted(light, crystal.index) + crystal.ray);
    vec3 flashes = fire_of(halfway) * crystal.fire +
                   crystal.glints[0] * flash(crystal.glint_facets[0], halfway, GLINT_WIDTH) +
                   crystal.glints[1] * flash(crystal.glint_facets[1], halfway, GLINT_WIDTH);
    float wrapped = saturate((dot(surface.normal, to_light) + WRAP) / (1.0 + WRAP));
    return flashes * sqrt(max(light.z, 0.0)) + crystal.scatter * wrapped;
}

vec3 light(Surface surface, Response response, vec3 to_light) {
    return reflected(surface, response, to_light) + crystal_lobes(surface, to_light);
}

void fill_crystal(Slab slab, Interior interior, vec3 tint) {
    Settings settings = shot.settings;
    GemKind kind = slab.gem.kind;
    float sparkle = crystal.mask * slab.resolved * settings.specular;
    vec3 glint = tint * (GLINT_PEAK * sparkle * settings.gem_interior);
    crystal.axes = slab.axes;
    crystal.index = kind.index;
    crystal.fire_facet = inner_facet(slab.at, FIRE_FACET_TEXELS, 0u);
    crystal.fire = transmittance(slab.gem, FIRE_PATH_TEXELS) *
                   (FIRE_PEAK * kind.fire * sparkle * settings.gem_fire);
    crystal.glint_facets = vec3[](interior.near.facet, interior.far.facet);
    crystal.glints = vec3[](glint * interior.near.passes * kind.scatter,
                            glint * interior.far.passes * kind.scatter * kind.clarity);
    crystal.scatter = tint * kind.scatter * (WRAP_STRENGTH * crystal.mask * settings.gem_interior);
}

// `colour` is the art's at `uv`, before any tint. Relief that was only inferred from brightness
// would round a gem off, so bevels take its place.
void cut_gem(inout Surface surface, Fragment f, vec3 colour, vec2 uv, bool is_node) {
    Slab slab = slab_at(f, uv, is_node);
    bool is_authored = has_flag(f.layer.flags, LAYER_HAS_AUTHORED_NORMAL);
    vec2 tilt = skin_tilt(slab, colour, !is_node || !is_authored);
    vec3 base = is_authored ? surface.normal : f.attributes.frame[2];
    vec3 normal = safe_normalize(base + slab.axes[0] * tilt.x + slab.axes[1] * tilt.y);

    crystal.mask = gem_mask(slab.gem, colour) * shot.settings.gem;
    crystal.path = slab.gem.is_solid ? BLOCK_PATH_TEXELS : ITEM_PATH_TEXELS;
    crystal.ray = refracted(f.to_eye * slab.axes, slab.gem.kind.index);
    Interior interior = interior_of(slab, colour, crystal.ray, crystal.path);

    vec3 tint = f.attributes.tint.rgb;
    polish(surface, slab, normal, crystal.mask);
    surface.albedo =
        mix(surface.albedo, interior.colour * tint, crystal.mask * shot.settings.gem_interior);
    surface.mirror = mirrored_share(surface) * crystal.mask * SKY_MIRRORED;
    fill_crystal(slab, interior, tint);
}

// Leaves a share of what comes from under the skin. Highlights and fire stay whole.
void thin_body(inout Surface surface, float opacity) {
    surface.albedo *= opacity;
    crystal.scatter *= opacity;
    crystal.glints = vec3[](crystal.glints[0] * opacity, crystal.glints[1] * opacity);
}
