#include "render/prefetch.h"

#include "compiler/glsl.h"
#include "formats/engine_folder.h"
#include "render/materials.h"
#include "render/post.h"
#include "scene/style.h"

#include <stdlib.h>

// The renderer meets any mistake again, and reports it.
static void translate(shader_files *files, const pass_kind *pass, const char *body) {
    failure ignored;
    shader_text source = {0};
    spirv_words fragment = {0};
    if (splice_program(files, pass, body, &source, &ignored)) {
        compile_glsl(&source, &fragment, &ignored);
    }
    free(fragment.items);
    shader_text_free(&source);
}

static void *translate_likely(void *choices) {
    const shader_choices *flags = choices;
    shader_files files = {0};
    add_shader_folder(&files, flags->path);
    if (is_for_godot(flags->path) || engine_of(flags->path) != NO_ENGINE) {
        warm_up_compiler();
    } else if (flags->path) {
        char *own = files.folders.count == 0 ? as_shader_path(flags->path) : NULL;
        translate(&files, &shading_pass, own ? own : MATERIAL_NODE);
        free(own);
    }
    for (size_t i = 0; i < flags->post_passes.count; i++) {
        char *own = as_shader_path(flags->post_passes.items[i]);
        translate(&files, &post_pass, own);
        free(own);
    }
    shader_files_free(&files);
    return NULL;
}

void start_prefetch(prefetch *work, shader_choices *flags) {
    work->is_running = (flags->path || flags->post_passes.count > 0) &&
                       pthread_create(&work->thread, NULL, translate_likely, flags) == 0;
}

void finish_prefetch(prefetch *work) {
    if (work->is_running) {
        pthread_join(work->thread, NULL);
        work->is_running = false;
    }
}
