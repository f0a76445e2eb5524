// Operators and GLSL's built-in functions. Most become calls of the runtime's functions.
#include "compiler/lowering.h"

#include "support/byte_reader.h"

#include <spirv/unified1/GLSL.std.450.h>
#include <string.h>

enum {
    MOST_MULTIPLIED_POWER = 16, // pow() with a whole literal exponent up to this multiplies
    SHIFT_MASK = 31,
    BITS_OF_ONE = 0x3F800000,
};

typedef struct rule {
    const char *function;
    bool takes_literals; // other than zero, since it only compares them
    const char *second;  // gives a second result, in a struct or through a pointer
} rule;

static const rule operator_rules[] = {
    [SpvOpConvertFToU] = {"to_uint"},
    [SpvOpConvertFToS] = {"to_int"},
    [SpvOpUDiv] = {"quotient"},
    [SpvOpSDiv] = {"quotient"},
    [SpvOpUMod] = {"remainder"},
    [SpvOpSMod] = {"remainder"},
    [SpvOpFMod] = {"mod"},
    [SpvOpDot] = {"dot"},
    [SpvOpBitFieldInsert] = {"insert_bits"},
    [SpvOpBitFieldSExtract] = {"extract_bits"},
    [SpvOpBitFieldUExtract] = {"extract_bits"},
};

// A row with no function is left to the driver, since Vulkan fixes its result.
#define FIXED                                                                                      \
    { "" }
static const rule function_rules[GLSLstd450Count] = {
    [GLSLstd450Round] = {"round"},
    [GLSLstd450RoundEven] = FIXED,
    [GLSLstd450Trunc] = FIXED,
    [GLSLstd450FAbs] = FIXED,
    [GLSLstd450SAbs] = FIXED,
    [GLSLstd450FSign] = {"sign"},
    [GLSLstd450SSign] = FIXED,
    [GLSLstd450Floor] = FIXED,
    [GLSLstd450Ceil] = FIXED,
    [GLSLstd450Fract] = {"fract"},
    [GLSLstd450Radians] = {"radians"},
    [GLSLstd450Degrees] = {"degrees"},
    [GLSLstd450Sin] = {"sin"},
    [GLSLstd450Cos] = {"cos"},
    [GLSLstd450Tan] = {"tan"},
    [GLSLstd450Asin] = {"asin"},
    [GLSLstd450Acos] = {"acos"},
    [GLSLstd450Atan] = {"atan"},
    [GLSLstd450Sinh] = {"sinh"},
    [GLSLstd450Cosh] = {"cosh"},
    [GLSLstd450Tanh] = {"tanh"},
    [GLSLstd450Asinh] = {"asinh"},
    [GLSLstd450Acosh] = {"acosh"},
    [GLSLstd450Atanh] = {"atanh"},
    [GLSLstd450Atan2] = {"atan"},
    [GLSLstd450Pow] = {"pow"},
    [GLSLstd450Exp] = {"exp"},
    [GLSLstd450Log] = {"log"},
    [GLSLstd450Exp2] = {"exp2"},
    [GLSLstd450Log2] = {"log2"},
    [GLSLstd450Sqrt] = {"sqrt"},
    [GLSLstd450InverseSqrt] = {"inversesqrt"},
    [GLSLstd450Determinant] = {"determinant"},
    [GLSLstd450MatrixInverse] = {"inverse"},
    [GLSLstd450Modf] = {"fraction", .second = "whole"},
    [GLSLstd450ModfStruct] = {"fraction", .second = "whole"},
    [GLSLstd450FMin] = {"min", true},
    [GLSLstd450UMin] = FIXED,
    [GLSLstd450SMin] = FIXED,
    [GLSLstd450FMax] = {"max", true},
    [GLSLstd450UMax] = FIXED,
    [GLSLstd450SMax] = FIXED,
    [GLSLstd450FClamp] = {"clamp", true},
    [GLSLstd450UClamp] = {"clamp"},
    [GLSLstd450SClamp] = {"clamp"},
    [GLSLstd450FMix] = {"mix"},
    [GLSLstd450Step] = {"step", true},
    [GLSLstd450SmoothStep] = {"smoothstep"},
    [GLSLstd450Fma] = {"fma"},
    [GLSLstd450Frexp] = {"significand", .second = "exponent"},
    [GLSLstd450FrexpStruct] = {"significand", .second = "exponent"},
    [GLSLstd450Ldexp] = {"ldexp"},
    [GLSLstd450PackSnorm4x8] = {"packSnorm4x8"},
    [GLSLstd450PackUnorm4x8] = {"packUnorm4x8"},
    [GLSLstd450PackSnorm2x16] = {"packSnorm2x16"},
    [GLSLstd450PackUnorm2x16] = {"packUnorm2x16"},
    [GLSLstd450PackHalf2x16] = {"packHalf2x16"},
    [GLSLstd450UnpackSnorm2x16] = {"unpackSnorm2x16"},
    [GLSLstd450UnpackUnorm2x16] = {"unpackUnorm2x16"},
    [GLSLstd450UnpackHalf2x16] = {"unpackHalf2x16"},
    [GLSLstd450UnpackSnorm4x8] = {"unpackSnorm4x8"},
    [GLSLstd450UnpackUnorm4x8] = {"unpackUnorm4x8"},
    [GLSLstd450Length] = {"length"},
    [GLSLstd450Distance] = {"distance"},
    [GLSLstd450Cross] = {"cross"},
    [GLSLstd450Normalize] = {"normalize"},
    [GLSLstd450FaceForward] = {"faceforward"},
    [GLSLstd450Reflect] = {"reflect"},
    [GLSLstd450Refract] = {"refract"},
    [GLSLstd450FindILsb] = FIXED,
    [GLSLstd450FindSMsb] = FIXED,
    [GLSLstd450FindUMsb] = FIXED,
};

value float_operation(lowering *pass, SpvOp op, value a, value b) {
    native_arithmetic native = pass->options->native;
    if (native.flushes_denormals && (op != SpvOpFDiv || native.rounds_quotients)) {
        return emit(pass, op, a.type, WORDS(a.id, b.id));
    }
    const char *name = op == SpvOpFAdd   ? "add"
                       : op == SpvOpFSub ? "subtract"
                       : op == SpvOpFMul ? "multiply"
                                         : "divide";
    return call_runtime(pass, name, a.type, VALUES(a, b));
}

static bool holds_zero(const spirv_module *module, uint32_t constant) {
    const uint32_t *definition = module->definitions[constant];
    if (op_of(definition) != SpvOpConstantComposite) {
        return flushed_float_bits(constant_bits(module, constant)) << 1 == 0;
    }
    bool does = false;
    for (uint32_t i = 3; i < length_of(definition); i++) {
        does |= holds_zero(module, definition[i]);
    }
    return does;
}

// Beside an unknown, a driver has no shortcut for any literal but zero. Even to compare with zero
// is unsafe: Mesa makes `a + b < 0` into `a < -b`, though the sum may be flushed.
static value unless_zero(lowering *pass, uint32_t id) {
    bool is_safe = is_constant(&pass->module, id) && !holds_zero(&pass->module, id);
    return is_safe ? operand(pass, id) : hidden_operand(pass, id);
}

static value factor(lowering *pass, uint32_t id, uint32_t other) {
    return (is_constant(&pass->module, other) ? hidden_operand : unless_zero)(pass, id);
}

static value times_scalar(lowering *pass, value vector, value scalar) {
    return float_operation(pass, SpvOpFMul, vector, splat_to(pass, vector.type, scalar));
}

static value matrix_times_vector(lowering *pass, value matrix, value vector) {
    value sum = {0};
    for (uint32_t i = 0; i < part_count(&pass->module, matrix.type); i++) {
        value column = extract(pass, matrix, i);
        value term = times_scalar(pass, column, extract(pass, vector, i));
        sum = i == 0 ? term : float_operation(pass, SpvOpFAdd, sum, term);
    }
    return sum;
}

static value part_of_product(lowering *pass, SpvOp op, value a, value b, uint32_t index) {
    switch (op) {
    case SpvOpMatrixTimesScalar:
        return times_scalar(pass, extract(pass, a, index), b);
    case SpvOpVectorTimesMatrix:
        return call_runtime(pass, "dot", 0, VALUES(a, extract(pass, b, index)));
    case SpvOpMatrixTimesMatrix:
        return matrix_times_vector(pass, a, extract(pass, b, index));
    default:
        return times_scalar(pass, a, extract(pass, b, index));
    }
}

static value binary_operation(lowering *pass, const uint32_t *instruction) {
    SpvOp op = op_of(instruction);
    value a = factor(pass, instruction[3], instruction[4]);
    value b = factor(pass, instruction[4], instruction[3]);
    if (op <= SpvOpFDiv) {
        return float_operation(pass, op, a, b);
    }
    if (op == SpvOpVectorTimesScalar || op == SpvOpMatrixTimesVector) {
        return (op == SpvOpVectorTimesScalar ? times_scalar : matrix_times_vector)(pass, a, b);
    }
    value parts[MAX_VECTOR_SIZE];
    uint32_t count = part_count(&pass->module, instruction[1]);
    for (uint32_t i = 0; i < count; i++) {
        parts[i] = part_of_product(pass, op, a, b, i);
    }
    return construct(pass, instruction[1], parts, count);
}

static uint32_t uint_type_like(const lowering *pass, uint32_t type) {
    return pass->types[SCALAR_UINT][packed_size(&pass->module, type)];
}

static value shift(lowering *pass, const uint32_t *instruction) {
    value count = operand(pass, instruction[4]);
    value mask = splat_to(pass, uint_type_like(pass, count.type), uint_constant(pass, SHIFT_MASK));
    count = emit(pass, SpvOpBitwiseAnd, count.type, WORDS(count.id, mask.id));
    return emit(pass, op_of(instruction), instruction[1], WORDS(instruction[3], count.id));
}

static value as_type(lowering *pass, uint32_t type, value given) {
    return given.type == type ? given : emit(pass, SpvOpBitcast, type, WORDS(given.id));
}

// The driver may know the bits. A device that flushes denormals must still never hold one, since
// Mesa 26 may test it as an integer: a product flushes it.
static value float_of_bits(lowering *pass, uint32_t type, value bits) {
    if (!pass->options->native.flushes_denormals) {
        return hide_float(pass, call_runtime(pass, "flush", bits.type, &bits, 1), type);
    }
    value one = hide_float(pass, uint_constant(pass, BITS_OF_ONE), pass->types[SCALAR_FLOAT][1]);
    return times_scalar(pass, hide_float(pass, bits, type), one);
}

static value reinterpret(lowering *pass, uint32_t type, value given) {
    uint32_t words = uint_type_like(pass, type);
    if (scalar_kind_of(&pass->module, given.type) == SCALAR_FLOAT) {
        return as_type(pass, type, call_runtime(pass, "bits_of", words, &given, 1));
    }
    if (scalar_kind_of(&pass->module, type) != SCALAR_FLOAT) {
        return as_type(pass, type, given);
    }
    return float_of_bits(pass, type, as_type(pass, words, given));
}

// The driver may know the integer, as in a loop that it unrolls.
static value to_float(lowering *pass, const uint32_t *instruction) {
    value given = operand(pass, instruction[3]);
    value converted = emit(pass, op_of(instruction), instruction[1], WORDS(given.id));
    return hide_float(pass, as_type(pass, uint_type_like(pass, given.type), converted),
                      instruction[1]);
}

static value call_twice(lowering *pass, const rule *found, uint32_t type, const uint32_t *operands,
                        uint32_t count) {
    const spirv_module *module = &pass->module;
    value given = hidden_operand(pass, operands[0]);
    uint32_t second_type =
        count > 1 ? pointee_of(module, operand(pass, operands[1]).id) : part_type(module, type, 1);
    value first = call_runtime(pass, found->function, given.type, &given, 1);
    value second = call_runtime(pass, found->second, second_type, &given, 1);
    if (count == 1) {
        return construct(pass, type, VALUES(first, second));
    }
    append_instruction(&pass->function.code, SpvOpStore, WORDS(operands[1], second.id));
    return first;
}

static value apply(lowering *pass, const rule *found, uint32_t type, const uint32_t *operands,
                   uint32_t count) {
    if (found->second) {
        return call_twice(pass, found, type, operands, count);
    }
    value arguments[MAX_ARGUMENTS];
    for (uint32_t i = 0; i < count; i++) {
        arguments[i] = (found->takes_literals ? unless_zero : hidden_operand)(pass, operands[i]);
    }
    return call_runtime(pass, found->function, type, arguments, count);
}

// 0 unless the operand is a literal that has the same small whole number in each component.
static uint32_t whole_exponent(const spirv_module *module, uint32_t id) {
    const uint32_t *definition = module->definitions[id];
    if (op_of(definition) == SpvOpConstantComposite) {
        bool is_splat = true;
        for (uint32_t i = 4; i < length_of(definition); i++) {
            is_splat &= definition[i] == definition[3];
        }
        return is_splat ? whole_exponent(module, definition[3]) : 0;
    }
    float number = as_float(constant_bits(module, id));
    bool is_small = number >= 1 && number <= MOST_MULTIPLIED_POWER;
    return is_small && (float)(uint32_t)number == number ? (uint32_t)number : 0;
}

static value whole_power(lowering *pass, value base, uint32_t exponent) {
    if (exponent == 1) {
        return base;
    }
    value half = whole_power(pass, base, exponent / 2);
    value square = float_operation(pass, SpvOpFMul, half, half);
    return exponent % 2 ? float_operation(pass, SpvOpFMul, square, base) : square;
}

static value built_in_function(lowering *pass, const uint32_t *instruction) {
    native_arithmetic native = pass->options->native;
    uint32_t function = instruction[4];
    const rule *found = &function_rules[function];
    uint32_t exponent =
        function == GLSLstd450Pow ? whole_exponent(&pass->module, instruction[6]) : 0;
    if (exponent) {
        return whole_power(pass, hidden_operand(pass, instruction[5]), exponent);
    }
    if (!found->function) {
        refuse(pass, "this function has no exact form: its result would depend on the driver");
        return (value){0};
    }
    if (!*found->function ||
        (function == GLSLstd450Sqrt && native.flushes_denormals && native.rounds_quotients)) {
        return emit(pass, SpvOpExtInst, instruction[1], &instruction[3],
                    length_of(instruction) - 3);
    }
    return apply(pass, found, instruction[1], &instruction[5], length_of(instruction) - 5);
}

// It has no id for an instruction that is not arithmetic.
static value lowered(lowering *pass, const uint32_t *instruction) {
    SpvOp op = op_of(instruction);
    if (op < COUNT_OF(operator_rules) && operator_rules[op].function) {
        return apply(pass, &operator_rules[op], instruction[1], &instruction[3],
                     length_of(instruction) - 3);
    }
    if (op == SpvOpFAdd || op == SpvOpFSub || op == SpvOpFMul || op == SpvOpFDiv ||
        (op >= SpvOpVectorTimesScalar && op <= SpvOpOuterProduct)) {
        return binary_operation(pass, instruction);
    }
    if (op >= SpvOpFOrdEqual && op <= SpvOpFUnordGreaterThanEqual) {
        value a = unless_zero(pass, instruction[3]);
        value b = unless_zero(pass, instruction[4]);
        return emit(pass, op, instruction[1], WORDS(a.id, b.id));
    }
    switch (op) {
    case SpvOpFNegate:
        return emit(pass, op, instruction[1], &instruction[3], 1);
    case SpvOpShiftRightLogical:
    case SpvOpShiftRightArithmetic:
    case SpvOpShiftLeftLogical:
        return shift(pass, instruction);
    case SpvOpBitcast:
        return reinterpret(pass, instruction[1], operand(pass, instruction[3]));
    case SpvOpConvertSToF:
    case SpvOpConvertUToF:
        return to_float(pass, instruction);
    case SpvOpExtInst:
        return instruction[3] == pass->glsl_functions ? built_in_function(pass, instruction)
                                                      : (value){0};
    default:
        return (value){0};
    }
}

bool lower_arithmetic(lowering *pass, const uint32_t *instruction) {
    value result = lowered(pass, instruction);
    if (result.id) {
        define(pass, instruction, result);
    }
    return result.id != 0;
}
