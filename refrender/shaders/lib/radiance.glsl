// For the passes that write radiance.

layout(binding = BINDING_RADIANCE_OUT, std430) writeonly buffer RadianceBlock {
    uvec4 stored_radiance[];
};

void store_radiance(Pixel pixel, int condition, vec3 colour, float range) {
    if (!pixel.is_helper) {
        stored_radiance[radiance_index(pixel, condition)] = floatBitsToUint(vec4(colour, range));
    }
}
