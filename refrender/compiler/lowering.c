#include "compiler/lowering.h"

#include <stdlib.h>
#include <string.h>

void refuse(lowering *pass, const char *format, ...) {
    if (pass->has_failed) {
        return;
    }
    va_list values;
    va_start(values, format);
    char *cause = format_values(format, values);
    va_end(values);
    source_line line = pass->function.line;
    describe_failure(pass->why, EXIT_BAD_INPUT, "%s:%u: error: %s",
                     pass->options->source->labels.items[line.file], line.number, cause);
    free(cause);
    pass->has_failed = true;
}

// `head` holds the result's type and id, as far as the instruction has them.
static void append_parts(spirv_words *section, SpvOp op, const uint32_t *head, size_t head_count,
                         const uint32_t *operands, size_t count) {
    LIST_APPEND(section, (uint32_t)(1 + head_count + count) << SpvWordCountShift | op);
    append_words(section, head, head_count);
    append_words(section, operands, count);
}

uint32_t add_type(lowering *pass, SpvOp op, const uint32_t *operands, size_t count) {
    append_parts(&pass->globals, op, WORDS(pass->next_id), operands, count);
    return pass->next_id++;
}

value add_global(lowering *pass, SpvOp op, uint32_t type, const uint32_t *operands, size_t count) {
    append_parts(&pass->globals, op, WORDS(type, pass->next_id), operands, count);
    return (value){pass->next_id++, type};
}

value emit(lowering *pass, SpvOp op, uint32_t type, const uint32_t *operands, size_t count) {
    append_parts(&pass->function.code, op, WORDS(type, pass->next_id), operands, count);
    return (value){pass->next_id++, type};
}

void define(lowering *pass, const uint32_t *instruction, value result) {
    append_instruction(&pass->function.code, SpvOpCopyObject,
                       WORDS(instruction[1], instruction[2], result.id));
}

// SPIR-V allows a constant twice, so a slot may be taken over.
value uint_constant(lowering *pass, uint32_t bits) {
    uint32_t type = pass->types[SCALAR_UINT][1];
    uint32_t *slot = pass->constants[bits % CONSTANT_SLOTS];
    if (!slot[1] || slot[0] != bits) {
        slot[0] = bits;
        slot[1] = add_global(pass, SpvOpConstant, type, WORDS(bits)).id;
    }
    return (value){slot[1], type};
}

value null_constant(lowering *pass, uint32_t type) {
    return add_global(pass, SpvOpConstantNull, type, NULL, 0);
}

value extract(lowering *pass, value composite, uint32_t index) {
    uint32_t type = part_type(&pass->module, composite.type, index);
    return emit(pass, SpvOpCompositeExtract, type, WORDS(composite.id, index));
}

value construct(lowering *pass, uint32_t type, const value *parts, size_t count) {
    uint32_t *ids = allocate(count, sizeof *ids);
    for (size_t i = 0; i < count; i++) {
        ids[i] = parts[i].id;
    }
    value whole = emit(pass, SpvOpCompositeConstruct, type, ids, count);
    free(ids);
    return whole;
}

value splat_to(lowering *pass, uint32_t type, value scalar) {
    uint32_t size = part_count(&pass->module, type);
    return size == 0 ? scalar
                     : construct(pass, type, (value[]){scalar, scalar, scalar, scalar}, size);
}

value operand(lowering *pass, uint32_t id) {
    const uint32_t *definition = pass->module.definitions[id];
    if (op_of(definition) == SpvOpVariable && definition[3] != SpvStorageClassFunction) {
        reach_variable(pass, id);
    }
    return (value){id, type_of(&pass->module, id)};
}

// Drivers fold constants by rules of their own, such as that 0 times anything is 0. They cannot
// fold what they take for unknown. An OR would leave some bits known, on which Mesa 26 miscompiles.
value hide_float(lowering *pass, value bits, uint32_t type) {
    value zero = {pass->function.hidden_zero, pass->types[SCALAR_UINT][1]};
    uint32_t size = part_count(&pass->module, bits.type);
    zero = splat_to(pass, pass->types[SCALAR_UINT][size ? size : 1], zero);
    value hidden = emit(pass, SpvOpBitwiseXor, bits.type, WORDS(bits.id, zero.id));
    return emit(pass, SpvOpBitcast, type, WORDS(hidden.id));
}

value zero_of(lowering *pass, uint32_t type) {
    const spirv_module *module = &pass->module;
    uint32_t count = part_count(module, type);
    if (pass->function.is_raw || !holds_floats(module, type) ||
        packed_size(module, type) > MOST_VARIABLE_WORDS) {
        return null_constant(pass, type);
    }
    if (count == 0) {
        return pass->function.zero;
    }
    value *parts = allocate(count, sizeof *parts);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t part = part_type(module, type, i);
        parts[i] = i > 0 && parts[i - 1].type == part ? parts[i - 1] : zero_of(pass, part);
    }
    value whole = construct(pass, type, parts, count);
    free(parts);
    return whole;
}

static value hide_constant(lowering *pass, value literal) {
    const spirv_module *module = &pass->module;
    if (op_of_id(module, literal.type) == SpvOpTypeFloat) {
        uint32_t bits = flushed_float_bits(constant_bits(module, literal.id));
        return hide_float(pass, uint_constant(pass, bits), literal.type);
    }
    scalar_kind kind = scalar_kind_of(module, literal.type);
    if (kind != SCALAR_FLOAT && kind != SCALAR_NONE) {
        return literal;
    }
    uint32_t count = part_count(module, literal.type);
    value *parts = allocate(count, sizeof *parts);
    for (uint32_t i = 0; i < count; i++) {
        parts[i] = hidden_operand(pass, module->definitions[literal.id][3 + i]);
    }
    value whole = construct(pass, literal.type, parts, count);
    free(parts);
    return whole;
}

value hidden_operand(lowering *pass, uint32_t id) {
    value given = operand(pass, id);
    bool hides = is_constant(&pass->module, id) && !pass->function.is_raw && !pass->has_failed;
    return hides ? hide_constant(pass, given) : given;
}
