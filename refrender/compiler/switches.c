// Vulkan leaves it open whether lanes that reach one case by different values run it together,
// which a derivative can tell. So a switch becomes a row of ifs, in a switch of one case that
// a conditional `break` leaves.
#include "compiler/lowering.h"

// glslang numbers the cases' blocks in the order of the source, and the merge block after them.
// 0 after the last.
static uint32_t next_target(const uint32_t *branch, uint32_t after) {
    uint32_t next = 0;
    for (uint32_t i = 2; i < length_of(branch); i += 2) {
        next = branch[i] > after && (!next || branch[i] < next) ? branch[i] : next;
    }
    return next;
}

static value chosen_target(lowering *pass, const uint32_t *branch) {
    value chosen = uint_constant(pass, branch[2]);
    for (uint32_t i = 3; i < length_of(branch); i += 2) {
        value matches = emit(pass, SpvOpIEqual, pass->types[SCALAR_BOOL][1],
                             WORDS(branch[1], uint_constant(pass, branch[i]).id));
        chosen = emit(pass, SpvOpSelect, chosen.type,
                      WORDS(matches.id, uint_constant(pass, branch[i + 1]).id, chosen.id));
    }
    return chosen;
}

static void mark_falls(lowering *pass, const uint32_t *branch, uint32_t merge) {
    for (const uint32_t *at = branch; at != pass->module.definitions[merge]; at += length_of(at)) {
        if (op_of(at) == SpvOpBranch) {
            pass->ids[at[1]].is_fallen_into = true;
        }
    }
}

static value is_between(lowering *pass, value chosen, uint32_t first, uint32_t last) {
    value past_first =
        emit(pass, SpvOpISub, chosen.type, WORDS(chosen.id, uint_constant(pass, first).id));
    return emit(pass, SpvOpULessThanEqual, pass->types[SCALAR_BOOL][1],
                WORDS(past_first.id, uint_constant(pass, last - first).id));
}

// A case runs for the lanes that chose it, or one of those that fall through to it.
static void write_guards(lowering *pass, const uint32_t *branch, uint32_t merge) {
    mark_falls(pass, branch, merge);
    spirv_words *code = &pass->function.code;
    value chosen = chosen_target(pass, branch);
    uint32_t guard = pass->next_id++;
    append_instruction(code, SpvOpSelectionMerge, WORDS(merge, SpvSelectionControlMaskNone));
    append_instruction(code, SpvOpSwitch, WORDS(uint_constant(pass, 0).id, guard));
    uint32_t first = 0;
    for (uint32_t target = 0; (target = next_target(branch, target)) && target != merge;) {
        append_instruction(code, SpvOpLabel, WORDS(guard));
        first = pass->ids[target].is_fallen_into ? first : target;
        value runs = is_between(pass, chosen, first, target);
        guard = pass->next_id++;
        pass->ids[target].next_guard = guard;
        append_instruction(code, SpvOpSelectionMerge, WORDS(guard, SpvSelectionControlMaskNone));
        append_instruction(code, SpvOpBranchConditional, WORDS(runs.id, target, guard));
    }
    append_instruction(code, SpvOpLabel, WORDS(guard));
    append_instruction(code, SpvOpBranch, WORDS(merge));
}

bool lower_switch(lowering *pass, const uint32_t *instruction) {
    const uint32_t *next = instruction + length_of(instruction);
    SpvOp op = op_of(instruction);
    if (op == SpvOpSelectionMerge && op_of(next) == SpvOpSwitch) {
        write_guards(pass, next, instruction[1]);
        return true;
    }
    open_construct *innermost = innermost_construct(&pass->function);
    if (op == SpvOpLabel && pass->ids[instruction[1]].next_guard) {
        innermost->next_guard = pass->ids[instruction[1]].next_guard;
    }
    if (op == SpvOpBranch && innermost && innermost->next_guard &&
        (instruction[1] == innermost->merge || pass->ids[instruction[1]].next_guard)) {
        append_instruction(&pass->function.code, op, WORDS(innermost->next_guard));
        return true;
    }
    return op == SpvOpSwitch;
}
