#include "render/programs.h"

#include "compiler/glsl.h"
#include "render/uniforms.h"
#include "scene/shader_types.h"
#include "support/parallel.h"
#include "support/stages.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    STATUS_HEADER_WORDS = 2
};

static bool equip(program_cache *cache, pipeline_store *store, failure *why) {
    const device *gpu = &cache->gpu;
    size_t status_words = STATUS_HEADER_WORDS + SKINK_PRINT_WORDS;
    return dispatcher_create(gpu, store, &cache->compute, why) &&
           buffer_create(gpu, BUFFER_UNIFORM, SKINK_UNIFORM_WORDS * sizeof(uint32_t),
                         &cache->uniforms, why) &&
           buffer_create(gpu, BUFFER_RESULTS, status_words * sizeof(uint32_t), &cache->status,
                         why) &&
           buffer_create(gpu, BUFFER_RESULTS, 0, &cache->nothing, why);
}

bool program_cache_open(const char *device_choice, const shader_choices *flags,
                        program_cache *cache, failure *why) {
    *cache = (program_cache){.flags = flags};
    return device_open(device_choice, &cache->gpu, why) && equip(cache, NULL, why);
}

bool program_cache_open_twin(const program_cache *first, const shader_choices *flags,
                             program_cache *cache, failure *why) {
    *cache = (program_cache){.native = first->native, .flags = flags};
    return device_open_twin(&first->gpu, &cache->gpu, why) &&
           equip(cache, first->compute.store, why);
}

void program_free(const device *gpu, program *made) {
    if (!made) {
        return;
    }
    buffer_free(gpu, &made->images);
    shader_text_free(&made->source);
    exact_shader_free(&made->shader);
    free(made->mips);
    free(made->image_digests);
    free(made);
}

void program_cache_close(program_cache *cache) {
    const device *gpu = &cache->gpu;
    for (size_t i = 0; i < cache->programs.count; i++) {
        program_free(gpu, cache->programs.items[i]);
    }
    for (size_t i = 0; i < cache->files.count; i++) {
        shader_files_free(cache->files.items[i]);
        free(cache->files.items[i]);
    }
    if (gpu->handle) {
        buffer_free(gpu, &cache->uniforms);
        buffer_free(gpu, &cache->status);
        buffer_free(gpu, &cache->nothing);
        dispatcher_free(gpu, &cache->compute);
    }
    device_close(&cache->gpu);
    free(cache->programs.items);
    free(cache->files.items);
    name_table_free(&cache->keys);
    name_table_free(&cache->folders);
    shader_use_free(&cache->use);
}

static const char *own_path(const shot_programs *programs) {
    return programs->own && programs->own->path ? programs->own->path : "";
}

shader_files *files_of(const shot_programs *programs) {
    program_cache *cache = programs->cache;
    size_t place = name_table_add(&cache->folders, own_path(programs));
    if (place == cache->files.count) {
        shader_files *files = allocate(1, sizeof *files);
        add_shader_folder(files, cache->folders.names.items[place]);
        add_shader_folder(files, cache->flags->path);
        LIST_APPEND(&cache->files, files);
    }
    return cache->files.items[place];
}

enum {
    CHOICE_LAYERS = 3
};

static const uniform_choices *choice_layer(const shot_programs *programs, size_t layer) {
    static const uniform_choices none;
    const uniform_choices *const layers[CHOICE_LAYERS] = {
        programs->varied, &programs->cache->flags->uniforms,
        programs->own ? &programs->own->uniforms : NULL};
    return layers[layer] ? layers[layer] : &none;
}

const uniform_choice *find_users_choice(const shot_programs *programs, const char *name) {
    const uniform_choice *found = NULL;
    for (size_t layer = 0; !found && layer < CHOICE_LAYERS; layer++) {
        found = find_choice(choice_layer(programs, layer), name);
    }
    return found;
}

const uniform_choice *find_uniform_choice(const shot_programs *programs, const program *chosen,
                                          const char *name) {
    const godot_material *godot = chosen->source.godot;
    const uniform_choice *found = find_users_choice(programs, name);
    found = found || !godot ? found : find_choice(&godot->presets, name);
    return found && godot && *found->value == FEED_MARK ? NULL : found;
}

uniform_choices list_uniform_choices(const shot_programs *programs) {
    uniform_choices all = {0};
    for (size_t layer = CHOICE_LAYERS; layer-- > 0;) {
        const uniform_choices *choices = choice_layer(programs, layer);
        for (size_t i = 0; i < choices->count; i++) {
            LIST_APPEND(&all, choices->items[i]);
        }
    }
    return all;
}

static bool is_from_flag(const shot_programs *programs, const uniform_choice *choice) {
    const uniform_choices *flags = &programs->cache->flags->uniforms;
    bool is = false;
    for (size_t i = 0; i < flags->count; i++) {
        is |= choice == &flags->items[i];
    }
    return is;
}

// A fixture's own numbers are part of the fixture, and so are no source.
static void note_choice(const shot_programs *programs, const char *name,
                        const uniform_choice *choice, const hex_digest *value) {
    shader_use *use = &programs->cache->use;
    name_table_add(&use->uniforms, name);
    if (choice && is_from_flag(programs, choice)) {
        char *label = format_text("the uniform '%s'", name);
        note_source(use, (used_source){name, FROM_UNIFORM, label, *value});
        free(label);
    } else if (choice && names_image(choice)) {
        char *path = image_path_of(choice);
        note_source(use, (used_source){choice->value, FROM_IMAGE, path, *value});
        free(path);
    }
}

void note_uniform(const shot_programs *programs, const program *chosen, const char *name,
                  const hex_digest *value) {
    note_choice(programs, name, find_uniform_choice(programs, chosen, name), value);
}

void note_fed_uniforms(const shot_programs *programs, const program *chosen) {
    const godot_material *godot = chosen->source.godot;
    for (size_t i = 0; godot && i < godot->uniforms.count; i++) {
        const godot_uniform *uniform = &godot->uniforms.items[i];
        if (uniform->feed.name) {
            hex_digest digest = digest_of(uniform->feed.name, strlen(uniform->feed.name));
            note_choice(programs, uniform->name, find_users_choice(programs, uniform->name),
                        &digest);
        } else if (uniform->instance_slot >= 0) {
            name_table_add(&programs->cache->use.instance_uniforms, uniform->name);
        }
    }
}

bool fail_at(const program *chosen, source_line line, failure *why) {
    return FAIL_WITHIN(why, "%s:%u: error", chosen->source.labels.items[line.file], line.number);
}

typedef struct program_in_shot {
    const shot_programs *programs;
    const program *made;
} program_in_shot;

// One with no image, unless it is a Godot shader's, is a post pass's frame or plane.
static uint32_t choose_sampler_state(const void *context, const char *name) {
    const program_in_shot *own = context;
    const godot_material *godot = own->made->source.godot;
    const godot_uniform *hinted = godot ? find_godot_uniform(godot, name) : NULL;
    const uniform_choice *choice = find_uniform_choice(own->programs, own->made, name);
    uint32_t given = choice ? sampler_state_of(choice) : 0;
    if (hinted && !choice && !hinted->feed.name && hinted->hints.stock < STOCK_SCREEN) {
        return SKINK_SAMPLER_PLAIN;
    }
    return hinted   ? hinted->hints.sampler_state | given
           : choice ? given
                    : SKINK_SAMPLER_CLAMP | SKINK_SAMPLER_NO_MIPS;
}

static uint32_t features_of(const shot_programs *programs, const pass_kind *pass) {
    return ~(programs->lacks & (pass->features | FEATURE_NATURAL));
}

void write_image_choices(const shot_programs *programs, FILE *out) {
    for (size_t layer = 0; layer < CHOICE_LAYERS; layer++) {
        const uniform_choices *choices = choice_layer(programs, layer);
        for (size_t i = 0; i < choices->count; i++) {
            const uniform_choice *choice = &choices->items[i];
            if (names_image(choice)) {
                fprintf(out, "\n%s\n%s\n%s", choice->name, choice->folder, choice->value);
            }
        }
    }
}

// A program holds its images, and their states are in its code. Release the key with free().
static char *key_of(const shot_programs *programs, const pass_kind *pass, const char *body) {
    char *key = NULL;
    size_t size = 0;
    FILE *out = or_exit(open_memstream(&key, &size));
    fprintf(out, "%s\n%s\n%s\n%u %d", own_path(programs), pass->file, body ? body : "",
            features_of(programs, pass), pass->prints && programs->prints);
    write_image_choices(programs, out);
    fclose(out);
    return key;
}

bool splice_program(shader_files *files, const pass_kind *pass, const char *body,
                    shader_text *source, failure *why) {
    const shader_file *outer = open_shader_file(files, pass->file, why);
    const shader_file *inner = outer && body ? open_shader_file(files, body, why) : NULL;
    return outer && (inner || !body) && splice_shader(files, outer, inner, source, why);
}

bool compile_program(const program_cache *cache, exact_options options, program *made,
                     failure *why) {
    options.native = cache->native;
    options.reconverges = cache->gpu.reconverges;
    options.reads_storage = cache->gpu.reads_storage;
    options.avoids_else = cache->gpu.is_swiftshader;
    options.source = &made->source;
    spirv_words fragment = {0};
    bool ok = compile_glsl(&made->source, &fragment, why) &&
              make_exact(&fragment, &options, &made->shader, why);
    free(fragment.items);
    made->mips = allocate(made->shader.samplers.count, sizeof *made->mips);
    made->image_digests = allocate(made->shader.samplers.count, sizeof *made->image_digests);
    return ok;
}

static bool compile(const shot_programs *programs, const pass_kind *pass, program *made,
                    failure *why) {
    exact_options options = {.has_quads = pass->has_quads,
                             .keeps_prints = pass->prints && programs->prints,
                             .features = features_of(programs, pass),
                             .sampler_state = choose_sampler_state,
                             .context = &(program_in_shot){programs, made}};
    return compile_program(programs->cache, options, made, why);
}

// A program that is not in the cache yet.
typedef struct translation {
    const shot_programs *programs;
    const pass_kind *pass;
    char *key;
    program *made;
    bool ok;
    failure why;
} translation;

static translation start_translation(const shot_programs *programs, const pass_kind *pass,
                                     const char *body, char *key) {
    translation job = {programs, pass, .made = allocate(1, sizeof *job.made)};
    job.key = key;
    shader_files *files = files_of(programs);
    job.ok = splice_program(files, pass, body, &job.made->source, &job.why);
    job.made->name = job.ok && body ? open_shader_file(files, body, &job.why)->name : pass->file;
    return job;
}

static void translate(void *jobs, size_t which) {
    translation *job = (translation *)jobs + which;
    job->ok = job->ok && compile(job->programs, job->pass, job->made, &job->why);
}

static void finish_translation(translation *job) {
    program_cache *cache = job->programs->cache;
    program *made = job->made;
    if (job->ok) {
        name_table_add(&cache->keys, job->key);
        LIST_APPEND(&cache->programs, made);
    } else {
        program_free(&cache->gpu, made);
    }
    free(job->key);
}

bool translate_programs(const shot_programs *programs, const pass_kind *pass,
                        const char *const *bodies, size_t count, failure *why) {
    const char *interrupted = enter_stage("translating");
    LIST(translation) jobs = {0};
    for (size_t i = 0; i < count; i++) {
        char *key = key_of(programs, pass, bodies[i]);
        if (has_name(&programs->cache->keys, key)) {
            free(key);
        } else {
            LIST_APPEND(&jobs, start_translation(programs, pass, bodies[i], key));
        }
    }
    parallel_for(jobs.count, translate, jobs.items);
    bool ok = true;
    for (size_t i = 0; i < jobs.count; i++) {
        if (ok && !jobs.items[i].ok) {
            *why = jobs.items[i].why;
            ok = false;
        }
        finish_translation(&jobs.items[i]);
    }
    free(jobs.items);
    enter_stage(interrupted);
    return ok;
}

program *find_program(const shot_programs *programs, const pass_kind *pass, const char *body,
                      failure *why) {
    const program_cache *cache = programs->cache;
    char *key = key_of(programs, pass, body);
    size_t place = 0;
    bool ok = name_table_find(&cache->keys, key, &place) ||
              (translate_programs(programs, pass, &body, 1, why) &&
               name_table_find(&cache->keys, key, &place));
    free(key);
    return ok ? cache->programs.items[place] : NULL;
}
