#include "support/plain_operations.h"

#include "support/shader_rig.h"

#include <float.h>
#include <math.h>
#include <sys/param.h>

#define EXPECT(type, expression, ...)                                                              \
    LIST_APPEND(list, (expectation){type, expression, {__VA_ARGS__}})

const char wide_operands[] = "vec4 a = uintBitsToFloat(words[0]), b = uintBitsToFloat(words[1]);\n"
                             "vec4 c = uintBitsToFloat(words[2]), d = uintBitsToFloat(words[3]);\n"
                             "mat4 m = mat4(a, b, c, d);\n"
                             "int offset = int(words[0].z), count = int(words[0].w);\n"
                             "uvec2 spare; ivec2 halves; float whole;\n";

// Scaled, so that a number just under the least normal one is rounded like any other.
double rounded(double number) {
    double scale = fabs(number) < 1 ? 0x1p30 : 1;
    double near = (float)(number * scale) / scale;
    return fabs(near) < FLT_MIN ? copysign(0, number) : near;
}

double ulp_at(double number) {
    return ldexp(FLT_EPSILON, ilogb(fmin(fmax(fabs(number), FLT_MIN), FLT_MAX)));
}

static double number_in(uint32_t word) {
    return rounded(float_of(word));
}

static void read_numbers(const uint32_t *words, double numbers[OPERAND_WORDS]) {
    for (size_t i = 0; i < OPERAND_WORDS; i++) {
        numbers[i] = number_in(words[i]);
    }
}

static double plus(double a, double b) {
    return rounded(a + b);
}

static double times(double a, double b) {
    return rounded(a * b);
}

static double least(double a, double b) {
    return a < b || isnan(b) ? a : b;
}

static double most(double a, double b) {
    return a > b || isnan(b) ? a : b;
}

static double clamped(double x, double low, double high) {
    return least(most(x, low), high);
}

static double saturated(double x, double low, double high) {
    return isnan(x) ? 0 : clamped(trunc(x), low, high);
}

void expect_arithmetic(expectations *list, const uint32_t words[OPERAND_WORDS]) {
    double x = number_in(words[0]);
    double y = number_in(words[1]);
    EXPECT("float", "x + y", x + y);
    EXPECT("float", "x - y", x - y);
    EXPECT("float", "x * y", x * y);
    EXPECT("float", "x / y", x / y);
    EXPECT("float", "min(x, y)", least(x, y));
    EXPECT("float", "max(x, y)", most(x, y));
    EXPECT("float", "x < y ? x : y", x < y ? x : y);
    EXPECT("float", "-(x - y)", -rounded(x - y));
    EXPECT("uint", "uint(x < y) + 2u * uint(x >= y) + 4u * uint(x == y) + 8u * uint(x != y)",
           (x < y) + 2 * (x >= y) + 4 * (x == y) + 8 * (x != y));
    EXPECT("uint", "uint(!(x > y)) + 2u * uint(!(x <= y))", !(x > y) + 2 * !(x <= y));
}

static int32_t wrapped(int64_t number) {
    return (int32_t)(uint32_t)number;
}

static int64_t floored_remainder(int64_t a, int64_t b) {
    return b == 0 ? 0 : (a % b + b) % b;
}

static int highest_bit(uint32_t word) {
    return word ? ilogb(word) : -1;
}

static bool is_in_field(int64_t bit, int64_t offset, int64_t count) {
    return offset >= 0 && bit >= offset && bit < offset + count;
}

static void expect_bits(expectations *list, const uint32_t *words) {
    uint32_t u = words[0];
    int64_t offset = (int32_t)words[2];
    int64_t count = (int32_t)words[3];
    uint32_t field = 0;
    uint32_t inserted = u;
    uint32_t reversed = 0;
    for (int bit = 0; bit < 32; bit++) {
        if (is_in_field(bit, offset, count)) {
            field |= (u >> bit & 1) << (bit - offset);
            inserted = (inserted & ~(1U << bit)) | (words[1] >> (bit - offset) & 1) << bit;
        }
        reversed |= (u >> bit & 1) << (31 - bit);
    }
    bool is_negative = count > 0 && count <= 32 && field >> (count - 1);
    EXPECT("uint", "bitfieldExtract(u, offset, count)", field);
    EXPECT("int", "bitfieldExtract(i, offset, count)",
           wrapped(is_negative ? field - (INT64_C(1) << count) : field));
    EXPECT("uint", "bitfieldInsert(u, v, offset, count)", inserted);
    EXPECT("int", "bitfieldInsert(i, j, offset, count)", (int32_t)inserted);
    EXPECT("uint", "bitfieldReverse(u)", reversed);
    EXPECT("ivec4", "ivec4(bitCount(u), findLSB(u), findMSB(u), findMSB(i))", __builtin_popcount(u),
           highest_bit(u & -u), highest_bit(u), highest_bit(u >> 31 ? ~u : u));
}

void expect_integers(expectations *list, const uint32_t words[OPERAND_WORDS]) {
    uint32_t u = words[0];
    uint32_t v = words[1];
    int64_t i = (int32_t)u;
    int64_t j = (int32_t)v;
    EXPECT("int", "i / j", j ? wrapped(i / j) : 0);
    EXPECT("int", "i % j", wrapped(floored_remainder(i, j)));
    EXPECT("uint", "u / v", v ? (uint32_t)(u / v) : 0);
    EXPECT("uint", "u % v", v ? u % v : 0);
    EXPECT("ivec3", "ivec3(i << j, i >> j, u >> v)", (int32_t)(u << v % 32), (int32_t)u >> v % 32,
           (int32_t)(u >> v % 32));
    EXPECT("ivec3", "ivec3(i + j, i - j, i * j)", wrapped(i + j), wrapped(i - j), wrapped(i * j));
    EXPECT("ivec4", "ivec4(-i, abs(i), sign(i), abs(i) < 0)", wrapped(-i), wrapped(labs(i)),
           (i > 0) - (i < 0), i == INT32_MIN);
    EXPECT("ivec4", "ivec4(min(i, j), max(i, j), min(u, v), max(u, v))", (int32_t)MIN(i, j),
           (int32_t)MAX(i, j), (int32_t)MIN(u, v), (int32_t)MAX(u, v));
    EXPECT("int", "clamp(i, j, offset)", MIN((int32_t)MAX(i, j), (int32_t)words[2]));
    EXPECT("uint", "clamp(u, v, uint(offset))", MIN(MAX(u, v), words[2]));
    EXPECT("vec2", "vec2(i, u)", (double)i, u);
    EXPECT("uvec2", "uvec2(uaddCarry(u, v, spare.x), spare.x)", u + v, u + v < u);
    EXPECT("uvec2", "uvec2(usubBorrow(u, v, spare.x), spare.x)", u - v, u < v);
    EXPECT("uvec2", "(umulExtended(u, v, spare.x, spare.y), spare)",
           (uint32_t)((uint64_t)u * v >> 32), u * v);
    EXPECT("ivec2", "(imulExtended(i, j, halves.x, halves.y), halves)", wrapped(i * j >> 32),
           wrapped(i * j));
    expect_bits(list, words);
}

static void expect_parts(expectations *list, double x, int32_t j) {
    int exponent = 0;
    double significand = isfinite(x) ? frexp(x, &exponent) : x;
    double whole = 0;
    double fraction = modf(x, &whole);
    EXPECT("vec2", "vec2(frexp(x, halves.x), halves.x)", significand, exponent);
    EXPECT("vec2", "vec2(modf(x, whole), whole)", fraction, whole);
    EXPECT("float", "ldexp(x, j)", ldexp(x, j));
    EXPECT("float", "fract(x)", isfinite(x) ? fmin(x - floor(x), 1 - 0x1p-24) : NAN);
}

void expect_common(expectations *list, const uint32_t words[OPERAND_WORDS]) {
    double x = number_in(words[0]);
    double y = number_in(words[1]);
    double z = number_in(words[2]);
    double t = clamped(rounded(plus(z, -x) / plus(y, -x)), 0, 1);
    EXPECT("vec3", "vec3(-x, abs(x), sign(x))", -x, fabs(x), (x > 0) - (x < 0));
    EXPECT("vec4", "vec4(x - x, x / x, x + -x, x * x * x)", plus(x, -x),
           x == 0 || !isfinite(x) ? NAN : 1, plus(x, -x), times(x, x) * x);
    EXPECT("vec3", "vec3(floor(x), ceil(x), trunc(x))", floor(x), ceil(x), trunc(x));
    EXPECT("vec2", "vec2(round(x), roundEven(x))", nearbyint(x), nearbyint(x));
    EXPECT("ivec4", "ivec4(isnan(x), isinf(x), bool(x), x != x)", !!isnan(x), !!isinf(x), x != 0,
           !!isnan(x));
    EXPECT("int", "int(x)", saturated(x, INT32_MIN, INT32_MAX));
    EXPECT("uint", "uint(x)", saturated(x, 0, UINT32_MAX));
    EXPECT("float", "float(int(x))", saturated(x, INT32_MIN, INT32_MAX) + 0.0);
    EXPECT("int", "floatBitsToInt(x)", isnan(x) ? 0x7FC00000 : (int32_t)bits_of((float)x));
    EXPECT("float", "intBitsToFloat(i)", x);
    EXPECT("float", "sqrt(x)", sqrt(x));
    EXPECT("float", "sqrt(x * x)", sqrt(times(x, x)));
    EXPECT("float", "mod(x, y)", x - times(y, floor(rounded(x / y))));
    EXPECT("float", "clamp(x, y, z)", clamped(x, y, z));
    EXPECT("vec2", "vec2(clamp(x, 0.0, 1.0), max(abs(x), 0.0))", clamped(x, 0, 1),
           most(fabs(x), 0));
    EXPECT("float", "mix(x, y, z)", z == 1 ? y : x + times(plus(y, -x), z));
    EXPECT("float", "mix(x, y, z < 0.5)", z < 0.5 ? y : x);
    EXPECT("float", "step(x, y)", y < x ? 0 : 1);
    EXPECT("ivec3", "ivec3(y + z < 0.0, step(0.0, z - y), sign(z + x))", plus(y, z) < 0,
           !(plus(z, -y) < 0), (plus(z, x) > 0) - (plus(z, x) < 0));
    EXPECT("float", "smoothstep(x, y, z)", times(t, t) * plus(3, -2 * t));
    EXPECT("vec2", "vec2(fma(x, y, z), x * y + z)", times(x, y) + z, times(x, y) + z);
    EXPECT("vec2", "vec2(x + y + z, x + 0.1 + 0.2)", plus(x, y) + z, plus(x, 0.1F) + 0.2F);
    expect_parts(list, x, (int32_t)words[1]);
}

static void expect_near(expectations *list, const char *expression, double value, double ulps,
                        double absolute) {
    LIST_APPEND(list, (expectation){"float", expression, {value}, ulps * ulp_at(value) + absolute});
}

static double power(double x, double y) {
    double size = exp2(y * log2(fabs(x)));
    if (y == 0 || (x < 0 && y != floor(y))) {
        return y == 0 ? 1 : NAN;
    }
    return x < 0 && fabs(fmod(y, 2)) == 1 ? -size : size;
}

// No bound is looser than Vulkan's, or than what Vulkan's formula would inherit.
void expect_elementary(expectations *list, const uint32_t words[OPERAND_WORDS]) {
    double x = number_in(words[0]);
    double y = number_in(words[1]);
    double size = fmin(fabs(x), log((double)FLT_MAX));
    double size_of_power = fmin(fabs(log(fabs(power(x, y)))), log((double)FLT_MAX));
    expect_near(list, "inversesqrt(x)", 1 / sqrt(x), 2, 0);
    expect_near(list, "radians(x)", x * M_PI / 180, 1.5, 0);
    expect_near(list, "degrees(x)", x * 180 / M_PI, 1.5, 0);
    expect_near(list, "exp2(x)", exp2(x), 2, 0);
    expect_near(list, "exp(x)", exp(x), 3 + 2 * size, 0);
    expect_near(list, "log2(x)", log2(x), 3, x > 0.5 && x < 2 ? 0x1p-24 : 0);
    expect_near(list, "log(x)", log(x), 3, x > 0.5 && x < 2 ? 0x1p-24 : 0);
    expect_near(list, "pow(x, y)", power(x, y), 3 + 4 * size_of_power, 0);
    double of_angle = size < M_PI_4 ? 0 : 0x1p-36; // what is lost with the whole turns
    expect_near(list, "sin(x)", sin(x), 3, of_angle);
    expect_near(list, "cos(x)", cos(x), 3, of_angle);
    expect_near(list, "tan(x)", tan(x), 5, of_angle * (1 + tan(x) * tan(x)));
    expect_near(list, "asin(x)", asin(x), 5, 0);
    expect_near(list, "acos(x)", acos(x), 5, 0);
    expect_near(list, "atan(x)", atan(x), 5, 0);
    expect_near(list, "atan(y, x)", atan2(y, x + 0.0), 5, 0);
    expect_near(list, "sinh(x)", sinh(x), 3 + 2 * size, size < 0.5 ? 0 : 3 * ulp_at(exp(-size)));
    expect_near(list, "cosh(x)", cosh(x), 3.5 + 2 * size, 0);
    expect_near(list, "tanh(x)", tanh(x), 8, 0);
    expect_near(list, "asinh(x)", asinh(x), 3, size < 1 ? 0x1p-22 : 0);
    expect_near(list, "acosh(x)", acosh(x), 3, size < 2 ? 0x1p-22 : 0);
    expect_near(list, "atanh(x)", atanh(x), 3, size < 0.5 ? 0x1p-22 : 0);
}

static uint32_t packed(const double *numbers, int bits, bool is_signed) {
    uint32_t word = 0;
    for (int at = 0; at < 32; at += bits) {
        double share = clamped(*numbers++, -is_signed, 1);
        int32_t level = (int32_t)nearbyint(times(share, (1 << (bits - is_signed)) - 1));
        word |= ((uint32_t)level & ((1U << bits) - 1)) << at;
    }
    return word;
}

static void expect_unpacked(expectations *list, const char *expression, uint32_t word, int bits,
                            bool is_signed) {
    expectation made = {bits == 8 ? "vec4" : "vec2", expression};
    for (int at = 0; at < 32; at += bits) {
        int level = (int)(word >> at & ((1U << bits) - 1));
        level -= is_signed && level >> (bits - 1) ? 1 << bits : 0;
        made.values[at / bits] = fmax((double)level / ((1 << (bits - is_signed)) - 1), -1);
    }
    LIST_APPEND(list, made);
}

static uint32_t to_half(double x) {
    int exponent = fabs(x) < 0x1p-14 ? -14 : ilogb(fmin(fabs(x), 0x1p16));
    double bits = (exponent + 14) * 1024 + nearbyint(ldexp(fabs(x), 10 - exponent));
    return isnan(x) ? 0x7E00 : (uint32_t)fmin(bits, 0x7C00) | (signbit(x) ? 0x8000 : 0);
}

static double from_half(uint32_t bits) {
    int exponent = (int)(bits >> 10 & 31);
    int fraction = (int)(bits & 1023);
    double size = exponent == 31 ? (fraction ? NAN : INFINITY)
                                 : ldexp(fraction + (exponent ? 1024 : 0), MAX(exponent, 1) - 25);
    return bits & 0x8000 ? -size : size;
}

void expect_packing(expectations *list, const uint32_t words[OPERAND_WORDS]) {
    double a[OPERAND_WORDS];
    read_numbers(words, a);
    EXPECT("uint", "packUnorm4x8(a)", packed(a, 8, false));
    EXPECT("uint", "packSnorm4x8(a)", packed(a, 8, true));
    EXPECT("uint", "packUnorm2x16(vec2(x, y))", packed(a, 16, false));
    EXPECT("uint", "packSnorm2x16(vec2(x, y))", packed(a, 16, true));
    EXPECT("uint", "packHalf2x16(vec2(x, y))", to_half(a[0]) | to_half(a[1]) << 16);
    EXPECT("vec2", "unpackHalf2x16(u)", from_half(words[0]), from_half(words[0] >> 16));
    expect_unpacked(list, "unpackUnorm4x8(u)", words[0], 8, false);
    expect_unpacked(list, "unpackSnorm4x8(u)", words[0], 8, true);
    expect_unpacked(list, "unpackUnorm2x16(u)", words[0], 16, false);
    expect_unpacked(list, "unpackSnorm2x16(u)", words[0], 16, true);
}

// From here on, Vulkan gives formulas. These follow them, and round each step correctly.
static double strided_dot(const double *a, size_t stride, const double *b, size_t size) {
    double sum = times(a[0], b[0]);
    for (size_t i = 1; i < size; i++) {
        sum = plus(sum, times(a[i * stride], b[i]));
    }
    return sum;
}

static double dot(const double *a, const double *b, size_t size) {
    return strided_dot(a, 1, b, size);
}

static double length(const double *a, size_t size) {
    return size == 1 ? fabs(*a) : rounded(sqrt(dot(a, a, size)));
}

static double crossed(const double *a, const double *b, size_t i) {
    return times(a[(i + 1) % 3], b[(i + 2) % 3]) - times(a[(i + 2) % 3], b[(i + 1) % 3]);
}

static double refracted(const double *a, const double *b, double eta, size_t size, size_t i) {
    double cosine = dot(b, a, size);
    double k = plus(1, -times(times(eta, eta), plus(1, -times(cosine, cosine))));
    return k < 0 ? 0 : times(eta, a[i]) - times(plus(times(eta, cosine), rounded(sqrt(k))), b[i]);
}

void expect_geometry(expectations *list, const uint32_t words[OPERAND_WORDS]) {
    double a[OPERAND_WORDS];
    read_numbers(words, a);
    const double *b = &a[4];
    const double *c = &a[8];
    const double apart[] = {plus(a[0], -b[0]), plus(a[1], -b[1])};
    double twice = times(2, dot(b, a, 2));
    double facing = dot(c, b, 3) < 0 ? 1 : -1;
    EXPECT("vec4", "vec4(dot(x, b.x), dot(a.xy, b.xy), dot(a.xyz, b.xyz), dot(a, b))", dot(a, b, 1),
           dot(a, b, 2), dot(a, b, 3), dot(a, b, 4));
    EXPECT("vec4", "vec4(length(x), length(a.xy), length(a.xyz), length(a))", length(a, 1),
           length(a, 2), length(a, 3), length(a, 4));
    EXPECT("vec2", "vec2(distance(x, b.x), distance(a.xy, b.xy))", length(apart, 1),
           length(apart, 2));
    EXPECT("vec3", "cross(a.xyz, b.xyz)", crossed(a, b, 0), crossed(a, b, 1), crossed(a, b, 2));
    EXPECT("vec4", "vec4(normalize(a.xyz), normalize(x))", a[0] / length(a, 3), a[1] / length(a, 3),
           a[2] / length(a, 3), a[0] / length(a, 1));
    EXPECT("vec3", "faceforward(a.xyz, b.xyz, c.xyz)", facing * a[0], facing * a[1], facing * a[2]);
    EXPECT("vec2", "reflect(a.xy, b.xy)", a[0] - times(twice, b[0]), a[1] - times(twice, b[1]));
    EXPECT("vec3", "vec3(refract(a.xy, b.xy, c.x), refract(x, b.x, c.x))",
           refracted(a, b, c[0], 2, 0), refracted(a, b, c[0], 2, 1), refracted(a, b, c[0], 1, 0));
    EXPECT("vec4", "vec4(a.xy * b.x, b.x / a.xy)", a[0] * b[0], a[1] * b[0], b[0] / a[0],
           b[0] / a[1]);
    EXPECT("vec2", "min(a.xy, b.x)", least(a[0], b[0]), least(a[1], b[0]));
    EXPECT("ivec2", "ivec2(a.xy == b.xy, any(notEqual(a.xy, a.yx)))", a[0] == b[0] && a[1] == b[1],
           a[0] != a[1]);
}

// Of the columns and rows of a mat4 that the masks name. With a `sign` of 1, it sums the sizes of
// the terms, to which its error is in proportion.
static double minor_of(const double *m, unsigned columns, unsigned rows, int sign) {
    double sum = columns == 0;
    double factor = 1;
    for (int row = 0; columns && row < 4; row++) {
        if (rows >> row & 1) {
            double entry = m[4 * __builtin_ctz(columns) + row];
            sum += factor * (sign > 0 ? fabs(entry) : entry) *
                   minor_of(m, columns & (columns - 1), rows & ~(1U << row), sign);
            factor *= sign;
        }
    }
    return sum;
}

// Vulkan fixes no order for these, so they have a bound, where no step can leave the floats' range.
static void expect_inverse(expectations *list, const double *m, int size, bool is_moderate) {
    static const char *const texts[][3] = {{"mat2", "determinant(mat2(m))", "inverse(mat2(m))"},
                                           {"mat3", "determinant(mat3(m))", "inverse(mat3(m))"},
                                           {"mat4", "determinant(m)", "inverse(m)"}};
    const char *const *text = texts[size - 2];
    unsigned all = (1U << size) - 1;
    double rounding = size * (double)FLT_EPSILON;
    double determinant = minor_of(m, all, all, -1);
    double error = rounding * minor_of(m, all, all, 1);
    expectation inverse = {text[0], text[2]};
    for (int i = 0; i < size * size; i++) {
        unsigned columns = all & ~(1U << i % size);
        unsigned rows = all & ~(1U << i / size);
        double value = minor_of(m, columns, rows, -1) / determinant;
        double slack = rounding * minor_of(m, columns, rows, 1) + fabs(value) * error;
        inverse.values[i] = (i % size + i / size) % 2 ? -value : value;
        inverse.slack = fmax(inverse.slack, slack / (fabs(determinant) - error));
    }
    inverse.slack = is_moderate && fabs(determinant) > error ? inverse.slack : INFINITY;
    LIST_APPEND(list, inverse);
    LIST_APPEND(list,
                (expectation){"float", text[1], {determinant}, is_moderate ? error : INFINITY});
}

void expect_matrices(expectations *list, const uint32_t words[OPERAND_WORDS]) {
    double m[OPERAND_WORDS];
    read_numbers(words, m);
    const double *d = &m[12];
    expectation product = {"mat2x4", "mat3x4(m) * mat2x3(m)"};
    for (size_t i = 0; i < 8; i++) {
        product.values[i] = strided_dot(&m[i % 4], 4, &m[i / 4 * 4], 3);
    }
    LIST_APPEND(list, product);
    EXPECT("vec2", "mat4x2(m) * d", strided_dot(m, 4, d, 4), strided_dot(&m[1], 4, d, 4));
    EXPECT("vec2", "d.xyz * mat2x3(m)", dot(d, m, 3), dot(d, &m[4], 3));
    EXPECT("mat2", "mat2(a) * d.x", m[0] * d[0], m[1] * d[0], m[2] * d[0], m[3] * d[0]);
    EXPECT("mat2", "mat2(a) / d.x", m[0] * rounded(1 / d[0]), m[1] * rounded(1 / d[0]),
           m[2] * rounded(1 / d[0]), m[3] * rounded(1 / d[0]));
    EXPECT("mat2", "matrixCompMult(mat2(a), -mat2(d))", m[0] * -d[0], m[1] * -d[1], m[2] * -d[2],
           m[3] * -d[3]);
    EXPECT("mat3x2", "outerProduct(a.xy, d.xyz)", m[0] * d[0], m[1] * d[0], m[0] * d[1],
           m[1] * d[1], m[0] * d[2], m[1] * d[2]);
    EXPECT("mat3x2", "transpose(mat2x3(m))", m[0], m[4], m[1], m[5], m[2], m[6]);
    EXPECT("vec2", "mat2(2.0) * a.xy", plus(times(2, m[0]), 0 * m[1]),
           plus(0 * m[0], times(2, m[1])));
    bool is_moderate = true;
    for (size_t i = 0; i < OPERAND_WORDS; i++) {
        is_moderate &= fabs(m[i]) > 0x1p-20 && fabs(m[i]) < 0x1p20;
    }
    for (int size = 2; size <= 4; size++) {
        expect_inverse(list, m, size, is_moderate);
    }
}
