// What water does to light on its way through. The further it goes, the less shows of what lies
// beyond, and the more of the water's own colour.

// Halvings of the light for each node of the way: by murk, and in a channel that the colour lacks.
const float MURK_PER_NODE = 0.25;
const float DYE_PER_NODE = 2.0;
const float MURK_SCATTERED_SHARE = 0.5; // of the light that murk stops; the rest is absorbed

Body body_of_water(vec3 albedo, float nodes) {
    float path = nodes * shot.settings.absorption;
    // The weakest channel goes long before the next, or blue water would turn sand mauve.
    vec3 lack = 1.0 - hue_of(albedo);
    vec3 squared = lack * lack;
    vec3 dyed = squared * squared * lack * (-DYE_PER_NODE * path);
    float clear = exp2(-MURK_PER_NODE * path);
    vec3 dye = exp2(dyed);
    return Body(MURK_SCATTERED_SHARE * (1.0 - clear), dye * clear);
}
