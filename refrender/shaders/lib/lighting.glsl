// The light that reaches a surface: the sun or moon, lamps, the sky, and Luanti's baked light.

const float PACK_OCCLUSION_ON_DIRECT = 0.4;
const float SUN_GATE_WIDTH = 0.05;    // of sky light above block light
const float LAMP_GATE_WIDTH = 0.05;   // of block light
const float LAMP_HALF_DISTANCE = 2.0; // nodes at which a lamp has lost half its light
const float HOT_SPOT_GAIN = 4.5;      // these two are fitted to the near mesh of a forest
const float HOT_SPOT_NEUTRAL_COSINE = 0.5;
const float GROUND_FILL = 0.6;
const float FILL_FACING_DOWN = 0.65;
const vec3 ENTITY_LAMP_FILL = 0.6 * vec3(1.0, 0.85, 0.6);

NodeLight node_light_at(ivec3 corners, vec3 weights, Condition condition) {
    ivec3 addresses = corners + condition.first_vertex_light;
    vec3 first = light_of_corner(addresses.x).xyz;
    vec3 second = light_of_corner(addresses.y).xyz;
    vec3 third = light_of_corner(addresses.z).xyz;
    vec3 light = (first + (second - first) * weights.y + (third - first) * weights.z) * PER_BYTE;
    return NodeLight(light.x * shot.settings.block_light,
                     mix(1.0, light.y, shot.settings.sky_light),
                     mix(1.0, light.z, shot.settings.vertex_ao));
}

bool is_in_shadow(uvec2 shadow_mask, int caster) {
    return ((caster < 32 ? shadow_mask.x : shadow_mask.y) >> (caster & 31) & 1u) != 0u;
}

// Brinck and Maximov, "The Technical Art of Uncharted 4" (2016): an occluded texel loses the light
// that arrives far from its normal.
float micro_shadow(Surface surface, vec3 to_light, float share) {
    float aperture = 2.0 * surface.occlusion * surface.occlusion;
    float passed = saturate(abs(dot(surface.normal, to_light)) + aperture - 1.0);
    return mix(1.0, passed, share * shot.settings.micro_shadow);
}

// A coarse crown's tint has the mean of the shadows that its leaves would cast. Seen from where the
// light is, leaves hide those shadows; seen against the light, they show little else.
float hot_spot(Surface surface, vec3 to_light) {
    float towards = dot(surface.to_eye, to_light) - HOT_SPOT_NEUTRAL_COSINE;
    return shot_has(FEATURE_EXTRAS) ? exp(HOT_SPOT_GAIN * surface.crown_shade * towards) : 1.0;
}

// Lamps write both of Luanti's light banks, so only sky light above block light can be the sun.
float sun_gate(NodeLight light) {
    return mix(1.0, smoothstep(0.0, SUN_GATE_WIDTH, light.sky - light.block),
               shot.settings.sun_gate);
}

vec3 sun_light(Surface surface, Response response, NodeLight light, Condition condition,
               uvec2 shadow_mask, SunInRelief relief) {
    float passed = is_in_shadow(shadow_mask, condition.caster) ? 1.0 - shot.settings.shadow : 1.0;
    passed *= relief.passed * micro_shadow(surface, condition.to_sun, 1.0 - relief.traced_share);
    passed *= hot_spot(surface, condition.to_sun);
    return condition.sun_light * sun_gate(light) *
           (default_light(surface, response, condition.to_sun) * passed + response.rim);
}

float lamp_window(float distance_squared, float reach) {
    float window = saturate(1.0 - distance_squared / (reach * reach));
    return window * window;
}

float lamp_spread(float distance_squared) {
    return 1.0 + distance_squared / (LAMP_HALF_DISTANCE * LAMP_HALF_DISTANCE);
}

// Inverse square, softened near the lamp and brought smoothly to nothing at its reach.
float lamp_falloff(float distance_squared, float reach) {
    return lamp_window(distance_squared, reach) / lamp_spread(distance_squared);
}

// A lamp with no traced shadow is let in by the block light, which Luanti stops at walls.
float lamp_gate(NodeLight light) {
    return smoothstep(0.0, LAMP_GATE_WIDTH, light.block);
}

vec3 lamp_light(Surface surface, Response response, NodeLight light, uvec2 shadow_mask) {
    float gate = lamp_gate(light);
    vec3 sum = vec3(0.0);
    for (int i = 0; shot_has(FEATURE_LAMPS) && i < shot.lamp_count; i++) {
        Lamp lamp = shot.lamps[i];
        vec3 offset = lamp.position - surface.position;
        vec3 to_lamp = safe_normalize(offset);
        float passed = lamp.caster < 0 ? gate : float(!is_in_shadow(shadow_mask, lamp.caster));
        vec3 radiance =
            default_light(surface, response, to_lamp) * micro_shadow(surface, to_lamp, 1.0);
        sum += lamp.light * (radiance + response.rim) *
               (passed * lamp_falloff(dot(offset, offset), lamp.reach));
    }
    return sum;
}

vec3 direct_light(Fragment f, Surface surface, Response response, NodeLight light,
                  Condition condition) {
    SunInRelief relief = default_relief_shadow(f, surface, condition);
    float share = mix(1.0, surface.occlusion, PACK_OCCLUSION_ON_DIRECT) *
                  mix(1.0, light.occlusion * light.sky, shot.settings.vertex_ao_light);
    return (sun_light(surface, response, light, condition, f.shadow_mask, relief) +
            lamp_light(surface, response, light, f.shadow_mask)) *
           share;
}

vec3 ambient_at(float top_share, Condition condition) {
    return mix(condition.ambient_horizon, condition.ambient_top, top_share);
}

// A rougher surface mirrors a wider piece of the sky, and at the limit all that its normal faces.
vec3 ambient_light(Surface surface, Response response, Condition condition) {
    float facing = dome_share_around(surface.normal.y);
    float mirrored_y = 2.0 * response.n_dot_v * surface.normal.y - surface.to_eye.y;
    float mirrored = mix(dome_share(mirrored_y), facing, surface.roughness);
    vec2 reflectance = EnvBRDFApprox(surface.roughness, response.n_dot_v);
    vec3 shine = max(response.f0 * reflectance.x + response.f90 * reflectance.y, 0.0);
    return response.diffuse * ambient_at(facing, condition) +
           shine * response.multiscatter * ambient_at(mirrored, condition);
}

// A flat light in the sky's colour, as Luanti's own is. It lifts walls under an overhead sun.
vec3 sky_fill(Surface surface, Condition condition) {
    float upness = 0.5 + 0.5 * surface.normal.y;
    return surface.albedo * condition.fill *
           (mix(GROUND_FILL, 1.0, upness) * mix(FILL_FACING_DOWN, 1.0, upness));
}

// Stands in for the lamps that are too far from the eye to be lit directly.
vec3 baked_lamp_light(Surface surface, NodeLight light, float range) {
    return surface.albedo * (light.block * smoothstep(shot.bake_start, shot.bake_end, range));
}

// Light with no source. Occlusion and sky light scale the first.
struct Fill {
    vec3 sky;
    vec3 baked;
};

// An entity's is the same on every side, and block light adds a warm one of its own at any
// distance. A far tier has no lamps, so there the baked light is whole.
Fill fill_of(Fragment f, Surface surface, NodeLight light, Condition condition) {
    if (surface.has_even_fill) {
        return Fill(vec3(0.0),
                    surface.albedo * (condition.fill * light.sky + ENTITY_LAMP_FILL * light.block));
    }
    float range = tier_of(f.triangle) > 0 ? FAR_NODES : f.range;
    return Fill(sky_fill(surface, condition), baked_lamp_light(surface, light, range));
}

// In the goanna look.
vec3 lit_radiance(Fragment f, Surface surface, NodeLight light, Condition condition) {
    Response response = response_of(surface);
    Fill fill = fill_of(f, surface, light, condition);
    vec3 sky = ambient_light(surface, response, condition) + fill.sky;
    return direct_light(f, surface, response, light, condition) +
           sky * (surface.occlusion * (light.occlusion * light.sky)) + fill.baked +
           surface.emission;
}
