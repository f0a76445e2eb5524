#include "gpu/exact.h"

#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/spirv.h>
#include <stdlib.h>

enum {
    DECORATE_WORDS = 3
};

typedef struct instruction {
    const uint32_t *words;
    uint32_t count;
    SpvOp op;
} instruction;

typedef LIST(instruction) instructions;

static bool split_module(const uint32_t *words, size_t word_count, instructions *module) {
    if (word_count < SPIRV_HEADER_WORDS || words[0] != SpvMagicNumber) {
        return false;
    }
    for (size_t at = SPIRV_HEADER_WORDS; at < word_count;) {
        uint32_t count = words[at] >> SpvWordCountShift;
        if (count == 0 || count > word_count - at) {
            return false;
        }
        LIST_APPEND(module, (instruction){&words[at], count, (SpvOp)(words[at] & SpvOpCodeMask)});
        at += count;
    }
    return true;
}

static const char *inexact_function(uint32_t function) {
    switch (function) {
    case GLSLstd450FAbs:
    case GLSLstd450SAbs:
    case GLSLstd450FSign:
    case GLSLstd450SSign:
    case GLSLstd450Floor:
    case GLSLstd450Ceil:
    case GLSLstd450Trunc:
    case GLSLstd450RoundEven:
    case GLSLstd450FMin:
    case GLSLstd450UMin:
    case GLSLstd450SMin:
    case GLSLstd450FMax:
    case GLSLstd450UMax:
    case GLSLstd450SMax:
    case GLSLstd450FClamp:
    case GLSLstd450UClamp:
    case GLSLstd450SClamp:
    case GLSLstd450Step:
    case GLSLstd450FindILsb:
    case GLSLstd450FindSMsb:
    case GLSLstd450FindUMsb:
        return NULL;
    case GLSLstd450Sqrt:
        return "sqrt(); use root()";
    case GLSLstd450InverseSqrt:
        return "inversesqrt(); use inverse_root()";
    case GLSLstd450Normalize:
        return "normalize(); use unit()";
    case GLSLstd450Cross:
        return "cross(); use perpendicular()";
    case GLSLstd450FMix:
        return "mix(); use blend()";
    case GLSLstd450SmoothStep:
        return "smoothstep(); use smooth_ramp()";
    case GLSLstd450Pow:
        return "pow(); use power()";
    default:
        return "a built-in function; see exact.glsl";
    }
}

static const char *inexact_name(instruction code) {
    if (code.op >= SpvOpDPdx && code.op <= SpvOpFwidthCoarse) {
        return "a derivative";
    }
    if (code.op >= SpvOpImageSampleImplicitLod && code.op <= SpvOpImageSampleProjDrefExplicitLod) {
        return "a filtered texture read";
    }
    switch (code.op) {
    case SpvOpFDiv:
        return "division; use reciprocal()";
    case SpvOpFMod:
    case SpvOpFRem:
        return "mod()";
    case SpvOpDot:
        return "dot(); use inner()";
    case SpvOpVectorTimesMatrix:
    case SpvOpMatrixTimesVector:
    case SpvOpMatrixTimesMatrix:
        return "a matrix product";
    case SpvOpExtInst:
        return code.count > 4 ? inexact_function(code.words[4]) : NULL;
    default:
        return NULL;
    }
}

static const char *file_named(const instructions *module, uint32_t id) {
    for (size_t i = 0; i < module->count; i++) {
        instruction code = module->items[i];
        if (code.op == SpvOpString && code.count > 2 && code.words[1] == id) {
            return (const char *)&code.words[2];
        }
    }
    return "";
}

// A do-while tests its condition in the loop's continue block, and branches back from there. Mesa
// 22 keeps running the body for the pixels that have left such a loop, which corrupts their
// results.
static bool ends_do_while(instruction code, const spirv *loop_headers) {
    if (code.op != SpvOpBranchConditional || code.count < 4) {
        return false;
    }
    for (size_t i = 0; i < loop_headers->count; i++) {
        if (code.words[2] == loop_headers->items[i]) {
            return true;
        }
    }
    return false;
}

static void find_inexact(const instructions *module, inexact_operations *found) {
    uint32_t file = 0;
    uint32_t line = 0;
    uint32_t block = 0;
    spirv loop_headers = {0};
    for (size_t i = 0; i < module->count; i++) {
        instruction code = module->items[i];
        const char *name =
            ends_do_while(code, &loop_headers) ? "do-while; use while or for" : inexact_name(code);
        if (name) {
            LIST_APPEND(found, (inexact_operation){file_named(module, file), line, name});
        } else if (code.op == SpvOpLine && code.count > 2) {
            file = code.words[1];
            line = code.words[2];
        } else if (code.op == SpvOpLabel && code.count > 1) {
            block = code.words[1];
        } else if (code.op == SpvOpLoopMerge) {
            LIST_APPEND(&loop_headers, block);
        }
    }
    free(loop_headers.items);
}

static bool can_be_contracted(SpvOp op) {
    return op == SpvOpFAdd || op == SpvOpFSub || op == SpvOpFMul || op == SpvOpFNegate ||
           op == SpvOpVectorTimesScalar || op == SpvOpMatrixTimesScalar || op == SpvOpOuterProduct;
}

static void append_marks(const instructions *module, spirv *marked) {
    for (size_t i = 0; i < module->count; i++) {
        instruction code = module->items[i];
        if (can_be_contracted(code.op) && code.count > 2) {
            LIST_APPEND(marked, DECORATE_WORDS << SpvWordCountShift | SpvOpDecorate);
            LIST_APPEND(marked, code.words[2]);
            LIST_APPEND(marked, SpvDecorationNoContraction);
        }
    }
}

static void append_words(const uint32_t *words, size_t count, spirv *marked) {
    for (size_t i = 0; i < count; i++) {
        LIST_APPEND(marked, words[i]);
    }
}

// Without it, editing a comment leaves the driver's cached compilation good.
static bool is_source_text(SpvOp op) {
    return op == SpvOpString || op == SpvOpSource || op == SpvOpSourceContinued ||
           op == SpvOpLine || op == SpvOpNoLine || op == SpvOpModuleProcessed;
}

// Decorations belong just before the first type.
static void copy_with_marks(const instructions *module, spirv *marked) {
    bool has_marks = false;
    for (size_t i = 0; i < module->count; i++) {
        instruction code = module->items[i];
        if (!has_marks && code.op >= SpvOpTypeVoid && code.op <= SpvOpTypeForwardPointer) {
            append_marks(module, marked);
            has_marks = true;
        }
        if (!is_source_text(code.op)) {
            append_words(code.words, code.count, marked);
        }
    }
}

bool make_exact(const uint32_t *words, size_t word_count, spirv *marked, inexact_operations *found,
                failure *why) {
    instructions module = {0};
    bool ok = split_module(words, word_count, &module) || FAIL(why, "not a SPIR-V module");
    if (ok) {
        find_inexact(&module, found);
        append_words(words, SPIRV_HEADER_WORDS, marked);
        copy_with_marks(&module, marked);
    }
    free(module.items);
    return ok;
}
