// The rays that leave a path's vertex: a link to the sun or the sky, one to a lamp or a glowing
// triangle, and the path's own.
#include "bsdf.glsl"
#include "light_tree.glsl"

const float SHARP_ROUGHNESS = 0.3;       // below this, a highlight is an image
const float SURE_SURVIVAL_WEIGHT = 0.25; // below this, Russian roulette may end a path
const uint MOST_STEPS = 250u;

// The camera takes the sequence's first pair, and each surface that is met four more.
const uint ONWARD_PAIR = 1u;
const uint DISTANT_PAIR = 2u;
const uint LOCAL_PAIR = 3u;
const uint CHOICE_PAIR = 4u; // a light, and then the roulette and a link
const uint PAIRS_A_STEP = 4u;

struct PathVertex {
    Surface surface;
    Response response;
    Bsdf bsdf;
    vec3 weight; // of the path as far as here, and of the share of the face that is there
    uint state;
    bool is_lit_from_behind;
    bool samples_sky;
    uint packed_normal;
};

bool is_lit_by_sun; // for a light() that asks

uint packed_normal(vec3 normal) {
    return packSnorm4x8(vec4(normal, 0.0));
}

Receiver receiver_at(vec3 position, uint normal) {
    return Receiver(position, unpackSnorm4x8(normal).xyz);
}

TracedRay ray_leaving(PathVertex vertex, vec3 direction, vec3 weight, uint state) {
    vec3 normal = vertex.surface.face_normal;
    bool is_behind = dot(normal, direction) < 0.0;
    return new_ray(vertex.surface.position +
                       normal * (is_behind ? -RAY_OFFSET_NODES : RAY_OFFSET_NODES),
                   direction, is_behind && !vertex.is_lit_from_behind ? vec3(0.0) : weight, state);
}

// As the raster pass has it, for the sun or a lamp.
vec3 under_point_light(PathVertex vertex, vec3 to_light, SunInRelief relief) {
    Surface surface = vertex.surface;
    float passed = relief.passed * micro_shadow(surface, to_light, 1.0 - relief.traced_share);
    return (default_light(surface, vertex.response, to_light) * passed + vertex.response.rim) *
           mix(1.0, surface.occlusion, PACK_OCCLUSION_ON_DIRECT);
}

// Where a surface is likeliest to see the open sky.
vec3 skyward_of(Surface surface) {
    return normalize(surface.face_normal + vec3(0.0, 1.25, 0.0));
}

TracedRay distant_link(PathVertex vertex, SunInRelief relief, vec2 u) {
    Condition condition = shot.conditions[0];
    vec3 skyward = skyward_of(vertex.surface);
    vec3 to_sky = cosine_direction(skyward, u);
    float density = cosine_density(skyward, to_sky);
    vec3 of_sky = sky_light_from(to_sky, condition) * bsdf_value(vertex.bsdf, to_sky) *
                  (mis_share(density, bsdf_density(vertex.bsdf, to_sky)) / max(density, TINY));
    is_lit_by_sun = true;
    vec3 of_sun = condition.sun_light * under_point_light(vertex, condition.to_sun, relief) *
                  hot_spot(vertex.surface, condition.to_sun);
    vec3 to_sun = sun_direction(condition.to_sun, u);
    return ray_leaving(vertex, vertex.samples_sky ? to_sky : to_sun,
                       vertex.weight * (vertex.samples_sky ? of_sky : of_sun), 0u);
}

TracedRay local_link(PathVertex vertex, float chooser, vec2 u, bool is_wanted) {
    Surface surface = vertex.surface;
    vec3 position = surface.position + surface.face_normal * RAY_OFFSET_NODES;
    LightChoice choice =
        descend_light_tree(receiver_at(position, vertex.packed_normal), -1, chooser, is_wanted);
    LocalLight light = load_light(choice.number);
    bool is_lamp = light.triangle == NO_TRIANGLE;
    vec3 point = is_lamp ? light.first : point_on_light(light, u);
    TracedRay link =
        ray_leaving(vertex, point - surface.position, vertex.weight, is_lamp ? RAY_SEEKS_LAMP : 0u);
    float range = distance(point, link.origin);
    link.direction = (point - link.origin) / max(range, TINY);
    link.reach = is_lamp ? range : range + RAY_OFFSET_NODES;
    link.target = light.triangle;

    is_lit_by_sun = false;
    vec3 of_lamp = light.second * lamp_falloff(range * range, light.third.x) *
                   under_point_light(vertex, link.direction, SunInRelief(1.0, 0.0));
    float density = light_density(light, link.direction, range);
    vec3 of_triangle =
        bsdf_value(vertex.bsdf, link.direction) *
        (mis_share(choice.chance * density, bsdf_density(vertex.bsdf, link.direction)) /
         max(density, TINY));
    link.weight = choice.chance > 0.0
                      ? link.weight * (is_lamp ? of_lamp : of_triangle) / choice.chance
                      : vec3(0.0);
    return link;
}

float carried_by(TracedRay ray) {
    return dot(abs(ray.weight), LUMA_WEIGHTS);
}

// Where only one of two links is worth its cost, it is picked by what it would bring, and stands
// for both. That one, or any that is alone, is left in `first`. `trust` is in the first one's
// light.
void thin_links(inout TracedRay first, inout TracedRay second, bool keeps_both, float trust,
                float u) {
    float own = carried_by(first) * trust;
    float other = carried_by(second);
    float chance = own / (own + other);
    if (other > 0.0 && (!keeps_both || own == 0.0)) {
        bool stays = u < chance;
        first = stays ? first : second;
        first.weight /= stays ? chance : 1.0 - chance;
        second.weight = vec3(0.0);
    }
}

// Of a glowing triangle's light, the share that no link from the path's last vertex has counted.
float glow_share(TracedRay ray) {
    int number = int(traits_of(ray.triangle) >> TRAIT_LIGHT_SHIFT) - 1;
    bool is_linked = shot_has(FEATURE_LAMPS) && number >= 0 && ray.density > 0.0;
    LightChoice choice =
        descend_light_tree(receiver_at(ray.origin, ray.target), max(number, 0), 0.0, is_linked);
    float density =
        choice.chance * light_density(load_light(max(number, 0)), ray.direction, ray.range);
    return is_linked ? mis_share(ray.density, density) : 1.0;
}

TracedRay scattered_ray(PathVertex vertex, vec2 u) {
    bool is_glossy;
    vec3 direction = bsdf_direction(vertex.bsdf, u, is_glossy);
    float density = bsdf_density(vertex.bsdf, direction);
    bool stays_sharp = is_glossy && vertex.surface.roughness < SHARP_ROUGHNESS;
    uint kept = !stays_sharp                      ? 0u
                : has_scenery(shot.conditions[0]) ? RAY_IS_SHARP | RAY_SEES_DOME
                                                  : RAY_IS_SHARP;
    uint state = vertex.state & (kept | (RAY_IS_STRAIGHT - 1u));
    vec3 weight = vertex.weight * bsdf_value(vertex.bsdf, direction) / max(density, TINY);
    TracedRay ray = ray_leaving(vertex, direction, weight, state + ONE_BOUNCE);
    ray.density = density;
    ray.target = vertex.packed_normal;
    ray.sky_share = vertex.samples_sky
                        ? mis_share(density, cosine_density(skyward_of(vertex.surface), direction))
                        : 1.0;
    return ray;
}

TracedRay mirrored_ray(PathVertex vertex) {
    Surface surface = vertex.bsdf.surface;
    return ray_leaving(vertex, mirror_direction(surface), vertex.weight * surface.mirror,
                       (vertex.state & ~(RAY_IS_STRAIGHT | RAY_MET_BACK)) + ONE_BOUNCE);
}

// It passes through, is mirrored or scatters, by what each would carry. In an image, a faint mirror
// is given more than that, since it may show a lit room against the night.
TracedRay onward_ray(PathVertex vertex, TracedRay passing, vec2 u) {
    float arriving = strongest(vertex.weight);
    float passed = strongest(passing.weight);
    float mirror = max(vertex.surface.mirror, 0.0);
    float mirrored = arriving * (has_flag(vertex.state, RAY_IS_SHARP) ? sqrt(mirror) : mirror);
    float scattered = arriving * vertex.bsdf.albedo;
    float sum = max(passed + mirrored + scattered, TINY);
    bool passes = happens(passed / sum, u.x);
    bool is_mirrored = happens(mirrored / max(mirrored + scattered, TINY), u.x);
    TracedRay ray = scattered_ray(vertex, u);
    ray = passes ? passing : is_mirrored ? mirrored_ray(vertex) : ray;
    ray.weight *= sum / max(passes ? passed : is_mirrored ? mirrored : scattered, TINY);
    return ray;
}

// The camera's ray and the next are always followed.
vec3 after_roulette(TracedRay ray, float u) {
    bool is_early = bounces_of(ray.state) < 2u;
    float chance = is_early ? 1.0 : min(strongest(ray.weight) * (1.0 / SURE_SURVIVAL_WEIGHT), 1.0);
    bool survives = u < chance && (ray.state & COUNT_MASK) < MOST_STEPS;
    return ray.weight * (survives ? 1.0 / chance : 0.0); // which keeps a NaN
}
