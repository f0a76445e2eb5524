// Variables, loads, stores and indices. A variable starts as zero, and an index stays in bounds.
#include "compiler/lowering.h"

#include <spirv/unified1/GLSL.std.450.h>
#include <stdlib.h>

static value bounded_index(lowering *pass, uint32_t id, value last) {
    value index = operand(pass, id);
    uint32_t type = pass->types[SCALAR_UINT][1];
    if (is_constant(&pass->module, id)) {
        return index; // glslang has checked it
    }
    if (scalar_kind_of(&pass->module, index.type) == SCALAR_INT) {
        index = emit(pass, SpvOpExtInst, type,
                     WORDS(pass->glsl_functions, GLSLstd450SMax, id, uint_constant(pass, 0).id));
    }
    return emit(pass, SpvOpExtInst, type,
                WORDS(pass->glsl_functions, GLSLstd450UMin, index.id, last.id));
}

static value last_index(lowering *pass, uint32_t type) {
    return uint_constant(pass, part_count(&pass->module, type) - 1);
}

static void index_uniform(lowering *pass, const uint32_t *chain) {
    const spirv_module *module = &pass->module;
    uint32_t word = pass->types[SCALAR_UINT][1];
    id_state place = pass->ids[chain[3]];
    uint32_t type = pointee_of(module, chain[3]);
    for (uint32_t i = 4; i < length_of(chain); i++) {
        uint32_t fixed = constant_bits(module, chain[i]);
        if (is_constant(module, chain[i])) {
            place.offset += packed_offset(module, type, fixed);
        } else {
            value index = bounded_index(pass, chain[i], last_index(pass, type));
            value stride = uint_constant(pass, packed_offset(module, type, 1));
            uint32_t step = emit(pass, SpvOpIMul, word, WORDS(index.id, stride.id)).id;
            place.moving_offset =
                place.moving_offset
                    ? emit(pass, SpvOpIAdd, word, WORDS(place.moving_offset, step)).id
                    : step;
        }
        type = part_type(module, type, fixed);
    }
    pass->ids[chain[2]] = place;
}

// A runtime array is the last member of the buffer that the chain starts from.
static value last_in_buffer(lowering *pass, const uint32_t *chain) {
    uint32_t word = pass->types[SCALAR_UINT][1];
    value length =
        emit(pass, SpvOpArrayLength, word, WORDS(chain[3], constant_bits(&pass->module, chain[4])));
    return emit(pass, SpvOpISub, word, WORDS(length.id, uint_constant(pass, 1).id));
}

static void index_variable(lowering *pass, const uint32_t *chain) {
    const spirv_module *module = &pass->module;
    uint32_t count = length_of(chain) - 1;
    uint32_t *operands = allocate(count, sizeof *operands);
    uint32_t type = pointee_of(module, chain[3]);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t given = operands[i] = chain[1 + i];
        if (i >= 3 && !is_constant(module, given)) {
            bool is_runtime = op_of_id(module, type) == SpvOpTypeRuntimeArray;
            value last = is_runtime ? last_in_buffer(pass, chain) : last_index(pass, type);
            operands[i] = bounded_index(pass, given, last).id;
        }
        type = i >= 3 ? part_type(module, type, constant_bits(module, given)) : type;
    }
    append_instruction(&pass->function.code, SpvOpAccessChain, operands, count);
    free(operands);
}

static void load(lowering *pass, const uint32_t *instruction) {
    const id_state *source = &pass->ids[operand(pass, instruction[3]).id];
    if (source->is_uniform) {
        define(pass, instruction,
               load_uniform(pass, instruction[1], source->offset, source->moving_offset));
    } else {
        append_instruction(&pass->function.code, SpvOpLoad, &instruction[1], 3);
    }
}

static void store(lowering *pass, const uint32_t *instruction) {
    value target = operand(pass, instruction[1]);
    value stored = hidden_operand(pass, instruction[2]);
    append_instruction(&pass->function.code, SpvOpStore, WORDS(target.id, stored.id));
}

static void extract_by_index(lowering *pass, const uint32_t *instruction) {
    value vector = hidden_operand(pass, instruction[3]);
    value index = bounded_index(pass, instruction[4], last_index(pass, vector.type));
    append_instruction(&pass->function.code, SpvOpVectorExtractDynamic,
                       WORDS(instruction[1], instruction[2], vector.id, index.id));
}

value initial_value(lowering *pass, const uint32_t *variable) {
    bool is_given = length_of(variable) > 4 && is_constant(&pass->module, variable[4]);
    return is_given ? hidden_operand(pass, variable[4])
                    : zero_of(pass, pointee_of(&pass->module, variable[2]));
}

// Its initial value is no constant, as SPIR-V would have it. The inliner makes a store of that.
static void declare(lowering *pass, const uint32_t *variable) {
    uint32_t initial = initial_value(pass, variable).id;
    append_instruction(&pass->function.code, SpvOpVariable,
                       WORDS(variable[1], variable[2], variable[3], initial));
}

bool lower_memory(lowering *pass, const uint32_t *instruction) {
    switch (op_of(instruction)) {
    case SpvOpVariable:
        declare(pass, instruction);
        return true;
    case SpvOpUndef:
        define(pass, instruction, zero_of(pass, instruction[1]));
        return true;
    case SpvOpAccessChain:
        operand(pass, instruction[3]);
        (pass->ids[instruction[3]].is_uniform ? index_uniform : index_variable)(pass, instruction);
        return true;
    case SpvOpLoad:
        load(pass, instruction);
        return true;
    case SpvOpStore:
        store(pass, instruction);
        return true;
    case SpvOpVectorExtractDynamic:
        extract_by_index(pass, instruction);
        return true;
    case SpvOpArrayLength:
        operand(pass, instruction[3]);
        copy_instruction(&pass->function.code, instruction);
        return true;
    default:
        return false;
    }
}
