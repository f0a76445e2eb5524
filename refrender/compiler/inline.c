#include "compiler/inline.h"

#include "compiler/folding.h"
#include "compiler/usage.h"
#include "shaders/runtime/runtime.h"

#include <stdlib.h>

// What one of the module's ids stands for in the copy that is being written.
typedef struct binding {
    uint32_t id;       // 0 for a global, which keeps its own
    bool is_value;     // a pointer, of which `id` is what it points to
    uint32_t end;      // of a block: the label under which its last instruction went
    bool is_requested; // of a function: it is still called
} binding;

// What is known of a new id.
typedef struct made_id {
    size_t parts; // where in `code` the parts of a construct are listed, or 0
    known_value value;
} made_id;

typedef struct inliner {
    const spirv_module *module;
    const usage *usage;
    binding *bindings;
    uint32_t next_id;
    spirv_words variables; // these three, of the function that is being written
    spirv_words uniforms;  // loads
    spirv_words code;
    LIST(made_id) made;
    uint32_t *uniform_words; // the id that holds each
    uint32_t first_id;       // of the function
    uint32_t block;
} inliner;

static uint32_t bound_id(const inliner *state, uint32_t id) {
    return state->bindings[id].id ? state->bindings[id].id : id;
}

static uint32_t new_id(inliner *state) {
    LIST_APPEND(&state->made, (made_id){0});
    return state->next_id++;
}

static void bind(inliner *state, uint32_t id, uint32_t to, bool is_value) {
    state->bindings[id].id = to;
    state->bindings[id].is_value = is_value;
}

static void copy_renamed(inliner *state, const uint32_t *at, spirv_words *section) {
    uint32_t result = result_of(at);
    if (result && op_of(at) != SpvOpLabel && op_of(at) != SpvOpFunction) {
        bind(state, result, new_id(state), false);
    }
    LIST_APPEND(section, *at);
    for (uint32_t i = 1; i < length_of(at); i++) {
        bool is_parent = op_of(at) == SpvOpPhi && i > 2 && i % 2 == 0;
        LIST_APPEND(section, is_literal(at, i) ? at[i]
                             : is_parent       ? state->bindings[at[i]].end
                                               : bound_id(state, at[i]));
    }
}

static void copy_construct(inliner *state, const uint32_t *at) {
    size_t start = state->code.count;
    copy_renamed(state, at, &state->code);
    if (length_of(at) - 3 == part_count(state->module, at[1])) {
        state->made.items[state->made.count - 1].parts = start + 3;
    }
}

// A part of what was just put together is there already.
static uint32_t part_of(inliner *state, uint32_t whole, uint32_t type, uint32_t index) {
    const spirv_module *module = state->module;
    if (op_of_id(module, whole) == SpvOpConstantComposite) {
        return module->definitions[whole][3 + index];
    }
    size_t parts = whole >= module->bound ? state->made.items[whole - module->bound].parts : 0;
    if (parts) {
        return state->code.items[parts + index];
    }
    uint32_t id = new_id(state);
    append_instruction(&state->code, SpvOpCompositeExtract,
                       WORDS(part_type(module, type, index), id, whole, index));
    return id;
}

// An OpCompositeExtract, or an OpAccessChain into a value.
static void take_part(inliner *state, const uint32_t *at) {
    const spirv_module *module = state->module;
    bool is_chain = op_of(at) == SpvOpAccessChain;
    uint32_t part = bound_id(state, at[3]);
    uint32_t type = is_chain ? pointee_of(module, at[3]) : type_of(module, at[3]);
    for (uint32_t i = 4; i < length_of(at); i++) {
        uint32_t index = is_chain ? constant_bits(module, at[i]) : at[i];
        part = part_of(state, part, type, index);
        type = part_type(module, type, index);
    }
    bind(state, at[2], part, is_chain);
}

// Its initial value is stored each time that its function starts, where any read could see that.
static void declare(inliner *state, const uint32_t *variable) {
    const usage *use = &state->usage[variable[2]];
    bind(state, variable[2], use->needs_memory ? new_id(state) : 0, !use->needs_memory);
    uint32_t id = state->bindings[variable[2]].id;
    if (id) {
        append_instruction(&state->variables, SpvOpVariable, WORDS(variable[1], id, variable[3]));
    }
    if (use->may_be_unset && length_of(variable) > 4) {
        append_instruction(&state->code, SpvOpStore, WORDS(id, bound_id(state, variable[4])));
    }
}

static bool is_fixed_uniform(const spirv_module *module, const uint32_t *at) {
    return op_of(at) == SpvOpAccessChain &&
           module->definitions[at[1]][2] == SpvStorageClassUniform && is_constant(module, at[5]);
}

// Each is loaded once, at the start. Under a branch, Mesa 22 would load it lane by lane.
static void hoist_uniform(inliner *state, const uint32_t *chain) {
    const spirv_module *module = state->module;
    uint32_t *loaded = &state->uniform_words[constant_bits(module, chain[5])];
    if (*loaded < state->first_id) {
        copy_renamed(state, chain, &state->uniforms);
        *loaded = new_id(state);
        append_instruction(&state->uniforms, SpvOpLoad,
                           WORDS(pointee_of(module, chain[2]), *loaded, bound_id(state, chain[2])));
    }
    bind(state, chain[2], *loaded, true);
}

static known_value known(const inliner *state, uint32_t id) {
    const spirv_module *module = state->module;
    id = bound_id(state, id);
    return id < module->bound ? value_of_constant(module, id)
                              : state->made.items[id - module->bound].value;
}

// The instruction stays, for any that reads it and is not folded.
static void copy_folded(inliner *state, const uint32_t *at) {
    known_value value = fold(op_of(at), known(state, at[3]), known(state, at[length_of(at) - 1]));
    copy_renamed(state, at, &state->code);
    state->made.items[state->made.count - 1].value = value;
}

static uint32_t write_body(inliner *state, const uint32_t *label, bool is_inlined);

static void call(inliner *state, const uint32_t *at) {
    const uint32_t *next = state->module->definitions[at[3]];
    if (!state->usage[at[3]].can_inline) {
        state->bindings[at[3]].is_requested = true;
        copy_renamed(state, at, &state->code);
        return;
    }
    next += length_of(next);
    for (uint32_t i = 4; i < length_of(at); i++, next += length_of(next)) {
        bind(state, next[2], bound_id(state, at[i]), state->bindings[at[i]].is_value);
    }
    bind(state, at[2], write_body(state, next, true), false);
}

static void write_instruction(inliner *state, const uint32_t *at) {
    SpvOp op = op_of(at);
    if (op == SpvOpVariable) {
        declare(state, at);
    } else if (op == SpvOpFunctionCall) {
        call(state, at);
    } else if (is_fixed_uniform(state->module, at)) {
        hoist_uniform(state, at);
    } else if (is_foldable(op)) {
        copy_folded(state, at);
    } else if (op == SpvOpSelect && known(state, at[3]).is_known) {
        bind(state, at[2], bound_id(state, at[known(state, at[3]).bits ? 4 : 5]), false);
    } else if (op == SpvOpCompositeConstruct) {
        copy_construct(state, at);
    } else if (op == SpvOpCompositeExtract ||
               (op == SpvOpAccessChain && state->bindings[at[3]].is_value)) {
        take_part(state, at);
    } else if (op == SpvOpCopyObject || (op == SpvOpLoad && state->bindings[at[3]].is_value)) {
        bind(state, at[2], bound_id(state, at[3]), false);
    } else if (op == SpvOpStore && state->bindings[at[1]].is_value) {
        bind(state, at[1], bound_id(state, at[2]), true);
    } else {
        copy_renamed(state, at, &state->code);
    }
}

static void write_blocks(inliner *state, const uint32_t *at, const uint32_t *end, uint32_t *block);

static bool is_decided(const inliner *state, const uint32_t *at, live_arm *arm) {
    const uint32_t *choice = at + length_of(at);
    if (op_of(at) != SpvOpSelectionMerge || op_of(choice) != SpvOpBranchConditional) {
        return false;
    }
    known_value condition = known(state, choice[1]);
    return condition.is_known && find_live_arm(state->module, at, condition.bits, arm);
}

// The arm and the merge go on in the block in hand. Returns the last instruction that it took.
static const uint32_t *write_live_arm(inliner *state, live_arm arm, uint32_t *block) {
    if (arm.label) {
        *block = arm.label[1];
        write_blocks(state, arm.label + length_of(arm.label), arm.branch, block);
    }
    const uint32_t *at = arm.merge;
    for (const uint32_t *phi; op_of(phi = at + length_of(at)) == SpvOpPhi; at = phi) {
        bind(state, phi[2], bound_id(state, phi[phi[4] == *block ? 3 : 5]), false);
    }
    *block = arm.merge[1];
    return at;
}

// `block` follows the label, in the module, of the one that is being copied.
static void write_blocks(inliner *state, const uint32_t *at, const uint32_t *end, uint32_t *block) {
    for (; at < end; at += length_of(at)) {
        if (op_of(at) == SpvOpLabel) {
            state->bindings[*block].end = state->block;
            *block = at[1];
            state->block = bound_id(state, *block);
        }
        live_arm arm;
        if (is_decided(state, at, &arm)) {
            at = write_live_arm(state, arm, block);
        } else {
            write_instruction(state, at);
        }
    }
}

// The first block goes on from the one in hand. Returns the value that an inlined body gives.
static uint32_t write_body(inliner *state, const uint32_t *label, bool is_inlined) {
    const uint32_t *first = label + length_of(label);
    const uint32_t *last = first;
    for (const uint32_t *at = first; op_of(at) != SpvOpFunctionEnd; at += length_of(at)) {
        if (op_of(at) == SpvOpLabel) {
            bind(state, at[1], new_id(state), false);
        }
        last = at;
    }
    write_blocks(state, first, is_inlined ? last : last + length_of(last), &(uint32_t){label[1]});
    return is_inlined && op_of(last) == SpvOpReturnValue ? bound_id(state, last[1]) : 0;
}

static bool has_effect(const uint32_t *at) {
    SpvOp op = op_of(at);
    return !result_type_of(at) || op == SpvOpFunctionCall || op == SpvOpAtomicUMax ||
           op == SpvOpAtomicIAdd;
}

// From the end, since a value is made before it is read.
static void append_what_is_read(const inliner *state, const spirv_words *code,
                                spirv_words *functions) {
    bool *is_read = allocate(state->next_id, sizeof *is_read);
    LIST(const uint32_t *) steps = {0};
    FOR_EACH_INSTRUCTION (at, code->items, code->items + code->count) {
        LIST_APPEND(&steps, at);
    }
    for (size_t i = steps.count; i-- > 0;) {
        const uint32_t *at = steps.items[i];
        steps.items[i] = has_effect(at) || is_read[at[2]] ? at : NULL;
        for (uint32_t word = 1; steps.items[i] && word < length_of(at); word++) {
            is_read[is_literal(at, word) ? 0 : at[word]] = true;
        }
    }
    for (size_t i = 0; i < steps.count; i++) {
        if (steps.items[i]) {
            copy_instruction(functions, steps.items[i]);
        }
    }
    free(steps.items);
    free(is_read);
}

static void write_function(inliner *state, const uint32_t *at, spirv_words *functions) {
    for (; op_of(at) != SpvOpLabel; at += length_of(at)) {
        copy_renamed(state, at, functions);
    }
    state->block = state->first_id = new_id(state);
    state->variables.count = state->uniforms.count = state->code.count = 0;
    append_instruction(functions, SpvOpLabel, WORDS(state->block));
    write_body(state, at, false);
    append_words(functions, state->variables.items, state->variables.count);
    append_words(&state->uniforms, state->code.items, state->code.count);
    append_what_is_read(state, &state->uniforms, functions);
    append_instruction(functions, SpvOpFunctionEnd, NULL, 0);
}

// A global that is never written, as a sampler is not, is its initial value.
static void bind_constant_globals(inliner *state) {
    FOR_EACH_INSTRUCTION (at, state->module->start, state->module->functions) {
        if (op_of(at) == SpvOpVariable && state->usage[at[2]].root &&
            !state->usage[at[2]].needs_memory) {
            bind(state, at[2], at[4], true);
        }
    }
}

spirv_words inline_functions(const spirv_module *module, uint32_t entry, uint32_t *bound) {
    usage *use = find_usage(module);
    inliner state = {module, use, allocate(module->bound, sizeof *state.bindings), module->bound,
                     .uniform_words = allocate(SKINK_UNIFORM_WORDS, sizeof *state.uniform_words)};
    LIST(const uint32_t *) all = {0};
    FOR_EACH_INSTRUCTION (at, module->functions, module->end) {
        if (op_of(at) == SpvOpFunction) {
            LIST_APPEND(&all, at);
        }
    }
    spirv_words functions = {0};
    bind_constant_globals(&state);
    state.bindings[entry].is_requested = true;
    for (size_t i = all.count; i-- > 0;) { // callers first
        if (state.bindings[all.items[i][2]].is_requested) {
            write_function(&state, all.items[i], &functions);
        }
    }
    *bound = state.next_id;
    free(all.items);
    free(use);
    free(state.bindings);
    free(state.variables.items);
    free(state.uniforms.items);
    free(state.uniform_words);
    free(state.code.items);
    free(state.made.items);
    return functions;
}
