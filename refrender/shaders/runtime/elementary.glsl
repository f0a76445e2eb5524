// GLSL's functions of one number. Each series is Taylor's, cut where the next term is lost in
// rounding.

const float SKINK_PI = 3.14159265358979;
const float SKINK_LN_2 = 0.693147180559945;

float skink_round(const float x) {
    return roundEven(x);
}

float skink_sign(const float x) {
    return float(int(x > 0.0) - int(x < 0.0));
}

float skink_step(const float edge, const float x) {
    return float(!(x < edge));
}

// Just under a whole number, the difference would round up to 1.
float skink_fract(const float x) {
    float rest = x - floor(x);
    return mix(rest, 0.99999994, rest == 1.0);
}

float skink_mod(const float x, const float y) {
    return x - y * floor(x / y);
}

float skink_whole(const float x) {
    return trunc(x);
}

float skink_fraction(const float x) {
    return skink_raw_with_sign(mix(x - trunc(x), 0.0, isinf(x)), x);
}

// Exact at both ends, and where they agree.
float skink_mix(const float from, const float to, const float share) {
    return mix(from + (to - from) * share, to, share == 1.0);
}

float skink_smoothstep(const float start, const float end, const float x) {
    float t = clamp((x - start) / (end - start), 0.0, 1.0);
    return t * t * (3.0 - 2.0 * t);
}

float skink_fma(const float a, const float b, const float c) {
    return a * b + c;
}

float skink_radians(const float x) {
    return x * (SKINK_PI / 180.0);
}

float skink_degrees(const float x) {
    return x * (180.0 / SKINK_PI);
}

float skink_inversesqrt(const float x) {
    return 1.0 / sqrt(x);
}

// From -126 to 127.
float skink_raw_power_of_two(const int exponent) {
    return intBitsToFloat(exponent + SKINK_BIAS << 23);
}

float skink_ldexp(const float x, const int exponent) {
    int bounded = clamp(exponent, -300, 300);
    float third = skink_raw_power_of_two(bounded / 3);
    return x * third * third * skink_raw_power_of_two(bounded - 2 * (bounded / 3));
}

bool skink_has_exponent(const float x) {
    return all(bvec2(x != 0.0, !isinf(x))) && !isnan(x);
}

int skink_exponent(const float x) {
    int stored = int((floatBitsToUint(x) & SKINK_INFINITY) >> 23);
    return skink_has_exponent(x) ? stored + 1 - SKINK_BIAS : 0;
}

float skink_significand(const float x) {
    return ldexp(x, -skink_exponent(x));
}

float skink_raw_exp2(const float x) {
    float bounded = skink_raw_clamp(x, -128.0, 129.0);
    float whole = floor(bounded + 0.5);
    float t = (bounded - whole) * SKINK_LN_2;
    float tail = 1.0 / 24.0 + t * (1.0 / 120.0 + t * (1.0 / 720.0 + t * (1.0 / 5040.0)));
    float series = 1.0 + t * (1.0 + t * (1.0 / 2.0 + t * (1.0 / 6.0 + t * tail)));
    float scaled = intBitsToFloat(floatBitsToInt(series) + (int(whole) << 23));
    return mix(mix(mix(scaled, 0.0, x < -126.0), uintBitsToFloat(SKINK_INFINITY), x >= 128.0), x,
               isnan(x));
}

// The exponent of a positive number, and a significand that lies about 1.
vec2 skink_raw_split(const float x) {
    const int ROOT_OF_HALF = 0x3F3504F3;
    int exponent = floatBitsToInt(x) - ROOT_OF_HALF >> 23;
    return vec2(float(exponent), intBitsToFloat(floatBitsToInt(x) - (exponent << 23)));
}

// `z` is the tanh of half the significand's natural logarithm.
float skink_raw_finish_log2(const float x, const float exponent, const float z) {
    float z2 = z * z;
    float series = z2 * (1.0 / 3.0 + z2 * (1.0 / 5.0 + z2 * (1.0 / 7.0 + z2 * (1.0 / 9.0))));
    float infinity = uintBitsToFloat(SKINK_INFINITY);
    float plain = mix(x, exponent + (2.0 / SKINK_LN_2) * (z + z * series), x < infinity);
    return mix(mix(plain, -infinity, x == 0.0), uintBitsToFloat(SKINK_NAN), x < 0.0);
}

float skink_log2(const float x) {
    vec2 parts = skink_raw_split(x);
    return skink_raw_finish_log2(x, parts.x, (parts.y - 1.0) / (parts.y + 1.0));
}

float skink_exp(const float x) {
    return exp2(x * (1.0 / SKINK_LN_2));
}

float skink_log(const float x) {
    return log2(x) * SKINK_LN_2;
}

// As in C, a negative base has whole powers, and anything to the power of 0 is 1.
float skink_raw_finish_pow(const float size, const float base, const float exponent) {
    float of_negative = mix(-size, size, floor(0.5 * exponent) * 2.0 == floor(exponent));
    of_negative = mix(uintBitsToFloat(SKINK_NAN), of_negative, floor(exponent) == exponent);
    return mix(mix(size, of_negative, base < 0.0), 1.0, exponent == 0.0);
}

float skink_pow(const float base, const float exponent) {
    return skink_raw_finish_pow(exp2(exponent * log2(abs(base))), base, exponent);
}

// Three words of 1 / (2 pi), from the word before its point.
uvec3 skink_raw_turn_words(const uint first) {
    uvec3 words = uvec3(0u, 0x28BE60DBu, 0x9391054Au);
    words = mix(words, uvec3(words.yz, 0x7F09D5F4u), bvec3(first > 0u));
    words = mix(words, uvec3(words.yz, 0x7D4D3770u), bvec3(first > 1u));
    words = mix(words, uvec3(words.yz, 0x36D8A566u), bvec3(first > 2u));
    return mix(words, uvec3(words.yz, 0x4F10E410u), bvec3(first > 3u));
}

// The sine and the cosine. Whole turns are taken off in integers, as in Payne and Hanek, "Radian
// Reduction for Trigonometric Functions" (1983), so that the sine in a hash is right at any size.
vec2 skink_raw_sine_and_cosine(const float x) {
    const uint EXPONENT_AT_FIRST_BIT = 118u;
    uint bits = floatBitsToUint(x) & ~SKINK_SIGN;
    uint significand = bits & SKINK_FRACTION | SKINK_LEADING_BIT;
    uint skipped = max(bits >> 23, EXPONENT_AT_FIRST_BIT) - EXPONENT_AT_FIRST_BIT;
    uvec3 words = skink_raw_turn_words(skipped >> 5);
    uvec2 window = words.xy << (skipped & 31u) | words.yz >> 1 >> (~skipped & 31u);
    uint turn;
    uint finer;
    umulExtended(significand, window.y, turn, finer);
    turn += significand * window.x;

    bool is_small = abs(x) < 0.25 * SKINK_PI;
    uint quadrant = mix(turn + 0x20000000u >> 30, 0u, is_small);
    float rest = float(int(turn - (quadrant << 30))) + float(int(finer >> 8)) * (1.0 / 16777216.0);
    float r = mix(rest * (SKINK_PI / 2147483648.0), abs(x), is_small);
    float r2 = r * r;
    float odd = 1.0 / 6.0 - r2 * (1.0 / 120.0 - r2 * (1.0 / 5040.0 - r2 * (1.0 / 362880.0)));
    float even = 1.0 / 2.0 - r2 * (1.0 / 24.0 - r2 * (1.0 / 720.0 - r2 * (1.0 / 40320.0)));
    vec2 pair = vec2(r - r * r2 * odd, 1.0 - r2 * even);
    uvec2 result = floatBitsToUint(mix(pair, pair.yx, bvec2((quadrant & 1u) != 0u)));
    result ^= uvec2(quadrant << 30 ^ floatBitsToUint(x), quadrant + 1u << 30) & SKINK_SIGN;
    return uintBitsToFloat(mix(result, uvec2(SKINK_NAN), bvec2(bits >= SKINK_INFINITY)));
}

float skink_raw_sin(const float x) {
    return skink_raw_sine_and_cosine(x).x;
}

float skink_raw_cos(const float x) {
    return skink_raw_sine_and_cosine(x).y;
}

float skink_tan(const float x) {
    vec2 pair = skink_raw_sine_and_cosine(x);
    return pair.x / pair.y;
}

// From 0 to 1.
float skink_atan_of_slope(const float slope) {
    const float TAN_OF_AN_EIGHTH_PI = 0.41421356;
    bool is_steep = slope > TAN_OF_AN_EIGHTH_PI;
    float t = mix(slope, (slope - 1.0) / (slope + 1.0), is_steep);
    float t2 = t * t;
    float tail = 1.0 / 9.0 - t2 * (1.0 / 11.0 - t2 * (1.0 / 13.0 - t2 * (1.0 / 15.0)));
    float angle = t - t * t2 * (1.0 / 3.0 - t2 * (1.0 / 5.0 - t2 * (1.0 / 7.0 - t2 * tail)));
    return mix(angle, angle + 0.25 * SKINK_PI, is_steep);
}

float skink_atan(const float y, const float x) {
    bool is_steep = abs(y) > abs(x);
    vec2 legs = abs(mix(vec2(y, x), vec2(x, y), bvec2(is_steep)));
    float angle = skink_atan_of_slope(mix(legs.x / legs.y, sign(legs.x), legs.x == legs.y));
    angle = mix(angle, 0.5 * SKINK_PI - angle, is_steep);
    return skink_raw_with_sign(mix(angle, SKINK_PI - angle, x < 0.0), y);
}

float skink_atan(const float x) {
    return atan(x, 1.0);
}

float skink_asin(const float x) {
    return atan(x, sqrt((1.0 - x) * (1.0 + x)));
}

float skink_acos(const float x) {
    return atan(sqrt((1.0 - x) * (1.0 + x)), x);
}

// Both go by the exponential's root, which cannot overflow before the result does.
float skink_cosh(const float x) {
    float root = exp(0.5 * abs(x));
    return 0.5 * root * root + 0.5 / (root * root);
}

float skink_sinh(const float x) {
    float root = exp(0.5 * abs(x));
    float x2 = x * x;
    float series = x + x * x2 * (1.0 / 6.0 + x2 * (1.0 / 120.0 + x2 * (1.0 / 5040.0)));
    return skink_raw_with_sign(mix(0.5 * root * root - 0.5 / (root * root), series, x2 < 0.25), x);
}

float skink_tanh(const float x) {
    const float SATURATED = 10.0;
    return mix(sinh(x) / cosh(x), sign(x), abs(x) > SATURATED);
}

// Past it, the 1 beside a square is lost, and later the square would overflow.
const float SKINK_LARGE = 65536.0;

float skink_asinh(const float x) {
    float size = abs(x);
    float angle = mix(log(size + sqrt(x * x + 1.0)), log(size) + SKINK_LN_2, size > SKINK_LARGE);
    return skink_raw_with_sign(mix(angle, size, size < 1.0 / 256.0), x);
}

float skink_acosh(const float x) {
    float angle = log(x + sqrt(x - 1.0) * sqrt(x + 1.0));
    return mix(angle, log(x) + SKINK_LN_2, x > SKINK_LARGE);
}

float skink_atanh(const float x) {
    return mix(0.5 * log((1.0 + x) / (1.0 - x)), x, abs(x) < 1.0 / 256.0);
}
