// What lies under a see-through skin.

struct Body {
    float opacity; // the share of the skin that is lit as a node is
    vec3 passes;   // the share of what lies behind that shows
};

// A colour at its full brightness: what a dye leaves of white light.
vec3 hue_of(vec3 albedo) {
    const float DARKEST = 1e-4;
    return (albedo + DARKEST) / (strongest(albedo) + DARKEST);
}
