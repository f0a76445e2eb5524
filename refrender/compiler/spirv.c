#define SPV_ENABLE_UTILITY_CODE
#include "compiler/spirv.h"

#include <stdlib.h>

enum {
    HEADER_WORDS = 5,
    BOUND_WORD = 3,
};

// The header's inline function needs one external definition.
// NOLINTNEXTLINE(readability-redundant-declaration,readability-inconsistent-declaration-parameter-name)
extern void SpvHasResultAndType(SpvOp op, bool *has_result, bool *has_type);

spirv_rewrite start_rewrite(const spirv_words *words) {
    spirv_rewrite begun = {spirv_index(words)};
    begun.next_id = begun.module.bound;
    append_words(&begun.out, words->items, (size_t)(begun.module.start - words->items));
    return begun;
}

void finish_rewrite(spirv_rewrite *done, spirv_words *words) {
    done->out.items[SPIRV_BOUND_WORD] = done->next_id;
    spirv_module_free(&done->module);
    free(words->items);
    *words = done->out;
}

uint32_t result_of(const uint32_t *instruction) {
    bool has_result = false;
    bool has_type = false;
    SpvHasResultAndType(op_of(instruction), &has_result, &has_type);
    return has_result ? instruction[1 + has_type] : 0;
}

uint32_t result_type_of(const uint32_t *instruction) {
    bool has_result = false;
    bool has_type = false;
    SpvHasResultAndType(op_of(instruction), &has_result, &has_type);
    return has_type ? instruction[1] : 0;
}

// An instruction's length has 16 bits, which glslang lets overflow.
static bool is_cut_short(const spirv_module *module, const uint32_t *at) {
    SpvOp op = op_of(at);
    return length_of(at) == 0 || ((op == SpvOpConstantComposite || op == SpvOpCompositeConstruct) &&
                                  op_of_id(module, at[1]) == SpvOpTypeArray &&
                                  part_count(module, at[1]) != length_of(at) - 3);
}

spirv_module spirv_index(const spirv_words *words) {
    uint32_t bound = words->items[BOUND_WORD];
    spirv_module module = {.start = words->items + HEADER_WORDS,
                           .end = words->items + words->count,
                           .bound = bound,
                           .definitions = allocate(bound, sizeof *module.definitions),
                           .names = allocate(bound, sizeof *module.names)};
    for (uint32_t id = 0; id < bound; id++) {
        module.names[id] = "";
    }
    FOR_EACH_INSTRUCTION (at, module.start, module.end) {
        if (is_cut_short(&module, at)) {
            module.functions = NULL;
            break;
        }
        module.definitions[result_of(at)] = at;
        if (op_of(at) == SpvOpName) {
            module.names[at[1]] = (const char *)&at[2];
        } else if (op_of(at) == SpvOpFunction && !module.functions) {
            module.functions = at;
        }
    }
    return module;
}

void spirv_module_free(spirv_module *module) {
    free(module->definitions);
    free(module->names);
}

SpvOp op_of_id(const spirv_module *module, uint32_t id) {
    return id < module->bound ? op_of(module->definitions[id]) : SpvOpNop;
}

uint32_t type_of(const spirv_module *module, uint32_t id) {
    return module->definitions[id][1];
}

uint32_t pointee_of(const spirv_module *module, uint32_t pointer) {
    return module->definitions[type_of(module, pointer)][3];
}

bool is_constant(const spirv_module *module, uint32_t id) {
    SpvOp op = op_of_id(module, id);
    return op >= SpvOpConstantTrue && op <= SpvOpConstantComposite;
}

uint32_t constant_bits(const spirv_module *module, uint32_t id) {
    SpvOp op = op_of_id(module, id);
    return op == SpvOpConstant ? module->definitions[id][3] : op == SpvOpConstantTrue;
}

uint32_t part_count(const spirv_module *module, uint32_t type) {
    const uint32_t *definition = module->definitions[type];
    switch (op_of(definition)) {
    case SpvOpTypeVector:
    case SpvOpTypeMatrix:
        return definition[3];
    case SpvOpTypeArray:
        return constant_bits(module, definition[3]);
    case SpvOpTypeStruct:
        return length_of(definition) - 2;
    default:
        return 0;
    }
}

uint32_t part_type(const spirv_module *module, uint32_t type, uint32_t index) {
    return module->definitions[type][op_of_id(module, type) == SpvOpTypeStruct ? 2 + index : 2];
}

scalar_kind scalar_kind_of(const spirv_module *module, uint32_t type) {
    switch (op_of_id(module, type)) {
    case SpvOpTypeFloat:
        return SCALAR_FLOAT;
    case SpvOpTypeInt:
        return module->definitions[type][3] ? SCALAR_INT : SCALAR_UINT;
    case SpvOpTypeBool:
        return SCALAR_BOOL;
    case SpvOpTypeVector:
    case SpvOpTypeMatrix:
    case SpvOpTypeArray:
        return scalar_kind_of(module, part_type(module, type, 0));
    default:
        return SCALAR_NONE;
    }
}

bool holds_floats(const spirv_module *module, uint32_t type) {
    SpvOp op = op_of_id(module, type);
    if (op == SpvOpTypeArray || op == SpvOpTypeRuntimeArray) {
        return holds_floats(module, part_type(module, type, 0));
    }
    bool does = scalar_kind_of(module, type) == SCALAR_FLOAT;
    for (uint32_t i = 0; op == SpvOpTypeStruct && i < part_count(module, type); i++) {
        does = does || holds_floats(module, part_type(module, type, i));
    }
    return does;
}

uint32_t packed_size(const spirv_module *module, uint32_t type) {
    uint32_t parts = part_count(module, type);
    return parts == 0 ? 1 : packed_offset(module, type, parts);
}

// It saturates, so that an absurd array is refused as too large.
uint32_t packed_offset(const spirv_module *module, uint32_t type, uint32_t index) {
    uint64_t offset = 0;
    if (op_of_id(module, type) == SpvOpTypeStruct) {
        for (uint32_t i = 0; i < index; i++) {
            offset += packed_size(module, part_type(module, type, i));
        }
    } else {
        offset = (uint64_t)index * packed_size(module, part_type(module, type, 0));
    }
    return offset < INT32_MAX ? (uint32_t)offset : INT32_MAX;
}

bool find_decoration(const spirv_module *module, uint32_t id, SpvDecoration kind, uint32_t *value) {
    FOR_EACH_INSTRUCTION (at, module->start, module->functions) {
        if (op_of(at) == SpvOpDecorate && at[1] == id && at[2] == (uint32_t)kind) {
            *value = at[3];
            return true;
        }
    }
    return false;
}

const char *member_name(const spirv_module *module, uint32_t type, uint32_t index) {
    FOR_EACH_INSTRUCTION (at, module->start, module->functions) {
        if (op_of(at) == SpvOpMemberName && at[1] == type && at[2] == index) {
            return (const char *)&at[3];
        }
    }
    return "";
}

uint32_t number_in_string(const spirv_module *module, uint32_t id) {
    return (uint32_t)strtoul((const char *)&module->definitions[id][2], NULL, 10);
}

source_line line_named_by(const spirv_module *module, const uint32_t *op_line) {
    return (source_line){number_in_string(module, op_line[1]), op_line[2]};
}

void append_words(spirv_words *section, const uint32_t *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        LIST_APPEND(section, words[i]);
    }
}

void append_instruction(spirv_words *section, SpvOp op, const uint32_t *operands, size_t count) {
    LIST_APPEND(section, (uint32_t)(1 + count) << SpvWordCountShift | op);
    append_words(section, operands, count);
}

void copy_instruction(spirv_words *section, const uint32_t *instruction) {
    append_words(section, instruction, length_of(instruction));
}

bool has_reference(SpvOp op) {
    return op == SpvOpImageSampleDrefImplicitLod || op == SpvOpImageSampleDrefExplicitLod ||
           op == SpvOpImageSampleProjDrefImplicitLod || op == SpvOpImageSampleProjDrefExplicitLod ||
           op == SpvOpImageDrefGather;
}

uint32_t image_operands_word(SpvOp op) {
    bool has_them = op >= SpvOpImageSampleImplicitLod && op <= SpvOpImageDrefGather;
    return has_reference(op) || op == SpvOpImageGather ? 6 : has_them ? 5 : 0;
}

bool is_literal(const uint32_t *instruction, uint32_t word) {
    switch (op_of(instruction)) {
    case SpvOpSelectionMerge:
        return word == 2;
    case SpvOpFunction:
    case SpvOpVariable:
        return word == 3;
    case SpvOpLoopMerge:
    case SpvOpStore:
        return word >= 3;
    case SpvOpExtInst:
    case SpvOpArrayLength:
    case SpvOpGroupNonUniformBallotBitCount:
        return word == 4;
    case SpvOpCompositeExtract:
    case SpvOpLoad:
        return word >= 4;
    case SpvOpCompositeInsert:
    case SpvOpVectorShuffle:
        return word >= 5;
    case SpvOpSwitch:
        return word >= 3 && word % 2 == 1;
    default:
        return word > 0 && word == image_operands_word(op_of(instruction));
    }
}
