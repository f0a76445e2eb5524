#include "compiler/one_armed.h"

#include "compiler/spirv.h"

#include <stdlib.h>

enum {
    CONDITION = 1, // these three: the words of an OpBranchConditional
    IF_TRUE,
    IF_FALSE,
};

typedef struct rewrite {
    spirv_rewrite code;
    const uint32_t **headers; // by the label of a false arm: the OpSelectionMerge that has it
    uint32_t *stand_ins;      // by a merge's label: the one that its true arm ends at, while in it
} rewrite;

static const uint32_t *after(const uint32_t *at) {
    return at + length_of(at);
}

// A merge that starts with a phi needs to know which arm was taken.
static bool has_two_arms(const spirv_module *module, const uint32_t *header) {
    const uint32_t *choice = after(header);
    const uint32_t *merge = module->definitions[header[1]];
    return op_of(choice) == SpvOpBranchConditional && op_of(after(merge)) != SpvOpPhi &&
           module->definitions[choice[IF_TRUE]] < module->definitions[choice[IF_FALSE]] &&
           module->definitions[choice[IF_FALSE]] < merge;
}

static void begin_true_arm(rewrite *job, const uint32_t *header) {
    const uint32_t *choice = after(header);
    uint32_t between = job->stand_ins[header[1]] = job->code.next_id++;
    job->headers[choice[IF_FALSE]] = header;
    PUT(SelectionMerge, between, header[2]);
    PUT(BranchConditional, choice[CONDITION], choice[IF_TRUE], between);
}

static void begin_false_arm(rewrite *job, const uint32_t *header) {
    const uint32_t *choice = after(header);
    uint32_t negation = job->code.next_id++;
    PUT(Label, job->stand_ins[header[1]]);
    PUT(LogicalNot, type_of(&job->code.module, choice[CONDITION]), negation, choice[CONDITION]);
    copy_instruction(&job->code.out, header);
    PUT(BranchConditional, negation, choice[IF_FALSE], header[1]);
    job->stand_ins[header[1]] = 0;
}

// Returns the last instruction that it took.
static const uint32_t *rewrite_instruction(rewrite *job, const uint32_t *at) {
    SpvOp op = op_of(at);
    if (op == SpvOpSelectionMerge && has_two_arms(&job->code.module, at)) {
        begin_true_arm(job, at);
        return after(at);
    }
    if (op == SpvOpLabel && job->headers[at[1]]) {
        begin_false_arm(job, job->headers[at[1]]);
    }
    if (op == SpvOpBranch && job->stand_ins[at[1]]) {
        PUT(Branch, job->stand_ins[at[1]]);
    } else {
        copy_instruction(&job->code.out, at);
    }
    return at;
}

void make_one_armed(spirv_words *code) {
    rewrite job = {start_rewrite(code)};
    job.headers = allocate(job.code.module.bound, sizeof *job.headers);
    job.stand_ins = allocate(job.code.module.bound, sizeof *job.stand_ins);
    append_words(&job.code.out, job.code.module.start,
                 (size_t)(job.code.module.functions - job.code.module.start));
    for (const uint32_t *at = job.code.module.functions; at < job.code.module.end;) {
        at = after(rewrite_instruction(&job, at));
    }
    finish_rewrite(&job.code, code);
    free(job.headers);
    free(job.stand_ins);
}
