// Lavapipe keeps track of 80 branches within one another, and runs deeper ones for every lane.
// Its compiler puts whatever follows an early exit into a branch too.
#include "compiler/lowering.h"

#include <sys/param.h>

void count_nesting(lowering *pass, uint32_t further) {
    const function_draft *function = &pass->function;
    uint32_t depth = further + function->exits;
    for (size_t i = 0; i < function->constructs.count; i++) {
        depth += 1 + function->constructs.items[i].exits;
    }
    pass->ids[function->id].nesting = MAX(pass->ids[function->id].nesting, depth);
    if (depth > MOST_NESTING) {
        refuse(pass,
               "branches nest more than %d deep here. Each 'else if' counts, and each 'return', "
               "'continue' or conditional 'break' before this line: use a table or a switch",
               MOST_NESTING);
    }
}

// The innermost construct is left by its end, which is no early exit.
static void note_branch(function_draft *function, uint32_t target) {
    for (size_t i = 0; i + 1 < function->constructs.count; i++) {
        open_construct *left = &function->constructs.items[i];
        left->exits += target == left->merge || target == left->continuation;
    }
}

open_construct *innermost_construct(const function_draft *function) {
    size_t count = function->constructs.count;
    return count > 0 ? &function->constructs.items[count - 1] : NULL;
}

void follow_nesting(lowering *pass, const uint32_t *instruction) {
    function_draft *function = &pass->function;
    SpvOp op = op_of(instruction);
    const open_construct *innermost = innermost_construct(function);
    if (op == SpvOpSelectionMerge || op == SpvOpLoopMerge) {
        uint32_t continuation = op == SpvOpLoopMerge ? instruction[2] : 0;
        LIST_APPEND(&function->constructs, (open_construct){instruction[1], continuation});
    } else if (op == SpvOpLabel && innermost && innermost->merge == instruction[1]) {
        function->constructs.count--;
    } else if (op == SpvOpBranch) {
        note_branch(function, instruction[1]);
    } else if (innermost && (op == SpvOpReturn || op == SpvOpReturnValue)) {
        function->exits++;
    } else {
        return;
    }
    count_nesting(pass, 0);
}
