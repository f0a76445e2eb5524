// What a route hands to the lighting.

struct Surface {
    vec3 position;
    vec3 to_eye;
    vec3 face_normal;
    vec3 normal; // with the normal map
    vec3 albedo;
    float roughness; // perceptual: GGX's alpha is its square
    float metal;
    float specular; // a dielectric reflects 0.16 of its square
    vec3 metal_f0;
    vec3 emission;
    vec3 backlight;
    float porosity;
    float occlusion; // the pack's
    float rim;       // 1 for cloth
};

// Luanti's light at a pixel, each value from 0 to 1.
struct NodeLight {
    float block;
    float sky;
    float occlusion;
};
