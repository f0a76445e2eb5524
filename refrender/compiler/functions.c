// Writes each function that the entry point can reach, callees first.
#include "compiler/lowering.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define STAGE_FUNCTION RUNTIME_PREFIX "stage("
#define FEATURES_FUNCTION RUNTIME_PREFIX "features("
#define DISCARD_FUNCTION RUNTIME_PREFIX "discard("

enum {
    SIGNATURE_BYTES = 256,
    WORKGROUP_Z = 2, // every dispatch is one workgroup deep
};

// Instructions whose results Vulkan fixes. `values` counts the leading operands that may be floats.
typedef struct plain_range {
    SpvOp first;
    SpvOp last;
    uint32_t values;
} plain_range;

enum {
    ALL_OPERANDS = UINT16_MAX
};

static const plain_range plain_ranges[] = {
    {SpvOpFunction, SpvOpFunctionEnd},
    {SpvOpVectorShuffle, SpvOpVectorShuffle, 2},
    {SpvOpCompositeConstruct, SpvOpCompositeConstruct, ALL_OPERANDS},
    {SpvOpCompositeExtract, SpvOpCompositeExtract, 1},
    {SpvOpCompositeInsert, SpvOpCompositeInsert, 2},
    {SpvOpCopyObject, SpvOpTranspose, 1},
    {SpvOpSNegate, SpvOpSNegate},
    {SpvOpIAdd, SpvOpIAdd},
    {SpvOpISub, SpvOpISub},
    {SpvOpIMul, SpvOpIMul},
    {SpvOpIAddCarry, SpvOpSMulExtended},
    {SpvOpAny, SpvOpIsInf},
    {SpvOpLogicalEqual, SpvOpLogicalNot},
    {SpvOpSelect, SpvOpSelect, ALL_OPERANDS},
    {SpvOpIEqual, SpvOpFUnordGreaterThanEqual},
    {SpvOpBitwiseOr, SpvOpNot},
    {SpvOpBitReverse, SpvOpBitCount},
    {SpvOpPhi, SpvOpPhi},
    {SpvOpSelectionMerge, SpvOpSelectionMerge},
    {SpvOpSwitch, SpvOpSwitch},
    {SpvOpReturn, SpvOpReturn},
    {SpvOpReturnValue, SpvOpReturnValue, 1},
};

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static void write_signature(char *signature, const char *name, const uint32_t *types,
                            size_t count) {
    int used = snprintf(signature, SIGNATURE_BYTES, "%.*s", (int)strcspn(name, "("), name);
    for (size_t i = 0; i < count && used < SIGNATURE_BYTES; i++) {
        used += snprintf(signature + used, SIGNATURE_BYTES - (size_t)used, " %u", types[i]);
    }
}

void index_runtime(lowering *pass) {
    const spirv_module *module = &pass->module;
    FOR_EACH_INSTRUCTION (at, module->functions, module->end) {
        const char *name = op_of(at) == SpvOpFunction ? module->names[at[2]] : "";
        if (starts_with(name, RUNTIME_PREFIX)) {
            const uint32_t *type = module->definitions[at[4]];
            name += strlen(starts_with(name, RAW_PREFIX) ? RAW_PREFIX : RUNTIME_PREFIX);
            char signature[SIGNATURE_BYTES];
            write_signature(signature, name, &type[3], length_of(type) - 3);
            if (name_table_add(&pass->signatures, signature) == pass->runtime.count) {
                LIST_APPEND(&pass->runtime, at[2]);
            }
        }
    }
}

uint32_t find_runtime(const lowering *pass, const char *name, const value *arguments,
                      size_t count) {
    uint32_t types[MAX_ARGUMENTS];
    for (size_t i = 0; i < count; i++) {
        types[i] = arguments[i].type;
    }
    char signature[SIGNATURE_BYTES];
    write_signature(signature, name, types, count);
    size_t place = 0;
    return name_table_find(&pass->signatures, signature, &place) ? pass->runtime.items[place] : 0;
}

value call_by_id(lowering *pass, uint32_t function, const value *arguments, size_t count) {
    reach_function(pass, function);
    uint32_t *operands = allocate(1 + count, sizeof *operands);
    operands[0] = function;
    for (size_t i = 0; i < count; i++) {
        operands[1 + i] = arguments[i].id;
    }
    value result =
        emit(pass, SpvOpFunctionCall, type_of(&pass->module, function), operands, 1 + count);
    free(operands);
    return result;
}

static value call_by_component(lowering *pass, const char *name, uint32_t type,
                               const value *arguments, size_t count) {
    const spirv_module *module = &pass->module;
    value results[MAX_VECTOR_SIZE];
    for (uint32_t component = 0; component < part_count(module, type); component++) {
        value scalars[MAX_ARGUMENTS];
        for (size_t i = 0; i < count; i++) {
            bool is_vector = op_of_id(module, arguments[i].type) == SpvOpTypeVector;
            scalars[i] = is_vector ? extract(pass, arguments[i], component) : arguments[i];
        }
        results[component] = call_runtime(pass, name, part_type(module, type, 0), scalars, count);
    }
    return construct(pass, type, results, part_count(module, type));
}

value call_runtime(lowering *pass, const char *name, uint32_t type, const value *arguments,
                   size_t count) {
    uint32_t function = find_runtime(pass, name, arguments, count);
    if (function) {
        return call_by_id(pass, function, arguments, count);
    }
    if (op_of_id(&pass->module, type) == SpvOpTypeVector) {
        return call_by_component(pass, name, type, arguments, count);
    }
    refuse(pass, "%s has no exact form for these types", name);
    return (value){0, type};
}

static bool lower_call(lowering *pass, const uint32_t *instruction) {
    if (op_of(instruction) != SpvOpFunctionCall) {
        return false;
    }
    const char *name = pass->module.names[instruction[3]];
    if (starts_with(name, STAGE_FUNCTION)) {
        run_stage(pass);
        return true;
    }
    if (starts_with(name, FEATURES_FUNCTION)) {
        define(pass, instruction, uint_constant(pass, pass->options->features));
        return true;
    }
    pass->made->discards |= starts_with(name, DISCARD_FUNCTION);
    uint32_t count = length_of(instruction) - 4;
    value *arguments = allocate(count, sizeof *arguments);
    for (uint32_t i = 0; i < count; i++) {
        arguments[i] = hidden_operand(pass, instruction[4 + i]);
    }
    value result = call_by_id(pass, overridden_function(pass, instruction[3]), arguments, count);
    if (op_of_id(&pass->module, result.type) != SpvOpTypeVoid) {
        define(pass, instruction, result);
    }
    free(arguments);
    return true;
}

static bool copy_plain(lowering *pass, const uint32_t *instruction) {
    const plain_range *range = plain_ranges;
    while (op_of(instruction) < range->first || op_of(instruction) > range->last) {
        if (++range == plain_ranges + COUNT_OF(plain_ranges)) {
            return false;
        }
    }
    uint32_t count = length_of(instruction) - 1;
    uint32_t first_value = result_type_of(instruction) ? 2 : 0;
    uint32_t *operands = allocate(count, sizeof *operands);
    for (uint32_t i = 0; i < count; i++) {
        bool is_value = i >= first_value && i - first_value < range->values;
        operands[i] = is_value ? hidden_operand(pass, instruction[1 + i]).id : instruction[1 + i];
    }
    append_instruction(&pass->function.code, op_of(instruction), operands, count);
    free(operands);
    return true;
}

static void lower_instruction(lowering *pass, const uint32_t *instruction) {
    if (pass->ids[result_type_of(instruction)].is_unsupported) {
        // A variable has no line, so its first use is refused.
        pass->ids[instruction[2]].is_unsupported = true;
        if (op_of(instruction) != SpvOpVariable) {
            operand(pass, instruction[2]);
        }
    } else if (lower_call(pass, instruction) || lower_memory(pass, instruction)) {
        return;
    } else if (pass->function.is_raw) {
        copy_instruction(&pass->function.code, instruction);
    } else if (!lower_arithmetic(pass, instruction) && !lower_flow(pass, instruction) &&
               !lower_image(pass, instruction) && !lower_print(pass, instruction) &&
               !copy_plain(pass, instruction)) {
        refuse(pass, "this has no exact form: its result would depend on the driver (SPIR-V op %u)",
               op_of(instruction));
    }
}

// It follows the variables, which must open the first block.
static void start_body(lowering *pass, const uint32_t *function) {
    declare_loop_flags(pass, function);
    value workgroup = emit(pass, SpvOpLoad, pass->types[SCALAR_UINT][3],
                           WORDS(operand(pass, pass->workgroup).id));
    pass->function.hidden_zero = extract(pass, workgroup, WORKGROUP_Z).id;
}

static void lower_function(lowering *pass, const uint32_t *function) {
    bool is_in_body = pass->function.is_raw;
    bool has_ended = false;
    for (const uint32_t *at = function; !has_ended && !pass->has_failed; at += length_of(at)) {
        SpvOp op = op_of(at);
        if (op == SpvOpLine) {
            pass->function.line = line_named_by(&pass->module, at);
        } else if (op != SpvOpNoLine) {
            if (!is_in_body && pass->function.block && op != SpvOpVariable) {
                start_body(pass, function);
                is_in_body = true;
            }
            lower_instruction(pass, at);
        }
        has_ended = op == SpvOpFunctionEnd;
    }
}

void reach_function(lowering *pass, uint32_t id) {
    id_state *state = &pass->ids[id];
    if (state->is_reached) {
        if (!state->is_written) {
            refuse(pass, "this call leads back to itself, and GLSL has no recursion");
        }
        return;
    }
    state->is_reached = true;
    function_draft caller = pass->function;
    pass->function = (function_draft){
        .id = id, .line = caller.line, .is_raw = starts_with(pass->module.names[id], RAW_PREFIX)};
    lower_function(pass, pass->module.definitions[id]);
    append_words(&pass->functions, pass->function.code.items, pass->function.code.count);
    free(pass->function.code.items);
    pass->function = caller;
    state->is_written = true;
}
