// Holds the device's own operations against the runtime's. Each lane gives a bit for each kind that
// differed.

layout(binding = SKINK_BINDING_RESULTS, std430) writeonly buffer ResultBlock {
    uint faults[];
};

const uint KEEPS_DENORMALS = 1u;
const uint MISROUNDS_QUOTIENTS = 2u;

uint scrambled(uint x) {
    x = (x ^ x >> 16) * 0x7FEB352Du;
    x = (x ^ x >> 15) * 0x846CA68Bu;
    return x ^ x >> 16;
}

// One lane in four has a product that lies at the very edge of the normal numbers.
uvec2 small_operands(uint lane, uvec2 chance) {
    const uint ONE = 0x3F800000u;
    uvec2 at_edge = uvec2(SKINK_LEADING_BIT + (chance.x & 3u), ONE - (chance.y & 7u));
    uvec2 about_edge = chance & 0x81FFFFFFu | uvec2(0u, (lane & 1u) * 0x3E000000u);
    return (lane & 3u) == 0u ? at_edge : about_edge;
}

uint skink_raw_mismatch(const float own, const float wanted) {
    return uint(all(bvec2(floatBitsToUint(own) != floatBitsToUint(wanted), !isnan(wanted))));
}

// No other operation needs to flush, since a product flushes all bits that become a float.
uint skink_raw_denormal_faults(const uvec2 bits) {
    vec2 x = uintBitsToFloat(bits);
    vec2 f = uintBitsToFloat(uvec2(skink_raw_flush(bits.x), skink_raw_flush(bits.y)));
    return skink_raw_mismatch(x.x + x.y, skink_raw_add(f.x, f.y)) |
           skink_raw_mismatch(x.x * x.y, skink_raw_multiply(f.x, f.y)) |
           uint(x.x < x.y != f.x < f.y);
}

uint skink_raw_quotient_faults(const uvec2 bits) {
    vec2 x = uintBitsToFloat(bits);
    return skink_raw_mismatch(x.x / x.y, skink_raw_divide(x.x, x.y)) |
           skink_raw_mismatch(sqrt(x.x), skink_raw_sqrt(x.x));
}

void main() {
    uint lane = skink_lane();
    uvec2 chance = uvec2(scrambled(2u * lane), scrambled(2u * lane + 1u));
    faults[lane] = skink_raw_denormal_faults(small_operands(lane, chance)) * KEEPS_DENORMALS |
                   skink_raw_quotient_faults(chance) * MISROUNDS_QUOTIENTS;
}
