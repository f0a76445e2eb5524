// IEEE 754 single precision, rounded to nearest, with denormals as zero and one NaN.

const uint SKINK_SIGN = 0x80000000u;
const uint SKINK_INFINITY = 0x7F800000u; // also the mask of the exponent
const uint SKINK_NAN = 0x7FC00000u;
const uint SKINK_FRACTION = 0x007FFFFFu;
const uint SKINK_LEADING_BIT = 0x00800000u;
const uint SKINK_HALF = 0x3F000000u;
const int SKINK_BIAS = 127;

// It comes first, since the pass needs uint to be declared before any sampler.
uint skink_raw_flush(const uint bits) {
    return mix(bits, bits & SKINK_SIGN, (bits & SKINK_INFINITY) == 0u);
}

// The pass takes its types from the module, so each must be in it.
void skink_raw_name_types(bvec2 a, bvec3 b, bvec4 c, ivec2 d, ivec3 e, ivec4 f, uvec2 g, uvec3 h,
                          uvec4 i) {
}

uint skink_raw_bits_of(const float x) {
    return mix(skink_raw_flush(floatBitsToUint(x)), SKINK_NAN,
               (floatBitsToUint(x) & ~SKINK_SIGN) > SKINK_INFINITY);
}

float skink_raw_with_sign(const float size, const float x) {
    return uintBitsToFloat(floatBitsToUint(size) & ~SKINK_SIGN | floatBitsToUint(x) & SKINK_SIGN);
}

// From here to the root, each is called only on a device whose own operation differs.

float skink_raw_add(const float a, const float b) {
    return uintBitsToFloat(skink_raw_flush(floatBitsToUint(a + b)));
}

float skink_raw_subtract(const float a, const float b) {
    return uintBitsToFloat(skink_raw_flush(floatBitsToUint(a - b)));
}

// Devices differ on a product that rounds up to the least normal number. Four times that product is
// rounded like any other, and says which side it is on.
float skink_raw_multiply(const float a, const float b) {
    uint raised = floatBitsToUint(a * 4.0 * b);
    uint size = raised & ~SKINK_SIGN;
    uint lowered =
        mix(raised - 2u * SKINK_LEADING_BIT, raised & SKINK_SIGN, size < 3u * SKINK_LEADING_BIT);
    return mix(a * b, uintBitsToFloat(lowered), size < 4u * SKINK_LEADING_BIT);
}

// These three spare a GPU its slow conversions. A significand stands for a number from 1 to 2.
float skink_raw_of_significand(const uint significand) {
    return uintBitsToFloat(significand + SKINK_HALF);
}

int skink_raw_significand_of(const float x) {
    return int(floatBitsToUint(x) - SKINK_HALF);
}

int skink_raw_nearest_int(const float small) {
    const float ROUNDER = 12582912.0; // whose unit in the last place is 1
    return floatBitsToInt(small + ROUNDER) - floatBitsToInt(ROUNDER);
}

// The device's quotient is within a few units. The remainder is exact in integers, and corrects it.
uint skink_raw_divide_significands(const uint dividend, const uint divisor, const uint doublings) {
    float per_divisor = 1.0 / skink_raw_of_significand(divisor);
    int quotient = skink_raw_significand_of(skink_raw_of_significand(dividend + (doublings << 23)) *
                                            per_divisor);
    int rest = int((dividend << 23 + doublings) - uint(quotient) * divisor);
    int steps = skink_raw_nearest_int(float(rest) * (per_divisor / float(SKINK_LEADING_BIT)));
    rest = 2 * (rest - steps * int(divisor));
    return uint(quotient + steps + int(rest > int(divisor)) - int(rest < -int(divisor)));
}

float skink_raw_divide(const float a, const float b) {
    uvec2 sizes = floatBitsToUint(vec2(a, b)) & ~SKINK_SIGN;
    uvec2 significands = sizes & SKINK_FRACTION | SKINK_LEADING_BIT;
    uint is_less = uint(significands.x < significands.y);
    int exponent = int((sizes.x >> 23) - (sizes.y >> 23) - is_less) + SKINK_BIAS;
    uint size = (uint(exponent - 1) << 23) +
                skink_raw_divide_significands(significands.x, significands.y, is_less);
    size = mix(mix(size, SKINK_INFINITY, exponent > 2 * SKINK_BIAS), 0u, exponent <= 0);

    bvec2 is_zero = lessThan(sizes, uvec2(SKINK_LEADING_BIT));
    bvec2 is_infinite = equal(sizes, uvec2(SKINK_INFINITY));
    bvec2 gives = bvec2(is_zero.x || is_infinite.y, is_infinite.x || is_zero.y);
    size = mix(mix(size, 0u, gives.x), SKINK_INFINITY, gives.y);
    size = mix(size, SKINK_NAN, any(bvec2(all(gives), max(sizes.x, sizes.y) > SKINK_INFINITY)));
    return uintBitsToFloat(size | (floatBitsToUint(a) ^ floatBitsToUint(b)) & SKINK_SIGN);
}

float skink_raw_sqrt(const float x) {
    uint bits = skink_raw_flush(floatBitsToUint(x));
    uint exponent = (bits >> 23) + uint(SKINK_BIAS);
    uint significand = bits & SKINK_FRACTION | SKINK_LEADING_BIT;
    float square = skink_raw_of_significand(significand + (exponent << 23 & SKINK_LEADING_BIT));
    float per_root = inversesqrt(square);
    int root = skink_raw_significand_of(square * per_root);
    int whole = int(significand << 23 + (exponent & 1u));
    root += skink_raw_nearest_int(float(whole - root * root) *
                                  (per_root * (0.5 / float(SKINK_LEADING_BIT))));
    int rest = whole - root * root;
    uint result = ((exponent >> 1) - 1u << 23) + uint(root + int(rest > root) - int(rest <= -root));
    result = mix(mix(result, bits, bits == SKINK_INFINITY), SKINK_NAN, bits > SKINK_INFINITY);
    return uintBitsToFloat(mix(result, bits, bits << 1 == 0u));
}

// A NaN loses to a number, and of two zeros the second wins.
float skink_raw_min(const float a, const float b) {
    return mix(mix(b, a, a < b), a, isnan(b));
}

float skink_raw_max(const float a, const float b) {
    return mix(mix(b, a, a > b), a, isnan(b));
}

float skink_raw_clamp(const float x, const float least, const float most) {
    return skink_raw_min(skink_raw_max(x, least), most);
}

int skink_raw_clamp(const int x, const int least, const int most) {
    return min(max(x, least), most);
}

uint skink_raw_clamp(const uint x, const uint least, const uint most) {
    return min(max(x, least), most);
}

// Conversions saturate, and take NaN to 0.
int skink_raw_to_int(const float x) {
    const float LIMIT = 2147483648.0;
    return mix(mix(int(mix(0.0, x, abs(x) < LIMIT)), 0x7FFFFFFF, x >= LIMIT), int(SKINK_SIGN),
               x <= -LIMIT);
}

uint skink_raw_to_uint(const float x) {
    const float LIMIT = 4294967296.0;
    return mix(uint(mix(0.0, x, all(bvec2(x > 0.0, x < LIMIT)))), 0xFFFFFFFFu, x >= LIMIT);
}

// By zero, both give zero.
uint skink_raw_quotient(const uint a, const uint b) {
    return mix(a / max(b, 1u), 0u, b == 0u);
}

uint skink_raw_remainder(const uint a, const uint b) {
    return a % max(b, 1u);
}

int skink_raw_quotient(const int a, const int b) {
    int size = int(skink_raw_quotient(uint(abs(a)), uint(abs(b))));
    return mix(size, -size, (a ^ b) < 0);
}

// It takes the divisor's sign, as SPIR-V has it.
int skink_raw_remainder(const int a, const int b) {
    int size = int(skink_raw_remainder(uint(abs(a)), uint(abs(b))));
    return mix(size, -size, a < 0) + mix(0, b, all(bvec2((a ^ b) < 0, size != 0)));
}

// The bits past the word's end are left out.
uint skink_raw_bit_field(const int offset, const int count) {
    uint ones = mix((1u << (count & 31)) - 1u, 0xFFFFFFFFu, count > 31);
    return mix(ones << (offset & 31), 0u, any(bvec2(count<0, uint(offset)> 31u)));
}

uint skink_raw_extract_bits(const uint word, const int offset, const int count) {
    return (word & skink_raw_bit_field(offset, count)) >> (offset & 31);
}

int skink_raw_extract_bits(const int word, const int offset, const int count) {
    int spare = 32 - min(count, 32) & 31;
    return int(skink_raw_extract_bits(uint(word), offset, count)) << spare >> spare;
}

uint skink_raw_insert_bits(const uint word, const uint bits, const int offset, const int count) {
    uint field = skink_raw_bit_field(offset, count);
    return word & ~field | bits << (offset & 31) & field;
}

int skink_raw_insert_bits(const int word, const int bits, const int offset, const int count) {
    return int(skink_raw_insert_bits(uint(word), uint(bits), offset, count));
}

uvec4 skink_raw_bound_fetch(const uvec4 texel, const int index, const int size) {
    return texel * uint(uint(index) < uint(size));
}
