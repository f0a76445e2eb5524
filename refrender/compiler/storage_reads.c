#include "compiler/storage_reads.h"

#include "compiler/spirv.h"
#include "shaders/runtime/runtime.h"

#include <stdlib.h>

enum {
    TEXEL_WORDS = 4,
};

// What the rewrite declares. Each id is this much past the module's bound.
enum {
    WORD_ARRAY,
    BUFFER_BLOCK,
    BUFFER_POINTER,
    WORD_POINTER,
    SIZES_BLOCK,
    SIZES_POINTER,
    SIZES_WORD_POINTER,
    SIZES,
    ZERO, // and the constants after it
    DECLARED = ZERO + SKINK_TEXEL_SIZE_BITS * SKINK_BINDING_COUNT,
};

typedef struct rewrite {
    spirv_rewrite code;
    uint32_t *buffers; // by id: the texel buffer's variable that it is or was loaded from, or 0
    uint32_t word_type;
} rewrite;

#define OWN(name) (job->code.module.bound + (name))
#define WORD_OF(op, ...)                                                                           \
    (PUT(op, job->word_type, job->code.next_id, __VA_ARGS__), job->code.next_id++)

static bool is_texel_buffer(const spirv_module *module, const uint32_t *at) {
    const uint32_t *type =
        op_of(at) == SpvOpVariable ? module->definitions[pointee_of(module, at[2])] : NULL;
    return type && op_of(type) == SpvOpTypeSampledImage &&
           module->definitions[type[2]][3] == SpvDimBuffer;
}

static void decorate(rewrite *job) {
    PUT(Decorate, OWN(WORD_ARRAY), SpvDecorationArrayStride, sizeof(uint32_t));
    PUT(Decorate, OWN(BUFFER_BLOCK), SpvDecorationBlock);
    PUT(MemberDecorate, OWN(BUFFER_BLOCK), 0, SpvDecorationOffset, 0);
    PUT(MemberDecorate, OWN(BUFFER_BLOCK), 0, SpvDecorationNonWritable);
    PUT(Decorate, OWN(SIZES_BLOCK), SpvDecorationBlock);
    PUT(MemberDecorate, OWN(SIZES_BLOCK), 0, SpvDecorationOffset, 0);
}

static void declare(rewrite *job) {
    PUT(TypeRuntimeArray, OWN(WORD_ARRAY), job->word_type);
    PUT(TypeStruct, OWN(BUFFER_BLOCK), OWN(WORD_ARRAY));
    PUT(TypePointer, OWN(BUFFER_POINTER), SpvStorageClassStorageBuffer, OWN(BUFFER_BLOCK));
    PUT(TypePointer, OWN(WORD_POINTER), SpvStorageClassStorageBuffer, job->word_type);
    PUT(TypeStruct, OWN(SIZES_BLOCK), job->word_type);
    PUT(TypePointer, OWN(SIZES_POINTER), SpvStorageClassPushConstant, OWN(SIZES_BLOCK));
    PUT(TypePointer, OWN(SIZES_WORD_POINTER), SpvStorageClassPushConstant, job->word_type);
    PUT(Variable, OWN(SIZES_POINTER), OWN(SIZES), SpvStorageClassPushConstant);
    for (uint32_t id = ZERO; id < DECLARED; id++) {
        PUT(Constant, job->word_type, OWN(id), id - ZERO);
    }
    for (uint32_t id = 0; id < job->code.module.bound; id++) {
        if (job->buffers[id]) {
            PUT(Variable, OWN(BUFFER_POINTER), id, SpvStorageClassStorageBuffer);
        }
    }
}

static void rewrite_globals(rewrite *job) {
    const spirv_module *module = &job->code.module;
    bool is_decorated = false;
    FOR_EACH_INSTRUCTION (at, module->start, module->functions) {
        if (op_of(at) == SpvOpDecorate && !is_decorated) {
            decorate(job);
            is_decorated = true;
        }
        job->word_type = op_of(at) == SpvOpTypeInt && !at[3] ? at[1] : job->word_type;
        if (is_texel_buffer(module, at)) {
            job->buffers[at[2]] = at[2];
        } else {
            copy_instruction(&job->code.out, at);
        }
    }
    declare(job);
}

// The binary logarithm of the words in one of its texels.
static uint32_t shift_of(rewrite *job, uint32_t buffer) {
    uint32_t binding = 0, pointer = job->code.next_id++;
    find_decoration(&job->code.module, buffer, SpvDecorationBinding, &binding);
    PUT(AccessChain, OWN(SIZES_WORD_POINTER), pointer, OWN(SIZES), OWN(ZERO));
    uint32_t sizes = WORD_OF(Load, pointer);
    return WORD_OF(BitFieldUExtract, sizes, OWN(ZERO + SKINK_TEXEL_SIZE_SHIFT(binding)),
                   OWN(ZERO + SKINK_TEXEL_SIZE_BITS));
}

// A narrower texel gets its neighbours' words, which no shader looks at.
static void rewrite_fetch(rewrite *job, const uint32_t *at, uint32_t buffer) {
    uint32_t shift = shift_of(job, buffer);
    uint32_t first = WORD_OF(ShiftLeftLogical, at[4], shift);
    uint32_t words[TEXEL_WORDS];
    for (uint32_t i = 0; i < TEXEL_WORDS; i++) {
        uint32_t index = WORD_OF(IAdd, first, OWN(ZERO + i));
        uint32_t pointer = job->code.next_id++;
        PUT(AccessChain, OWN(WORD_POINTER), pointer, buffer, OWN(ZERO), index);
        words[i] = WORD_OF(Load, pointer);
    }
    PUT(CompositeConstruct, at[1], at[2], words[0], words[1], words[2], words[3]);
}

static void rewrite_instruction(rewrite *job, const uint32_t *at) {
    SpvOp op = op_of(at);
    bool may_read = op == SpvOpLoad || op == SpvOpCopyObject || op == SpvOpImage ||
                    op == SpvOpImageFetch || op == SpvOpImageQuerySize;
    uint32_t buffer = may_read ? job->buffers[at[3]] : 0;
    if (!buffer) {
        copy_instruction(&job->code.out, at);
    } else if (op == SpvOpImageFetch) {
        rewrite_fetch(job, at, buffer);
    } else if (op == SpvOpImageQuerySize) {
        uint32_t shift = shift_of(job, buffer);
        uint32_t words = WORD_OF(ArrayLength, buffer, 0);
        PUT(ShiftRightLogical, at[1], at[2], words, shift);
    } else {
        job->buffers[at[2]] = buffer;
    }
}

void read_from_storage(spirv_words *code) {
    rewrite job = {start_rewrite(code)};
    job.buffers = allocate(job.code.module.bound, sizeof *job.buffers);
    job.code.next_id += DECLARED;
    rewrite_globals(&job);
    FOR_EACH_INSTRUCTION (at, job.code.module.functions, job.code.module.end) {
        rewrite_instruction(&job, at);
    }
    finish_rewrite(&job.code, code);
    free(job.buffers);
}
