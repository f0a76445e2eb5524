// The sky's dome, as the camera and as surfaces see it.

const float DOME_EXPONENT = 0.45;

// The top colour's share in a direction. The lower half of the dome is the horizon's colour.
float dome_share(float direction_y) {
    return direction_y > 0.0 ? pow(direction_y, DOME_EXPONENT) : 0.0;
}

// The same, averaged by cosine about a normal: a parabola through the integral's values for a floor
// (0.816), a wall (0.318) and a ceiling (0).
float dome_share_around(float normal_y) {
    return 0.318 + normal_y * (0.408 + 0.090 * normal_y);
}

vec3 to_true_sun(Condition condition) {
    return condition.is_moon != 0 ? -condition.to_sun : condition.to_sun;
}

// The sky without its sun, moon, stars and clouds. `share` is dome_share() of the unit direction.
vec3 clear_sky(vec3 direction, float share, Condition condition) {
    vec3 dome = mix(condition.dome_horizon, condition.dome_top, share);
    if (is_natural()) {
        float sunward = saturate(0.5 + 0.5 * dot(direction, to_true_sun(condition)));
        dome += condition.glow * (pow(sunward, 6.0) * pow(1.0 - abs(direction.y), 4.0));
    }
    return dome;
}

// What the glow adds to the light on surfaces: as much as it shows, but spread over the sun's half
// of the sky. `sunward` is a cosine to the sun, or two thirds of one for the mean about a normal.
vec3 spread_glow(float sunward, Condition condition) {
    const float MEAN_GLOW = 0.024;
    return condition.glow * (MEAN_GLOW * shot.settings.ambient * (1.0 + sunward));
}

// Whether the sky is the natural look's own, and not one that is stated or the goanna look's.
bool has_scenery(Condition condition) {
    return is_natural() && shot_has(FEATURE_OUTDOORS) && condition.lit_cloud.g > 0.0;
}

// The radiance that a surface gets from the open sky in a direction. Scenery has land below its
// horizon.
vec3 sky_light_from(vec3 direction, Condition condition) {
    vec3 above = mix(condition.ambient_horizon, condition.ambient_top, dome_share(direction.y)) +
                 spread_glow(dot(direction, to_true_sun(condition)), condition);
    return has_scenery(condition) && direction.y < 0.0 ? condition.ground * DISTANT_GROUND_ALBEDO
                                                       : above;
}

// What comes of it from above the horizon, averaged by cosine about a normal.
vec3 upper_sky_light(vec3 normal, Condition condition) {
    float upness = 0.5 + 0.5 * normal.y;
    vec3 glow = spread_glow(dot(normal, to_true_sun(condition)) * (2.0 / 3.0), condition);
    return (condition.ambient_horizon + glow) * upness +
           (condition.ambient_top - condition.ambient_horizon) * dome_share_around(normal.y);
}
