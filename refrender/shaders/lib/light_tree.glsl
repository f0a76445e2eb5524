// Picks a lamp or a glowing triangle by what it is likely to give, through scene/light_tree.h.
// Conty and Kulla, "Importance Sampling of Many Lights with Adaptive Tree Splitting" (2018).

layout(binding = BINDING_LIGHTS) uniform usamplerBuffer light_records;

const float FACING_MARGIN = 0.01; // of a cosine, since a receiver's normal is kept in bytes
const float GRAZING_SHARE =
    0.3; // a normal map may turn a texel towards a light that grazes its face

// A place that takes light. With no normal, it takes light from all sides.
struct Receiver {
    vec3 position;
    vec3 normal;
};

// Of one side of a node. Its lamps count at least as much as the brightest could give, or one that
// is near would be starved for sharing a large box.
float light_importance(int address, float brightest_lamp, float reach, Receiver receiver) {
    vec4 low = uintBitsToFloat(texelFetch(light_records, address));
    vec4 high = uintBitsToFloat(texelFetch(light_records, address + 1));
    vec3 extent = 0.5 * (high.xyz - low.xyz);
    vec3 offset = low.xyz + extent - receiver.position;
    vec3 gap = max(abs(offset) - extent, 0.0);
    float nearest = dot(gap, gap);
    float usual = dot(offset, offset) + dot(extent, extent) * (1.0 / 3.0) + TINY;
    float lamps = lamp_window(nearest, reach) *
                  max(low.w / lamp_spread(usual), brightest_lamp / lamp_spread(nearest));
    float height = dot(receiver.normal, offset) + dot(abs(receiver.normal), extent);
    float cosine = height / sqrt(usual);
    float facing = cosine > -FACING_MARGIN ? mix(GRAZING_SHARE, 1.0, saturate(cosine)) : 0.0;
    return (lamps + high.w / usual) * facing;
}

struct LightChoice {
    int number;
    float chance; // 0 if no light reaches the receiver
};

// Goes to the light `wanted`, or if that is below 0, to the one that `u` picks.
LightChoice descend_light_tree(Receiver receiver, int wanted, float u, bool is_needed) {
    LightChoice choice = LightChoice(0, float(is_needed));
    int node = 0;
    int count = pass.wave.light_count;
    while (count > 1 && choice.chance > 0.0) {
        int address = node * LIGHT_NODE_TEXELS;
        uvec4 last = texelFetch(light_records, address + 4);
        int left_count = int(last.x);
        vec3 lamps = uintBitsToFloat(last.yzw);
        float left = light_importance(address, lamps.x, lamps.z, receiver);
        float sum = left + light_importance(address + 2, lamps.y, lamps.z, receiver);
        float left_chance = left / sum;
        bool is_picked = happens(left_chance, u);
        bool goes_left = wanted < 0 ? is_picked : wanted < choice.number + left_count;
        choice.chance *= sum > 0.0 ? (goes_left ? left_chance : 1.0 - left_chance) : 0.0;
        choice.number += goes_left ? 0 : left_count;
        node += goes_left ? 1 : left_count;
        count = goes_left ? left_count : count - left_count;
    }
    return choice;
}

// A triangle's corners. A lamp has its position, its light, and its reach.
struct LocalLight {
    vec3 first;
    vec3 second;
    vec3 third;
    uint triangle; // NO_TRIANGLE for a lamp
};

LocalLight load_light(int number) {
    int address = pass.wave.light_count * LIGHT_NODE_TEXELS + number * LIGHT_TEXELS;
    uvec4 first = texelFetch(light_records, address);
    return LocalLight(uintBitsToFloat(first.xyz),
                      uintBitsToFloat(texelFetch(light_records, address + 1).xyz),
                      uintBitsToFloat(texelFetch(light_records, address + 2).xyz), first.w);
}

// Heitz, "A Low-Distortion Map Between Triangle and Square" (2019).
vec3 point_on_light(LocalLight light, vec2 u) {
    vec2 weights = u - 0.5 * min(u.x, u.y);
    return light.first + weights.x * (light.second - light.first) +
           weights.y * (light.third - light.first);
}

// Per solid angle, of a point on it that lies that far in that direction.
float light_density(LocalLight light, vec3 direction, float range) {
    vec3 area = 0.5 * cross(light.second - light.first, light.third - light.first);
    return range * range / max(abs(dot(area, direction)), TINY);
}
