// Holds the device's own operations against the runtime's. Each lane gives a bit for each kind that
// differed.

layout(binding = SKINK_BINDING_RESULTS, std430) writeonly buffer ResultBlock {
    uint faults[];
};

const uint KEEPS_DENORMALS = 1u;
const uint MISROUNDS_QUOTIENTS = 2u;
const uint MISROUNDS_TIES = 4u;
const uint ONE = 0x3F800000u;

uint scrambled(uint x) {
    x = (x ^ x >> 16) * 0x7FEB352Du;
    x = (x ^ x >> 15) * 0x846CA68Bu;
    return x ^ x >> 16;
}

// One lane in four has a product that lies at the very edge of the normal numbers.
uvec2 small_operands(uint lane, uvec2 chance) {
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

// A sum, a product and a conversion that each lie halfway between two floats.
uint skink_raw_tie_faults(const uint lane) {
    uint odd = 2u * lane + 1u;
    float x = uintBitsToFloat(ONE + lane), y = uintBitsToFloat(ONE + odd);
    uvec3 below = uvec3(ONE + lane, 0x3FC00000u + 3u * odd / 2u, 0x4B800000u + lane);
    vec3 own = vec3(x + uintBitsToFloat(0x33800000u), y * 1.5, float(0x1000000u + odd));
    return uint(floatBitsToUint(own) != below + (below & 1u));
}

void main() {
    uint lane = skink_lane();
    uvec2 chance = uvec2(scrambled(2u * lane), scrambled(2u * lane + 1u));
    faults[lane] = skink_raw_denormal_faults(small_operands(lane, chance)) * KEEPS_DENORMALS |
                   skink_raw_quotient_faults(chance) * MISROUNDS_QUOTIENTS |
                   skink_raw_tie_faults(lane) * MISROUNDS_TIES;
}
