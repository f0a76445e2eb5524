// A SPIR-V module as glslang writes it, indexed by id.
#ifndef COMPILER_SPIRV_H
#define COMPILER_SPIRV_H

#include "compiler/reflection.h"

#include <spirv/unified1/spirv.h>

enum {
    SPIRV_BOUND_WORD = 3 // of the header
};

typedef struct spirv_module {
    const uint32_t *start; // past the header
    const uint32_t *functions;
    const uint32_t *end;
    uint32_t bound;               // every id is less
    const uint32_t **definitions; // these two, by id
    const char **names;
} spirv_module;

static inline SpvOp op_of(const uint32_t *instruction) {
    return (SpvOp)(*instruction & SpvOpCodeMask);
}

static inline uint32_t length_of(const uint32_t *instruction) {
    return *instruction >> SpvWordCountShift;
}

#define FOR_EACH_INSTRUCTION(at, from, to)                                                         \
    for (const uint32_t *(at) = (from); (at) < (to); (at) += length_of(at))

// A list of words, as two arguments.
#define WORDS(...) (const uint32_t[]){__VA_ARGS__}, COUNT_OF(((const uint32_t[]){__VA_ARGS__}))

void append_words(spirv_words *section, const uint32_t *words, size_t count);
void append_instruction(spirv_words *section, SpvOp op, const uint32_t *operands, size_t count);
void copy_instruction(spirv_words *section, const uint32_t *instruction);

// Whether a read of an image compares, and where its mask of operands is. 0 if it takes none.
bool has_reference(SpvOp op);
uint32_t image_operands_word(SpvOp op);

// Whether a word of an instruction is no id. It knows those that the exact pass takes in functions.
bool is_literal(const uint32_t *instruction, uint32_t word);

// The module points into the words. It has no `functions` if an array is too long for them to say.
spirv_module spirv_index(const spirv_words *words);
void spirv_module_free(spirv_module *module);

// A module being written again. The ids that it adds start at the old one's bound.
typedef struct spirv_rewrite {
    spirv_module module;
    uint32_t next_id;
    spirv_words out;
} spirv_rewrite;

// For a `job` that has a spirv_rewrite called `code`.
#define PUT(op, ...) append_instruction(&job->code.out, SpvOp##op, WORDS(__VA_ARGS__))

// It copies the header. Finishing puts what was written in place of `words`.
spirv_rewrite start_rewrite(const spirv_words *words);
void finish_rewrite(spirv_rewrite *done, spirv_words *words);

// Each is 0 for an instruction that has none.
uint32_t result_of(const uint32_t *instruction);
uint32_t result_type_of(const uint32_t *instruction);

SpvOp op_of_id(const spirv_module *module, uint32_t id);
uint32_t type_of(const spirv_module *module, uint32_t id);
uint32_t pointee_of(const spirv_module *module, uint32_t pointer);
bool is_constant(const spirv_module *module, uint32_t id);

// The bits of a scalar constant.
uint32_t constant_bits(const spirv_module *module, uint32_t id);

// A composite type's components, columns, elements or members. A scalar has none.
uint32_t part_count(const spirv_module *module, uint32_t type);
uint32_t part_type(const spirv_module *module, uint32_t type, uint32_t index);

// Of a scalar type, or of the scalars in a vector, matrix or array. SCALAR_NONE for any other.
scalar_kind scalar_kind_of(const spirv_module *module, uint32_t type);
bool holds_floats(const spirv_module *module, uint32_t type);

// In words, with no padding, as C lays out a struct of 32-bit members.
uint32_t packed_size(const spirv_module *module, uint32_t type);
uint32_t packed_offset(const spirv_module *module, uint32_t type, uint32_t index);

// The operand of an id's decoration, if it has one of that kind.
bool find_decoration(const spirv_module *module, uint32_t id, SpvDecoration kind, uint32_t *value);

const char *member_name(const spirv_module *module, uint32_t type, uint32_t index);

source_line line_named_by(const spirv_module *module, const uint32_t *op_line);

// An OpString that holds a number, as the names of files and the formats of prints do.
uint32_t number_in_string(const spirv_module *module, uint32_t id);

#endif
