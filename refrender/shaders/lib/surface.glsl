// What a material hands to the lighting. plain_surface() has the defaults.

const float METAL_AS_ALBEDO = -1.0;

struct Surface {
    vec3 position;
    vec3 to_eye;
    vec3 face_normal;
    vec3 normal; // with the normal map
    vec3 albedo;
    float roughness; // perceptual: GGX's alpha is its square
    float metal;
    float specular; // a dielectric reflects 0.16 of its square
    vec3 metal_f0;  // or METAL_AS_ALBEDO
    vec3 emission;
    vec3 backlight;
    float porosity;
    float occlusion;   // the pack's
    float crown_shade; // the share of its tint that a coarse crown has lost
    float rim;         // 1 for cloth
    float mirror;      // the share of the sky's dome that shows in it
    float alpha;       // these two count only on a blended face
    vec3 transmittance;
    float height; // in its height field, or below 0 where it has none
    Relief relief;
    bool shadows_itself; // by a march through its relief
    bool is_lit;         // otherwise it is its emission alone
    bool takes_rain;
    bool has_even_fill;      // as an entity does
    bool ignores_node_light; // as a Godot shader does, unless it reads that itself
};

// Luanti's light at a pixel, each value from 0 to 1.
struct NodeLight {
    float block;
    float sky;
    float occlusion;
};
