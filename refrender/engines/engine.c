#include "engines/engine.h"

#include "engines/iris/iris.h"
#include "engines/luanti/luanti.h"

#include <stdio.h>

static const struct {
    void *(*open)(const char *root, const uniform_choices *options, failure *why);
    bool (*draw)(void *opened, const engine_shot *job, failure *why);
    void (*close)(void *opened, const device *gpu);
} engines[] = {
    [LUANTI_ENGINE] = {open_luanti, draw_as_luanti, close_luanti},
    [IRIS_ENGINE] = {open_iris, draw_as_iris, close_iris},
    [IRIS_COMPOSITOR] = {open_iris, composite_as_iris, close_iris},
};

const char *engine_path(const shader_choices *flags, const shader_choices *own) {
    return flags->path || !own ? flags->path : own->path;
}

void close_engine(open_engine *kept, const device *gpu) {
    if (kept->state) {
        engines[kept->kind].close(kept->state, gpu);
    }
    free(kept->key);
    free(kept->root);
    free(kept->options.items);
    arena_free(&kept->text);
    *kept = (open_engine){0};
}

static void add_options(open_engine *made, const uniform_choices *more) {
    for (size_t i = 0; i < more->count; i++) {
        LIST_APPEND(
            &made->options,
            (uniform_choice){arena_adopt(&made->text, format_text("%s", more->items[i].name)),
                             arena_adopt(&made->text, format_text("%s", more->items[i].value))});
    }
}

// Its programs hold the states of the user's images.
static open_engine describe_engine(const shot_programs *programs) {
    const shader_choices *flags = programs->cache->flags;
    const char *path = engine_path(flags, programs->own);
    open_engine made = {engine_of(path), .root = find_engine_root(path)};
    if (programs->own) {
        add_options(&made, &programs->own->options);
    }
    add_options(&made, &flags->options);
    size_t size = 0;
    FILE *out = or_exit(open_memstream(&made.key, &size));
    fputs(path, out);
    for (size_t i = 0; i < made.options.count; i++) {
        fprintf(out, "\n%s=%s", made.options.items[i].name, made.options.items[i].value);
    }
    write_image_choices(programs, out);
    fclose(out);
    return made;
}

static void note_options(const shot_programs *programs) {
    const uniform_choices *options = &programs->cache->flags->options;
    for (size_t i = 0; i < options->count; i++) {
        const uniform_choice *option = &options->items[i];
        char *label = format_text("the option '%s'", option->name);
        note_source(&programs->cache->use,
                    (used_source){option->name, FROM_UNIFORM, label,
                                  digest_of(option->value, strlen(option->value))});
        free(label);
    }
}

bool draw_with_engine(open_engine *kept, const engine_shot *job, failure *why) {
    const device *gpu = &job->programs->cache->gpu;
    open_engine wanted = describe_engine(job->programs);
    if (kept->key && strcmp(kept->key, wanted.key) == 0) {
        close_engine(&wanted, gpu);
    } else {
        close_engine(kept, gpu);
        *kept = wanted;
        kept->state = engines[kept->kind].open(kept->root, &kept->options, why);
    }
    note_options(job->programs);
    bool ok = kept->state && engines[kept->kind].draw(kept->state, job, why);
    if (!ok) {
        close_engine(kept, gpu); // its programs may be half made
    }
    return ok;
}
