#include "render/dispatch.h"

#include "render/godot_values.h"
#include "render/prints.h"
#include "render/samplers.h"
#include "render/uniforms.h"
#include "support/parallel.h"
#include "support/stages.h"
#include "support/text.h"

#include <stdlib.h>
#include <string.h>

enum {
    PROBE_LANES = 4096,
    KEEPS_DENORMALS = 1, // these two, as runtime/probe.comp has them
    MISROUNDS_QUOTIENTS = 2,
    MISROUNDS_TIES = 4,
};

// The block SkinkStatus of runtime/invocation.glsl.
typedef struct run_status {
    uint32_t alarm;
    uint32_t print_count;
    uint32_t printed[SKINK_PRINT_WORDS];
} run_status;

// False for a user's uniform.
static bool write_engines_uniform(const shot_programs *programs, const program *chosen,
                                  const program_run *run, const char *name, void *words) {
    const struct {
        const char *name;
        const void *value;
        size_t size;
    } own[] = {
        {"shot", programs->shot_record, sizeof(Shot)},
        {"pass", &run->pass, sizeof(Pass)},
        {"skink_first_lane", &run->first_lane, sizeof run->first_lane},
        {"skink_watched", run->pass.watched, sizeof run->pass.watched},
        {"skink_frame_size",
         run->under ? (uint32_t[]){run->under->image.width, run->under->image.height} : NULL,
         sizeof(uint32_t[2])},
        {"skink_mips", chosen->mips, chosen->shader.samplers.count * sizeof *chosen->mips},
    };
    for (size_t i = 0; i < COUNT_OF(own); i++) {
        if (own[i].value && strcmp(name, own[i].name) == 0) {
            memcpy(words, own[i].value, own[i].size);
            return true;
        }
    }
    return false;
}

// A Godot shader may call a uniform as Skink calls one of its own.
static const godot_uniform *as_godots(const program *chosen, const shader_uniform *uniform) {
    bool may_be = chosen->source.godot && uniform->kind != SCALAR_NONE;
    return may_be ? find_godot_uniform(chosen->source.godot, uniform->name) : NULL;
}

// A post pass that declares `resolution` with no default gets the frame's size.
static void write_default(const program *chosen, const program_run *run,
                          const shader_uniform *uniform, uint32_t *words) {
    size_t bytes = uniform->size * sizeof *words;
    if (run->supply) {
        run->supply(run->context, uniform, words);
    } else if (as_godots(chosen, uniform)) {
        write_godot_default(as_godots(chosen, uniform), uniform, words);
    } else if (uniform->initial) {
        memcpy(words, uniform->initial, bytes);
    } else if (run->under && strcmp(uniform->name, "resolution") == 0 &&
               uniform->kind == SCALAR_FLOAT && uniform->size == 2) {
        memcpy(words, (float[]){(float)run->under->image.width, (float)run->under->image.height},
               bytes);
    } else {
        memset(words, 0, bytes);
        say("warning: %s: the uniform '%s' has no default and was given no value, so it is zero",
            chosen->source.labels.items[uniform->line.file], uniform->name);
    }
}

static bool write_users_uniform(const shot_programs *programs, const program *chosen,
                                const program_run *run, const shader_uniform *uniform,
                                uint32_t *words, failure *why) {
    const uniform_choice *choice = find_uniform_choice(programs, chosen, uniform->name);
    const godot_uniform *godot = as_godots(chosen, uniform);
    if (uniform->kind == SCALAR_NONE) {
        describe_failure(why, EXIT_BAD_INPUT, "a struct called '%s' is Skink's own", uniform->name);
    } else if (!choice) {
        write_default(chosen, run, uniform, words);
        note_uniform(programs, chosen, uniform->name, NULL);
        return true;
    } else if (read_uniform(choice, uniform, words, why)) {
        hex_digest digest = digest_of(words, uniform->size * sizeof *words);
        note_uniform(programs, chosen, uniform->name, &digest);
        if (godot) {
            decode_colours(godot, uniform, words);
        }
        return true;
    }
    return fail_at(chosen, uniform->line, why);
}

static bool write_uniforms(const shot_programs *programs, const program *chosen,
                           const program_run *run, failure *why) {
    uint32_t *words = programs->cache->uniforms.bytes;
    bool ok = true;
    for (size_t i = 0; ok && i < chosen->shader.uniforms.count; i++) {
        const shader_uniform *uniform = &chosen->shader.uniforms.items[i];
        uint32_t *own = &words[uniform->offset];
        if (!uniform->name) {
            memcpy(own, uniform->initial, uniform->size * sizeof *own);
        } else if (as_godots(chosen, uniform) ||
                   (run->supply && !starts_with(uniform->name, "skink_")) ||
                   !write_engines_uniform(programs, chosen, run, uniform->name, own)) {
            ok = write_users_uniform(programs, chosen, run, uniform, own, why);
        }
    }
    return ok;
}

static void note_files(const program *chosen, shader_use *use) {
    for (size_t i = 0; i < chosen->source.files.count; i++) {
        const shader_file *file = chosen->source.files.items[i];
        if (!file->origins) {
            note_source(use, (used_source){file->name, file->is_edited ? FROM_USER : FROM_BUILT_IN,
                                           file->label, file->digest});
        }
    }
}

static bool create_pipeline(const program_cache *cache, program *chosen, failure *why) {
    return find_pipeline(&cache->gpu, cache->compute.store, chosen->shader.code.items,
                         chosen->shader.code.count, &chosen->pipeline, why);
}

typedef struct preparation {
    const program_cache *cache;
    LIST(program *) waiting;
} preparation;

static void prepare_program(void *context, size_t which) {
    const preparation *job = context;
    failure ignored; // running it meets that again
    create_pipeline(job->cache, job->waiting.items[which], &ignored);
}

void prepare_programs(const program_cache *cache, program *const *chosen, size_t count) {
    preparation job = {cache};
    for (size_t i = 0; i < count; i++) {
        if (chosen[i] && !chosen[i]->pipeline) {
            LIST_APPEND(&job.waiting, chosen[i]);
        }
    }
    const char *interrupted = enter_stage("compiling");
    parallel_for(job.waiting.count, prepare_program, &job);
    enter_stage(interrupted);
    free(job.waiting.items);
}

static bool launch(const shot_programs *programs, const program *chosen, uint32_t lanes,
                   failure *why) {
    const program_cache *cache = programs->cache;
    const buffer *bound[SKINK_BINDING_COUNT];
    memcpy(bound, programs->bound, sizeof bound);
    bound[SKINK_BINDING_UNIFORMS] = &cache->uniforms;
    bound[SKINK_BINDING_STATUS] = &cache->status;
    bound[SKINK_BINDING_IMAGES] =
        bound[SKINK_BINDING_IMAGES] ? bound[SKINK_BINDING_IMAGES] : &chosen->images;
    for (uint32_t i = 0; i < SKINK_BINDING_COUNT; i++) {
        const buffer *given = bound[i] && bound[i]->handle ? bound[i] : &cache->nothing;
        bound[i] = chosen->shader.bindings >> i & 1 ? given : NULL;
    }
    const char *interrupted = enter_stage(chosen->name);
    bool ok = dispatch(&cache->gpu, &cache->compute, chosen->pipeline, bound,
                       whole_workgroups(lanes) / SKINK_WORKGROUP_LANES, why);
    enter_stage(interrupted);
    return ok;
}

static bool refuse_long_loop(const program *chosen, uint32_t alarm, failure *why) {
    if (alarm > chosen->shader.loops.count) {
        return FAIL(why,
                    "%s: error: its loops together pass the limit of %u iterations a pixel, or on "
                    "Mesa 22 those of neighbouring pixels do",
                    chosen->name, SKINK_MOST_ITERATIONS);
    }
    describe_failure(why, EXIT_BAD_INPUT,
                     "this loop never ends, or passes the limit of %u iterations a pixel",
                     SKINK_MOST_ITERATIONS);
    return fail_at(chosen, chosen->shader.loops.items[alarm - 1], why);
}

bool run_program(const shot_programs *programs, program *chosen, const program_run *run,
                 failure *why) {
    program_cache *cache = programs->cache;
    run_status *status = cache->status.bytes;
    if (run->lane_count == 0) {
        return true;
    }
    status->alarm = status->print_count = 0;
    note_files(chosen, &cache->use);
    note_fed_uniforms(programs, chosen);
    prepare_programs(cache, &chosen, 1);
    if ((!run->supply && !write_samplers(programs, chosen, run->under, why)) ||
        !write_uniforms(programs, chosen, run, why) ||
        (!chosen->pipeline && !create_pipeline(cache, chosen, why)) ||
        !launch(programs, chosen, run->lane_count, why)) {
        return false;
    }
    if (programs->prints) {
        format_prints(chosen, status->printed, status->print_count, programs->prints);
    }
    return !status->alarm || refuse_long_loop(chosen, status->alarm, why);
}

void *bind_new_buffer(shot_programs *programs, uint32_t binding, buffer_kind kind, size_t size,
                      buffer *made, failure *why) {
    programs->bound[binding] = made;
    return buffer_create(&programs->cache->gpu, kind, size, made, why) ? made->bytes : NULL;
}

void unbind_buffer(shot_programs *programs, buffer *made) {
    for (size_t i = 0; i < SKINK_BINDING_COUNT; i++) {
        programs->bound[i] = programs->bound[i] == made ? NULL : programs->bound[i];
    }
    buffer_free(&programs->cache->gpu, made);
}

bool probe_device(program_cache *cache, failure *why) {
    static const pass_kind probe = {"runtime/probe.comp"};
    shot_programs alone = {cache};
    buffer results = {0};
    program *chosen = find_program(&alone, &probe, NULL, why);
    const uint32_t *faults = chosen ? bind_new_buffer(&alone, SKINK_BINDING_RESULTS, BUFFER_RESULTS,
                                                      PROBE_LANES * sizeof *faults, &results, why)
                                    : NULL;
    bool ok = faults && run_program(&alone, chosen, &(program_run){0, PROBE_LANES}, why);
    uint32_t found = 0;
    for (size_t i = 0; ok && i < PROBE_LANES; i++) {
        found |= faults[i];
    }
    cache->native = (native_arithmetic){!(found & KEEPS_DENORMALS), !(found & MISROUNDS_QUOTIENTS),
                                        cache->gpu.fetches_zeros};
    shader_use_free(&cache->use);
    buffer_free(&cache->gpu, &results);
    return ok &&
           (!(found & MISROUNDS_TIES) ||
            FAIL_WITH(
                why, EXIT_NO_DEVICE,
                "%s lacks rounding to the nearest even float, in sums, products or conversions",
                cache->gpu.info.name));
}
