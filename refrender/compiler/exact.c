#include "compiler/lowering.h"
#include "compiler/one_armed.h"
#include "compiler/storage_reads.h"

#include "compiler/inline.h"

#include <stdlib.h>
#include <string.h>

#define GLSL_FUNCTIONS "GLSL.std.450"
#define VARYING_COUNTER RUNTIME_PREFIX "varying_texels"

enum {
    SPIRV_1_3 = 0x00010300,
    MAXIMALLY_RECONVERGES = 6023, // an execution mode that older headers lack
};

// The operands, a string, and then the `tail`.
static void append_with_text(spirv_words *code, SpvOp op, const uint32_t *operands, size_t count,
                             const char *text, const spirv_words *tail) {
    size_t text_words = strlen(text) / sizeof *operands + 1;
    size_t tail_count = tail ? tail->count : 0;
    uint32_t *all = allocate(count + text_words + tail_count, sizeof *all);
    for (size_t i = 0; i < count; i++) {
        all[i] = operands[i];
    }
    memcpy(&all[count], text, strlen(text) + 1);
    for (size_t i = 0; i < tail_count; i++) {
        all[count + text_words + i] = tail->items[i];
    }
    append_instruction(code, op, all, count + text_words + tail_count);
    free(all);
}

static void write_preamble(const lowering *pass, uint32_t entry, spirv_words *code) {
    static const SpvCapability capabilities[] = {
        SpvCapabilityShader,
        SpvCapabilitySampledBuffer,
        SpvCapabilityImageQuery,
        SpvCapabilityGroupNonUniform,
        SpvCapabilityGroupNonUniformBallot,
        SpvCapabilityGroupNonUniformQuad,
        SpvCapabilitySignedZeroInfNanPreserve,
    };
    bool reconverges =
        pass->options->reconverges && (pass->made->takes_derivatives || pass->made->has_queues);
    for (size_t i = 0; i < COUNT_OF(capabilities); i++) {
        append_instruction(code, SpvOpCapability, WORDS(capabilities[i]));
    }
    append_with_text(code, SpvOpExtension, NULL, 0, "SPV_KHR_float_controls", NULL);
    if (reconverges) {
        append_with_text(code, SpvOpExtension, NULL, 0, "SPV_KHR_maximal_reconvergence", NULL);
    }
    append_with_text(code, SpvOpExtInstImport, WORDS(pass->glsl_functions), GLSL_FUNCTIONS, NULL);
    append_instruction(code, SpvOpMemoryModel,
                       WORDS(SpvAddressingModelLogical, SpvMemoryModelGLSL450));
    append_with_text(code, SpvOpEntryPoint, WORDS(SpvExecutionModelGLCompute, entry), "main",
                     &pass->interface);
    append_instruction(code, SpvOpExecutionMode,
                       WORDS(entry, SpvExecutionModeLocalSize, SKINK_WORKGROUP_LANES, 1, 1));
    append_instruction(code, SpvOpExecutionMode,
                       WORDS(entry, SpvExecutionModeSignedZeroInfNanPreserve, 32));
    if (reconverges) {
        append_instruction(code, SpvOpExecutionMode, WORDS(entry, MAXIMALLY_RECONVERGES));
    }
}

static spirv_words write_module(const lowering *pass, uint32_t entry) {
    spirv_words code = {0};
    append_words(&code, WORDS(SpvMagicNumber, SPIRV_1_3, 0, pass->next_id, 0));
    write_preamble(pass, entry, &code);
    append_words(&code, pass->decorations.items, pass->decorations.count);
    append_words(&code, pass->globals.items, pass->globals.count);
    append_words(&code, pass->functions.items, pass->functions.count);
    return code;
}

// The driver may neither fuse nor reorder what is marked so.
static void forbid_contraction(lowering *pass) {
    const spirv_words *code = &pass->functions;
    FOR_EACH_INSTRUCTION (at, code->items, code->items + code->count) {
        SpvOp op = op_of(at);
        if (op == SpvOpFNegate || op == SpvOpFAdd || op == SpvOpFSub || op == SpvOpFMul ||
            op == SpvOpFDiv || op == SpvOpVectorTimesScalar || op == SpvOpExtInst) {
            append_instruction(&pass->decorations, SpvOpDecorate,
                               WORDS(at[2], SpvDecorationNoContraction));
        }
    }
}

static spirv_words finish_module(lowering *pass, uint32_t entry) {
    spirv_words draft = write_module(pass, entry);
    spirv_module lowered = spirv_index(&draft);
    free(pass->functions.items);
    pass->functions = inline_functions(&lowered, entry, &pass->next_id);
    spirv_module_free(&lowered);
    free(draft.items);
    forbid_contraction(pass);
    return write_module(pass, entry);
}

static void read_declarations(lowering *pass) {
    const spirv_module *module = &pass->module;
    FOR_EACH_INSTRUCTION (at, module->start, module->functions) {
        if (op_of(at) == SpvOpExtInstImport && strcmp((const char *)&at[2], GLSL_FUNCTIONS) == 0) {
            pass->glsl_functions = at[1];
        } else if (op_of(at) == SpvOpVariable &&
                   strcmp(module->names[at[2]], VARYING_COUNTER) == 0) {
            pass->made->varying_texels = part_count(module, pointee_of(module, at[2]));
        }
    }
}

static void lowering_free(lowering *pass) {
    spirv_module_free(&pass->module);
    name_table_free(&pass->signatures);
    free(pass->ids);
    free(pass->interface.items);
    free(pass->decorations.items);
    free(pass->globals.items);
    free(pass->functions.items);
    free(pass->runtime.items);
}

static bool lower_module(lowering *pass) {
    read_declarations(pass);
    copy_types_and_constants(pass);
    index_functions(pass);
    list_overrides(pass);
    uint32_t entry = find_runtime(pass, "entry", NULL, 0);
    reach_function(pass, entry);
    pass->made->code = pass->has_failed ? (spirv_words){0} : finish_module(pass, entry);
    if (!pass->has_failed && pass->options->reads_storage) {
        read_from_storage(&pass->made->code);
    }
    if (!pass->has_failed && pass->options->avoids_else) {
        make_one_armed(&pass->made->code);
    }
    return !pass->has_failed;
}

bool make_exact(const spirv_words *fragment, const exact_options *options, exact_shader *made,
                failure *why) {
    *made = (exact_shader){0};
    lowering pass = {spirv_index(fragment), options, made, why};
    pass.ids = allocate(pass.module.bound, sizeof *pass.ids);
    pass.next_id = pass.module.bound;
    bool ok = (pass.module.functions || FAIL(why, "%s: error: an array lists too many elements",
                                             last_users_label(options->source))) &&
              lower_module(&pass);
    lowering_free(&pass);
    return ok;
}

void exact_shader_free(exact_shader *shader) {
    free(shader->code.items);
    free(shader->uniforms.items);
    free(shader->samplers.items);
    free(shader->prints.items);
    free(shader->loops.items);
    name_table_free(&shader->overrides);
    arena_free(&shader->memory);
    *shader = (exact_shader){0};
}
