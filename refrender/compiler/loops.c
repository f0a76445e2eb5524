// Branches and loops. Every loop draws on one budget of iterations, and ends when that is spent.
#include "compiler/lowering.h"

// The OpLoopMerge of a block that is a loop's header, or NULL. glslang puts nothing else in one.
static const uint32_t *loop_merge_of(const spirv_module *module, uint32_t block) {
    const uint32_t *at = module->definitions[block];
    do {
        at += length_of(at);
    } while (op_of(at) == SpvOpLine);
    return op_of(at) == SpvOpLoopMerge ? at : NULL;
}

// A do-while branches back on its condition. Mesa 22 corrupts the results of the pixels that leave
// such a loop early, so the condition is kept in a variable, and the header tests it.
void declare_loop_flags(lowering *pass, const uint32_t *function) {
    uint32_t flag = pass->types[SCALAR_BOOL][1];
    for (const uint32_t *at = function; op_of(at) != SpvOpFunctionEnd; at += length_of(at)) {
        if (op_of(at) == SpvOpBranchConditional && loop_merge_of(&pass->module, at[2])) {
            if (!pass->flag_pointer) {
                pass->flag_pointer =
                    add_type(pass, SpvOpTypePointer, WORDS(SpvStorageClassFunction, flag));
            }
            pass->ids[at[2]].loop_repeat =
                emit(pass, SpvOpVariable, pass->flag_pointer, WORDS(SpvStorageClassFunction)).id;
        }
    }
}

static void enter_loop(lowering *pass, uint32_t header, const uint32_t *merge) {
    id_state *loop = &pass->ids[header];
    loop->loop_start = call_runtime(pass, "start_loop", 0, NULL, 0).id;
    pass->ids[merge[1]].loop_start = loop->loop_start;
    if (loop->loop_repeat) {
        value yes = add_global(pass, SpvOpConstantTrue, pass->types[SCALAR_BOOL][1], NULL, 0);
        append_instruction(&pass->function.code, SpvOpStore, WORDS(loop->loop_repeat, yes.id));
    }
}

// It writes the header's branch too.
static void guard_loop(lowering *pass, const uint32_t *merge) {
    const uint32_t *branch = merge + length_of(merge);
    uint32_t repeats = pass->ids[pass->function.block].loop_repeat;
    LIST_APPEND(&pass->made->loops, pass->function.line);
    pass->ids[merge[1]].loop = (uint32_t)pass->made->loops.count;
    value goes_on = call_runtime(pass, "iterate", 0, NULL, 0);
    if (repeats) {
        value condition = emit(pass, SpvOpLoad, goes_on.type, WORDS(repeats));
        goes_on = emit(pass, SpvOpLogicalAnd, goes_on.type, WORDS(goes_on.id, condition.id));
    }
    append_instruction(&pass->function.code, SpvOpLoopMerge,
                       WORDS(merge[1], merge[2], SpvLoopControlMaskNone));
    append_instruction(&pass->function.code, SpvOpBranchConditional,
                       WORDS(goes_on.id, branch[1], merge[1]));
}

static void start_block(lowering *pass, const uint32_t *label) {
    const id_state *block = &pass->ids[label[1]];
    copy_instruction(&pass->function.code, label);
    pass->function.block = label[1];
    if (block->loop) {
        value start = {block->loop_start, pass->types[SCALAR_UINT][1]};
        call_runtime(pass, "end_loop", 0, VALUES(start, uint_constant(pass, block->loop)));
    }
}

static void branch(lowering *pass, const uint32_t *instruction) {
    if (loop_merge_of(&pass->module, pass->function.block)) {
        return;
    }
    const uint32_t *merge = loop_merge_of(&pass->module, instruction[1]);
    if (merge && !pass->ids[instruction[1]].loop_start) {
        enter_loop(pass, instruction[1], merge);
    }
    copy_instruction(&pass->function.code, instruction);
}

static void branch_on_condition(lowering *pass, const uint32_t *instruction) {
    uint32_t repeats = pass->ids[instruction[2]].loop_repeat;
    if (repeats) {
        append_instruction(&pass->function.code, SpvOpStore, WORDS(repeats, instruction[1]));
        append_instruction(&pass->function.code, SpvOpBranch, WORDS(instruction[2]));
    } else {
        copy_instruction(&pass->function.code, instruction);
    }
}

// What follows an endless loop can be reached once the loop has a guard.
static void leave_function(lowering *pass) {
    uint32_t type = type_of(&pass->module, pass->function.id);
    if (op_of_id(&pass->module, type) == SpvOpTypeVoid) {
        append_instruction(&pass->function.code, SpvOpReturn, NULL, 0);
    } else {
        value zero = zero_of(pass, type);
        append_instruction(&pass->function.code, SpvOpReturnValue, WORDS(zero.id));
    }
}

bool lower_flow(lowering *pass, const uint32_t *instruction) {
    switch (op_of(instruction)) {
    case SpvOpLabel:
        start_block(pass, instruction);
        return true;
    case SpvOpLoopMerge:
        guard_loop(pass, instruction);
        return true;
    case SpvOpBranch:
        branch(pass, instruction);
        return true;
    case SpvOpBranchConditional:
        branch_on_condition(pass, instruction);
        return true;
    case SpvOpUnreachable:
        leave_function(pass);
        return true;
    default:
        return false;
    }
}
