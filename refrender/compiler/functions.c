// Writes each function that the entry point can reach, callees first.
#include "compiler/lowering.h"
#include "support/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#define STAGE_FUNCTION RUNTIME_PREFIX "stage("
#define SAMPLING_PREFIX RUNTIME_PREFIX "texture_"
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
    {SpvOpIEqual, SpvOpSLessThanEqual},
    {SpvOpBitwiseOr, SpvOpNot},
    {SpvOpBitReverse, SpvOpBitCount},
    {SpvOpPhi, SpvOpPhi},
    {SpvOpSelectionMerge, SpvOpSelectionMerge},
    {SpvOpReturn, SpvOpReturn},
    {SpvOpReturnValue, SpvOpReturnValue, 1},
};

static void write_signature(char *signature, const char *name, const uint32_t *types,
                            size_t count) {
    int used = snprintf(signature, SIGNATURE_BYTES, "%.*s", (int)strcspn(name, "("), name);
    for (size_t i = 0; i < count && used < SIGNATURE_BYTES; i++) {
        used += snprintf(signature + used, SIGNATURE_BYTES - (size_t)used, " %u", types[i]);
    }
}

static void add_to_runtime(lowering *pass, const uint32_t *function) {
    const char *name = pass->module.names[function[2]];
    const uint32_t *type = pass->module.definitions[function[4]];
    name += strlen(starts_with(name, RAW_PREFIX) ? RAW_PREFIX : RUNTIME_PREFIX);
    char signature[SIGNATURE_BYTES];
    write_signature(signature, name, &type[3], length_of(type) - 3);
    if (name_table_add(&pass->signatures, signature) == pass->runtime.count) {
        LIST_APPEND(&pass->runtime, function[2]);
    }
}

void index_functions(lowering *pass) {
    const spirv_module *module = &pass->module;
    const uint32_t *line = NULL;
    FOR_EACH_INSTRUCTION (at, module->start, module->end) {
        line = op_of(at) == SpvOpLine ? at : line;
        if (op_of(at) == SpvOpFunction) {
            pass->ids[at[2]].line = line ? line_named_by(module, line) : (source_line){0};
            check_definition(pass, at[2]);
            if (starts_with(module->names[at[2]], RUNTIME_PREFIX)) {
                add_to_runtime(pass, at);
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

// Thirty functions that each call the next twice would fill the memory. The primitives count for
// nothing, so that the limit is the same on every device.
static void count_operations(lowering *pass, uint32_t count) {
    uint32_t *total = &pass->ids[pass->function.id].operations;
    *total += pass->function.is_raw ? 0 : count;
    if (*total > MOST_OPERATIONS) {
        refuse(pass, "with its calls written out, the shader passes the limit of %d operations",
               MOST_OPERATIONS);
    }
}

value call_by_id(lowering *pass, uint32_t function, const value *arguments, size_t count) {
    reach_function(pass, function);
    // The inliner keeps only what the sampler's state calls for.
    bool samples = starts_with(pass->module.names[function], SAMPLING_PREFIX);
    count_operations(
        pass, MIN(pass->ids[function].operations, samples ? SAMPLING_OPERATIONS : UINT32_MAX));
    count_nesting(pass, pass->ids[function].nesting);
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

// Only a whole variable may be passed by pointer, and glslang passes one sampler of an array so.
static value argument(lowering *pass, uint32_t id) {
    value given = hidden_operand(pass, id);
    if (op_of_id(&pass->module, id) != SpvOpAccessChain) {
        return given;
    }
    value copy = add_global(pass, SpvOpVariable, given.type, WORDS(SpvStorageClassPrivate));
    value sampler = emit(pass, SpvOpLoad, pointee_of(&pass->module, id), WORDS(id));
    append_instruction(&pass->function.code, SpvOpStore, WORDS(copy.id, sampler.id));
    return copy;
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
        arguments[i] = argument(pass, instruction[4 + i]);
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

static bool is_oversized(const lowering *pass, uint32_t id) {
    const spirv_module *module = &pass->module;
    const uint32_t *variable = module->definitions[id];
    return op_of(variable) == SpvOpVariable && !pass->ids[id].is_uniform &&
           variable[3] != SpvStorageClassUniformConstant && variable[3] != SpvStorageClassUniform &&
           variable[3] != SpvStorageClassStorageBuffer &&
           packed_size(module, pointee_of(module, id)) > MOST_VARIABLE_WORDS;
}

// An instruction that the pass does not know may have literals that look like ids. It is refused
// in any case.
static void check_operands(lowering *pass, const uint32_t *instruction) {
    for (uint32_t i = 1; i < length_of(instruction); i++) {
        uint32_t id = instruction[i];
        if (is_literal(instruction, i) || id >= pass->module.bound ||
            !pass->module.definitions[id]) {
            continue;
        }
        if (pass->ids[id].is_unsupported) {
            refuse(pass, "this has no exact form: use 32-bit numbers and samplers, and uniforms in "
                         "place of specialization constants");
        } else if (is_oversized(pass, id)) {
            refuse(pass, "a variable holds up to %d numbers, and the constant tables together %d",
                   MOST_VARIABLE_WORDS, MOST_TABLE_WORDS);
        } else if (id != result_of(instruction)) {
            check_use(pass, id);
        }
    }
}

// A variable has no line, so it is checked where it is used.
static bool is_admitted(lowering *pass, const uint32_t *instruction) {
    if (op_of(instruction) != SpvOpVariable) {
        check_operands(pass, instruction);
        return !pass->has_failed;
    }
    pass->ids[instruction[2]].is_unsupported = pass->ids[instruction[1]].is_unsupported;
    return !pass->ids[instruction[2]].is_unsupported;
}

static void lower_instruction(lowering *pass, const uint32_t *instruction) {
    if (place_table(pass, instruction) || !is_admitted(pass, instruction) ||
        lower_call(pass, instruction) || lower_memory(pass, instruction)) {
        return;
    }
    if (pass->function.is_raw) {
        copy_instruction(&pass->function.code, instruction);
        return;
    }
    follow_nesting(pass, instruction);
    if (!lower_arithmetic(pass, instruction) && !lower_switch(pass, instruction) &&
        !lower_flow(pass, instruction) && !lower_image(pass, instruction) &&
        !lower_print(pass, instruction) && !copy_plain(pass, instruction)) {
        refuse(pass, "this has no exact form: its result would depend on the driver (SPIR-V op %u)",
               op_of(instruction));
    }
}

static void start_body(lowering *pass, const uint32_t *function) {
    declare_loop_flags(pass, function);
    value workgroup = emit(pass, SpvOpLoad, pass->types[SCALAR_UINT][3],
                           WORDS(operand(pass, pass->workgroup).id));
    pass->function.hidden_zero = extract(pass, workgroup, WORKGROUP_Z).id;
    pass->function.zero =
        emit(pass, SpvOpBitcast, pass->types[SCALAR_FLOAT][1], WORDS(pass->function.hidden_zero));
}

// In the runtime, a refusal names the line that led there.
static void lower_function(lowering *pass, const uint32_t *function) {
    bool has_lines = !is_runtimes(pass, function[2]);
    pass->function.line = has_lines ? pass->ids[function[2]].line : pass->function.line;
    bool is_in_body = pass->function.is_raw;
    bool has_ended = false;
    for (const uint32_t *at = function; !has_ended && !pass->has_failed; at += length_of(at)) {
        SpvOp op = op_of(at);
        if (op == SpvOpLine && has_lines) {
            pass->function.line = line_named_by(&pass->module, at);
        } else if (op != SpvOpLine && op != SpvOpNoLine) {
            if (!is_in_body && pass->function.block) {
                start_body(pass, function);
                is_in_body = true;
            }
            lower_instruction(pass, at);
            count_operations(pass, 1);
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
    free(pass->function.constructs.items);
    pass->function = caller;
    state->is_written = true;
}
