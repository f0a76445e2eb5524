#include "compiler/folding.h"

known_value value_of_constant(const spirv_module *module, uint32_t id) {
    SpvOp op = op_of_id(module, id);
    bool is_scalar = op >= SpvOpConstantTrue && op <= SpvOpConstant;
    return (known_value){is_scalar, is_scalar ? constant_bits(module, id) : 0};
}

bool is_foldable(SpvOp op) {
    return op == SpvOpBitwiseAnd || op == SpvOpIEqual || op == SpvOpINotEqual ||
           op == SpvOpLogicalNot || op == SpvOpLogicalAnd || op == SpvOpLogicalOr;
}

// Either operand settles it if it has the value `settling`.
static known_value fold_logic(known_value first, known_value second, uint32_t settling) {
    bool is_settled =
        (first.is_known && first.bits == settling) || (second.is_known && second.bits == settling);
    return (known_value){is_settled || (first.is_known && second.is_known),
                         is_settled ? settling : !settling};
}

known_value fold(SpvOp op, known_value first, known_value second) {
    bool are_known = first.is_known && second.is_known;
    switch (op) {
    case SpvOpLogicalNot:
        return (known_value){first.is_known, !first.bits};
    case SpvOpLogicalAnd:
    case SpvOpLogicalOr:
        return fold_logic(first, second, op == SpvOpLogicalOr);
    case SpvOpBitwiseAnd:
        return (known_value){are_known, first.bits & second.bits};
    default:
        return (known_value){are_known, (first.bits == second.bits) == (op == SpvOpIEqual)};
    }
}

// A branch to the merge counts only as the last instruction of a side.
static bool stays_within(const spirv_module *module, const uint32_t *at, const uint32_t *first,
                         const uint32_t *merge) {
    SpvOp op = op_of(at);
    if (op != SpvOpBranch && op != SpvOpBranchConditional) {
        return op < SpvOpSwitch || op > SpvOpUnreachable;
    }
    bool stays = true;
    for (uint32_t i = op == SpvOpBranch ? 1 : 2; i < length_of(at) && i < 4; i++) {
        stays &= module->definitions[at[i]] > first && module->definitions[at[i]] < merge;
    }
    return stays;
}

// A side's blocks lie together, and the merge comes after both.
bool find_live_arm(const spirv_module *module, const uint32_t *header, bool condition,
                   live_arm *arm) {
    const uint32_t *choice = header + length_of(header);
    const uint32_t *merge = module->definitions[header[1]];
    const uint32_t *live = module->definitions[choice[condition ? 2 : 3]];
    const uint32_t *dead = module->definitions[choice[condition ? 3 : 2]];
    *arm = (live_arm){live == merge ? NULL : live, NULL, merge};
    FOR_EACH_INSTRUCTION (at, choice + length_of(choice), merge) {
        const uint32_t *next = at + length_of(at);
        if (next != merge && next != live && next != dead) {
            if (!stays_within(module, at, choice, merge)) {
                return false;
            }
        } else if (op_of(at) != SpvOpBranch || at[1] != header[1]) {
            return false;
        } else if (at > live && !arm->branch) {
            arm->branch = at;
        }
    }
    return merge > header;
}
