// The natural look's light from all round: the sky, and what the ground and the walls throw back.
// It comes from a vertex's light alone, and its constants are fitted to the path tracer.

// Luanti's sky light loses only a level under a tree, where most of the sky is hidden.
const float OPEN_SKY_SHARPNESS = 16.0;
const float SHELTERED_SKY = 0.30; // of the sky's light, just under cover
const float GROUND_BOUNCE = 0.75; // the share of the ground that is as bright as in the open
const float SHELTER_BOUNCE = 0.6; // the same for whatever hides the sky
const float LAMP_BOUNCE = 0.55;
const float BAKED_LAMP_LIGHT = 1.1;
const float MOST_BOUNCED = 0.7;             // of an albedo
const vec3 FLAME = vec3(1.0, 0.692, 0.319); // as in core/shading/lamps.c

// Lamps write both of Luanti's banks, so only sky light above block light is the day's.
float daylight_of(NodeLight light) {
    return light.sky * smoothstep(0.0, SUN_GATE_WIDTH, light.sky - light.block);
}

float sky_openness(NodeLight light) {
    float day = daylight_of(light);
    return light.occlusion * mix(SHELTERED_SKY * day * day, 1.0, pow(day, OPEN_SKY_SHARPNESS));
}

// A stated sky has no ground, and comes from below as it does from above.
vec3 light_from_below(NodeLight light, Condition condition) {
    vec3 of_ground =
        condition.ground * shot.ground_albedo * (GROUND_BOUNCE * pow(daylight_of(light), 4.0));
    return has_scenery(condition) ? of_ground : condition.ambient_horizon * sky_openness(light);
}

vec3 light_from_shelter(NodeLight light, Condition condition) {
    return light_from_below(light, condition) *
           ((1.0 - sky_openness(light)) * (SHELTER_BOUNCE / GROUND_BOUNCE));
}

vec3 flame_light(NodeLight light) {
    return FLAME * (light.block * light.block * shot.settings.lamp);
}

// The walls round a surface are taken to be somewhat like it.
vec3 bounced_lamp_light(NodeLight light, vec3 albedo) {
    vec3 walls = min(mix(albedo, vec3(0.2), 0.5), MOST_BOUNCED);
    return flame_light(light) * LAMP_BOUNCE * walls / (1.0 - walls);
}

// Stands in for the lamps that are too far from the eye to be lit directly.
vec3 baked_flame_light(NodeLight light, float range) {
    return flame_light(light) *
           (BAKED_LAMP_LIGHT * light.block * smoothstep(shot.bake_start, shot.bake_end, range));
}

// Averaged by cosine about a normal.
vec3 daylight_around(vec3 normal, NodeLight light, Condition condition) {
    float fill = has_scenery(condition) ? shot.settings.sky_fill / USUAL_SKY_FILL : 1.0;
    return upper_sky_light(normal, condition) * sky_openness(light) +
           mix(light_from_below(light, condition), light_from_shelter(light, condition),
               0.5 + 0.5 * normal.y) *
               fill;
}
