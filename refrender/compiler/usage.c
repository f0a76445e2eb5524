#include "compiler/usage.h"

typedef struct survey {
    const spirv_module *module;
    usage *ids;
    uint32_t function;
    uint32_t block;
    uint32_t returns;
} survey;

// 0 if nothing dominates both.
static uint32_t common_dominator(const usage *ids, uint32_t a, uint32_t b) {
    while (a != b && a && b) {
        bool climbs_a = ids[a].depth >= ids[b].depth;
        *(climbs_a ? &a : &b) = ids[climbs_a ? a : b].dominator;
    }
    return a == b ? a : 0;
}

// Blocks come after their dominators, so a branch to one that has begun is a loop's, and adds
// nothing.
static void note_branch(const survey *state, uint32_t target) {
    usage *block = &state->ids[target];
    if (block->depth == 0) {
        block->dominator = block->dominator
                               ? common_dominator(state->ids, block->dominator, state->block)
                               : state->block;
    }
}

static bool is_local(const spirv_module *module, uint32_t id) {
    return id && op_of_id(module, id) == SpvOpVariable &&
           module->definitions[id] > module->functions;
}

static void note_read(const survey *state, uint32_t pointer) {
    uint32_t id = state->ids[pointer].root;
    usage *root = &state->ids[id];
    bool is_set = root->first_store && common_dominator(state->ids, root->first_store,
                                                        state->block) == root->first_store;
    if (!is_set && is_local(state->module, id)) {
        root->may_be_unset = root->needs_memory = true;
    }
}

static void pin(const survey *state, uint32_t pointer) {
    state->ids[state->ids[pointer].root].needs_memory = true;
}

static void note_store(const survey *state, uint32_t pointer) {
    usage *target = &state->ids[pointer];
    if (is_local(state->module, pointer) && !target->first_store) {
        target->first_store = state->block;
    } else {
        pin(state, pointer);
    }
}

static void note_chain(const survey *state, const uint32_t *chain) {
    state->ids[chain[2]].root = state->ids[chain[3]].root;
    note_read(state, chain[3]);
    for (uint32_t i = 4; i < length_of(chain); i++) {
        if (!is_constant(state->module, chain[i])) {
            pin(state, chain[3]);
        }
    }
}

static void note_call(const survey *state, const uint32_t *call) {
    const uint32_t *parameter = state->module->definitions[call[3]];
    for (uint32_t i = 4; i < length_of(call); i++) {
        parameter += length_of(parameter);
        note_read(state, call[i]);
        if (!state->ids[call[3]].can_inline || state->ids[parameter[2]].needs_memory) {
            pin(state, call[i]);
        }
    }
}

static void note_flow(survey *state, const uint32_t *at) {
    SpvOp op = op_of(at);
    if (op == SpvOpLabel) {
        state->block = at[1];
        state->ids[at[1]].depth = state->ids[state->ids[at[1]].dominator].depth + 1;
    } else if (op == SpvOpReturn || op == SpvOpReturnValue) {
        state->ids[state->function].can_inline =
            state->returns++ == 0 && op_of(at + length_of(at)) == SpvOpFunctionEnd;
    } else if (op >= SpvOpBranch && op <= SpvOpSwitch) {
        for (uint32_t i = op == SpvOpBranch ? 1 : 2; i < length_of(at);
             i += 1 + (op == SpvOpSwitch)) {
            note_branch(state, at[i]);
        }
    }
}

static void note_instruction(survey *state, const uint32_t *at) {
    switch (op_of(at)) {
    case SpvOpFunction:
        state->function = at[2];
        state->returns = 0;
        break;
    case SpvOpFunctionParameter:
    case SpvOpVariable:
        state->ids[at[2]].root = op_of_id(state->module, at[1]) == SpvOpTypePointer ? at[2] : 0;
        break;
    case SpvOpLoad:
        note_read(state, at[3]);
        break;
    case SpvOpStore:
        note_store(state, at[1]);
        break;
    case SpvOpAccessChain:
        note_chain(state, at);
        break;
    case SpvOpFunctionCall:
        note_call(state, at);
        break;
    default:
        note_flow(state, at);
    }
}

usage *find_usage(const spirv_module *module) {
    survey state = {module, allocate(module->bound, sizeof *state.ids)};
    FOR_EACH_INSTRUCTION (at, module->start, module->functions) {
        if (op_of(at) == SpvOpVariable && at[3] == SpvStorageClassPrivate && length_of(at) > 4) {
            state.ids[at[2]].root = at[2];
        }
    }
    FOR_EACH_INSTRUCTION (at, module->functions, module->end) {
        note_instruction(&state, at);
    }
    return state.ids;
}
