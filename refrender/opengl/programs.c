// Reading, linking and compiling programs.
#include "opengl/context.h"

#include "compiler/built_in_shaders.h"
#include "opengl/samplers.h"
#include "render/dispatch.h"
#include "support/parallel.h"
#include "support/stages.h"

#include <stdlib.h>
#include <string.h>

static const pass_kind opengl_pass = {RUNTIME_FOLDER "opengl.comp"};

// Text that Skink wrote, under a label of its own.
static const shader_file *keep_text(gl_context *gl, const char *name, char *text,
                                    const shader_file *const *origins) {
    struct sha256_ctx hash;
    sha256_init(&hash);
    absorb_text(&hash, text);
    for (const shader_file *const *each = origins; each && *each; each++) {
        absorb_text(&hash, (*each)->label);
    }
    char *label = format_text("%s %.16s", origins ? name : "the header", finish_digest(&hash).text);
    const shader_file *file = find_kept_file(&gl->files, label);
    arena_adopt(&gl->files.memory, text);
    file = file ? file
                : keep_shader_file(&gl->files, (shader_file){name, NULL, label, text,
                                                             origins != NULL, .origins = origins});
    free(label);
    return file;
}

static bool splice_stage(gl_context *gl, const program_request *request, gl_stage *read,
                         failure *why) {
    const char *own = request->headers[read->kind];
    char *text = format_text("#include \"opengl_%s.glsl\"\n%s",
                             read->kind == VERTEX_STAGE ? "vertex" : "fragment", own ? own : "");
    return splice_alone(&gl->files, keep_text(gl, RUNTIME_FOLDER "header", text, NULL),
                        request->files[read->kind], &read->source, why);
}

program_request fixed_function(gl_context *gl, const char *header, gl_program **found) {
    return (program_request){{open_built_in_file(&gl->files, RUNTIME_FOLDER "fixed_vertex.glsl"),
                              open_built_in_file(&gl->files, RUNTIME_FOLDER "fixed_fragment.glsl")},
                             {header, header},
                             found};
}

static bool read_one_stage(void *programs, size_t index, failure *why) {
    gl_program *own = ((gl_program **)programs)[index / STAGE_KINDS];
    return read_stage(&own->stages[index % STAGE_KINDS], why);
}

bool read_programs(gl_context *gl, const program_request *requests, size_t count, failure *why) {
    const char *interrupted = enter_stage("translating");
    size_t first = gl->programs.count;
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        gl_program *made = *requests[i].found = allocate(1, sizeof *made);
        LIST_APPEND(&gl->programs, made);
        for (stage_kind kind = 0; ok && kind < STAGE_KINDS; kind++) {
            made->stages[kind].kind = kind;
            ok = splice_stage(gl, &requests[i], &made->stages[kind], why);
        }
    }
    ok = ok && (count == 0 || parallel_in_order(count * STAGE_KINDS, read_one_stage,
                                                &gl->programs.items[first], why));
    for (size_t i = first; ok && i < gl->programs.count; i++) {
        gl_program *made = gl->programs.items[i];
        ok = link_stages(made->stages, gl->may_lack_varyings, &made->link, why);
    }
    enter_stage(interrupted);
    return ok;
}

static void translate_stage(gl_context *gl, gl_program *own, stage_kind kind) {
    const shader_text *source = &own->stages[kind].source;
    const shader_file **origins =
        arena_allocate(&gl->files.memory, source->files.count + 1, sizeof(shader_file *));
    memcpy(origins, source->files.items, source->files.count * sizeof(shader_file *));
    name_table attributes = {0};
    char *text = write_stage(&own->stages[kind], &own->link, &attributes);
    for (size_t i = 0; i < attributes.names.count; i++) {
        note_unsupplied(&gl->uniforms, attributes.names.items[i], "0,0,0,1");
    }
    name_table_free(&attributes);
    own->translated[kind] = keep_text(gl, basename(first_users_label(source)), text, origins);
}

static bool have_same_code(const gl_stage *a, const gl_stage *b) {
    bool same = a->code.count == b->code.count && a->variables.count == b->variables.count;
    for (size_t i = 0; same && i < a->code.count; i++) {
        const glsl_token *one = &a->code.items[i], *other = &b->code.items[i];
        same = one->line.number == other->line.number &&
               strcmp(one->text ? one->text : "", other->text ? other->text : "") == 0;
    }
    return same;
}

gl_program *first_alike(const gl_context *gl, gl_program *own) {
    for (size_t i = 0; i < gl->programs.count; i++) {
        gl_program *other = gl->programs.items[i];
        if (other->samplers.bind == own->samplers.bind &&
            other->samplers.context == own->samplers.context &&
            have_same_code(&other->stages[VERTEX_STAGE], &own->stages[VERTEX_STAGE]) &&
            have_same_code(&other->stages[FRAGMENT_STAGE], &own->stages[FRAGMENT_STAGE])) {
            return other;
        }
    }
    return own;
}

// One shader on its way to being compiled.
typedef struct compile_job {
    gl_context *gl;
    const gl_program *owner;
    stage_kind kind;
    uint32_t features;
    program *made;
} compile_job;

static uint32_t state_of_sampler(const void *context, const char *name) {
    const compile_job *job = context;
    return sampler_state(job->gl, job->owner, name);
}

static bool start_compiling(compile_job *job, failure *why) {
    const shader_file *body = job->owner->translated[job->kind];
    job->made = allocate(1, sizeof *job->made);
    job->made->name = body->name;
    return splice_program(&job->gl->files, &opengl_pass, body->label, &job->made->source, why);
}

static bool compile_one(void *jobs, size_t index, failure *why) {
    compile_job *job = (compile_job *)jobs + index;
    exact_options options = {.has_quads = job->kind == FRAGMENT_STAGE,
                             .features = job->features,
                             .sampler_state = state_of_sampler,
                             .context = job};
    return compile_program(job->gl->shot.cache, options, job->made, why);
}

// Only a sampler with mips does anything with the derivatives that it takes.
static bool needs_quads(const gl_program *own) {
    const exact_shader *shader = &own->compiled[FRAGMENT_STAGE]->shader;
    bool does = own->link.takes_derivatives;
    for (size_t i = 0; i < shader->samplers.count; i++) {
        does |= !(shader->samplers.items[i].state & SKINK_SAMPLER_NO_MIPS);
    }
    return does && shader->takes_derivatives;
}

bool compile_gl_programs(gl_context *gl, gl_program *const *chosen, size_t count, failure *why) {
    const char *interrupted = enter_stage("translating");
    LIST(compile_job) jobs = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < count * STAGE_KINDS; i++) {
        gl_program *own = chosen[i / STAGE_KINDS];
        stage_kind kind = i % STAGE_KINDS;
        if (own && !own->compiled[kind]) {
            translate_stage(gl, own, kind);
            LIST_APPEND(&jobs, (compile_job){gl, own, kind});
            ok = start_compiling(&jobs.items[jobs.count - 1], why);
            own->compiled[kind] = jobs.items[jobs.count - 1].made;
        }
    }
    ok = ok && parallel_in_order(jobs.count, compile_one, jobs.items, why);
    LIST(program *) made = {0};
    for (size_t i = 0; ok && i < jobs.count; i++) {
        LIST_APPEND(&made, jobs.items[i].made);
    }
    prepare_programs(gl->shot.cache, made.items, made.count);
    for (size_t i = 0; ok && i < count; i++) {
        if (chosen[i]) {
            chosen[i]->needs_quads = needs_quads(chosen[i]);
            ok = place_sampled(gl, chosen[i], why);
        }
    }
    free(made.items);
    free(jobs.items);
    enter_stage(interrupted);
    return ok;
}

program *coverage_program(gl_context *gl, gl_program *chosen, bool tests_alpha, failure *why) {
    program **kept = &chosen->coverage[tests_alpha];
    if (*kept) {
        return *kept;
    }
    const char *interrupted = enter_stage("translating");
    compile_job job = {gl, chosen, FRAGMENT_STAGE,
                       SKINK_GL_COVERAGE | (tests_alpha ? SKINK_GL_ALPHA_TEST : 0)};
    bool ok = start_compiling(&job, why) && compile_one(&job, 0, why);
    *kept = job.made;
    enter_stage(interrupted);
    return ok ? *kept : NULL;
}
