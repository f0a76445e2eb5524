// The light that the final gather has found: see render/gather.h.

layout(binding = BINDING_GATHERED) uniform usamplerBuffer gathered_records;

// What reaches the pixel's face, and how far that stands in for the vertices' light.
vec4 gathered_light(int condition) {
    vec4 gathered = uintBitsToFloat(
        texelFetch(gathered_records, int(skink_lane()) * shot.condition_count + condition));
    return vec4(gathered.rgb, shot.has_gathered != 0 ? gathered.w : 0.0);
}
