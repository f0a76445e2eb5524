#include "support/shader_rig.h"

#include "compiler/spirv.h"
#include "formats/image_file.h"
#include "render/dispatch.h"
#include "support/files.h"
#include "support/made_images.h"
#include "support/scratch_folder.h"

#include <check.h>
#include <spirv-tools/libspirv.h>

enum {
    INPUT_BINDING = 6,
    TEXEL_BYTES = TEXEL_WORDS * sizeof(uint32_t),
    HEADER_WORDS = 5,
    MAXIMALLY_RECONVERGES = 6023,
};

#define PASS_FORMAT                                                                                \
    "layout(binding = SKINK_BINDING_RESULTS, std430) writeonly buffer B { uvec4 results[]; };\n"   \
    "layout(binding = %d) uniform usamplerBuffer given_texels;\n"                                  \
    "uint results_put;\n"                                                                          \
    "uvec4 given(int i) { return texelFetch(given_texels, int(skink_lane() * %uu) + i); }\n"       \
    "void put(const uvec4 words) { results[skink_lane() * %uu + results_put++] = words; }\n"       \
    "#include SHADER\n"

void use_cache_folder(const char *path) {
    char *whole = resolve_path(path);
    setenv("XDG_CACHE_HOME", whole, 1);
    free(whole);
}

void rig_open(shader_rig *rig) {
    enter_scratch_folder();
    use_cache_folder("cache");
    *rig = (shader_rig){0};
    failure why;
    bool ok = program_cache_open(getenv("SKINK_TEST_DEVICE"), &rig->flags, &rig->cache, &why) &&
              probe_device(&rig->cache, &why);
    ck_assert_msg(ok, "%s", why.message);
    rig->is_swiftshader = rig->cache.gpu.is_swiftshader;
    rig->probed = rig->cache.native;
}

void rig_close(shader_rig *rig) {
    program_cache_close(&rig->cache);
    shader_choices_free(&rig->flags);
}

void set_uniform(shader_rig *rig, const char *name, const char *value) {
    LIST_APPEND(&rig->flags.uniforms, (uniform_choice){name, value, "."});
}

skink_image put_noise(const char *path, uint32_t width, uint32_t height) {
    skink_image image = noise_image(width, height, UINT8_MAX + 1, &(uint64_t){width + height});
    size_t size = 0;
    uint8_t *bytes = png_encode(&image, PNG_QUICK, &size);
    failure why;
    ck_assert_msg(write_file(path, bytes, size, &why), "%s", why.message);
    free(bytes);
    return image;
}

// Older validators do not know that execution mode.
static spirv_words without_reconvergence(const spirv_words *code) {
    spirv_words kept = {0};
    append_words(&kept, code->items, HEADER_WORDS);
    FOR_EACH_INSTRUCTION (at, code->items + HEADER_WORDS, code->items + code->count) {
        if (op_of(at) != SpvOpExecutionMode || at[2] != MAXIMALLY_RECONVERGES) {
            copy_instruction(&kept, at);
        }
    }
    return kept;
}

static void assert_valid(const spirv_words *code, const char *text) {
    spirv_words kept = without_reconvergence(code);
    spv_context context = spvContextCreate(SPV_ENV_VULKAN_1_2);
    spv_validator_options options = spvValidatorOptionsCreate();
    spvValidatorOptionsSetUniformBufferStandardLayout(options, true);
    spv_diagnostic found = NULL;
    spv_result_t status = spvValidateWithOptions(
        context, options, &(spv_const_binary_t){kept.items, kept.count}, &found);
    ck_assert_msg(status == SPV_SUCCESS, "invalid SPIR-V: %.500s\nfrom: %.500s",
                  found ? found->error : "", text);
    spvDiagnosticDestroy(found);
    spvValidatorOptionsDestroy(options);
    spvContextDestroy(context);
    free(kept.items);
}

// Programs and files are known by their paths, so each text has a folder of its own.
static program *compile(shader_rig *rig, const char *pass_text, const char *text, failure *why) {
    char *pass = format_text("%zu/rig.comp", rig->compiled);
    char *body = format_text("%zu/" RIG_SHADER, rig->compiled++);
    pass_kind kind = {pass_text ? put_text(pass, pass_text) : "runtime/post.comp",
                      .has_quads = true, .prints = true};
    program *made = find_program(&(shot_programs){&rig->cache}, &kind, put_text(body, text), why);
    if (made) {
        assert_valid(&made->shader.code, text);
    }
    free(pass);
    free(body);
    return made;
}

program *compile_post_pass(shader_rig *rig, const char *text, failure *why) {
    return compile(rig, NULL, text, why);
}

static uint32_t *launch(shader_rig *rig, program *chosen, const shader_job *job, failure *why) {
    static const Shot no_shot;
    shot_programs programs = {&rig->cache, .shot_record = &no_shot};
    size_t input_bytes = (size_t)job->lanes * job->input_texels * TEXEL_BYTES;
    size_t result_bytes = (size_t)job->lanes * job->result_texels * TEXEL_BYTES;
    buffer inputs = {0};
    buffer results = {0};
    buffer table = {0};
    bool ok =
        (!job->table.bytes || bind_new_buffer(&programs, job->table.binding, BUFFER_RECORDS,
                                              job->table.size, &table, why)) &&
        bind_new_buffer(&programs, INPUT_BINDING, BUFFER_RECORDS, input_bytes, &inputs, why) &&
        bind_new_buffer(&programs, SKINK_BINDING_RESULTS, BUFFER_RESULTS, result_bytes, &results,
                        why);
    ck_assert_msg(ok, "%s", why->message);
    if (job->inputs) {
        memcpy(inputs.bytes, job->inputs, input_bytes);
    }
    if (job->table.bytes) {
        memcpy(table.bytes, job->table.bytes, job->table.size);
    }
    memset(results.bytes, 0, result_bytes);
    program_run run = {0, job->lanes};
    run.pass = job->pass ? *job->pass : run.pass;
    uint32_t *words = run_program(&programs, chosen, &run, why)
                          ? memcpy(allocate(result_bytes, 1), results.bytes, result_bytes)
                          : NULL;
    unbind_buffer(&programs, &table);
    unbind_buffer(&programs, &inputs);
    unbind_buffer(&programs, &results);
    return words;
}

uint32_t *try_job(shader_rig *rig, const shader_job *job, failure *why) {
    char *pass = format_text(PASS_FORMAT, INPUT_BINDING, job->input_texels, job->result_texels);
    rig->cache.native = job->is_emulated ? (native_arithmetic){0} : rig->probed;
    rig->cache.gpu.is_swiftshader = rig->is_swiftshader || job->is_emulated;
    program *chosen = compile(rig, pass, job->text, why);
    free(pass);
    return chosen ? launch(rig, chosen, job, why) : NULL;
}

uint32_t *run_job(shader_rig *rig, const shader_job *job) {
    failure why;
    uint32_t *results = try_job(rig, job, &why);
    ck_assert_msg(results, "%s", why.message);
    return results;
}

uint32_t *run_both_ways(shader_rig *rig, const shader_job *job) {
    shader_job other = *job;
    other.is_emulated = true;
    uint32_t *native = run_job(rig, job);
    uint32_t *emulated = run_job(rig, &other);
    size_t words = (size_t)job->result_texels * TEXEL_WORDS;
    for (size_t i = 0; i < job->lanes * words; i++) {
        if (native[i] != emulated[i]) {
            ck_abort_msg("word %zu of lane %zu is %08X natively and %08X emulated", i % words,
                         i / words, native[i], emulated[i]);
        }
    }
    free(emulated);
    return native;
}

void assert_pinned(const uint32_t *results, size_t count, const char *pinned) {
    hex_digest digest = digest_of(results, count * sizeof *results);
    ck_assert_msg(strncmp(digest.text, pinned, strlen(pinned)) == 0,
                  "these are not the pinned bits: their digest is %.16s, not %s", digest.text,
                  pinned);
}

uint32_t extra_seeds(void) {
    const char *wanted = getenv("SKINK_TEST_SEEDS");
    return wanted ? (uint32_t)strtoul(wanted, NULL, 10) : 0;
}

FILE *start_text(text_draft *draft) {
    return draft->out = or_exit(open_memstream(&draft->text, &draft->size));
}
