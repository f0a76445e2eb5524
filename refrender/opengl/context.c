#include "opengl/context.h"

#include "opengl/samplers.h"
#include "render/dispatch.h"
#include "render/uniforms.h"

#include <skink/maths.h>
#include <stdlib.h>
#include <string.h>

enum {
    COLOUR_CHANNELS = 3
};

void gl_context_free(gl_context *gl, const device *gpu) {
    for (size_t i = 0; i < gl->programs.count; i++) {
        gl_program *own = gl->programs.items[i];
        for (stage_kind kind = 0; kind < STAGE_KINDS; kind++) {
            gl_stage_free(&own->stages[kind]);
            program_free(gpu, own->compiled[kind]);
        }
        program_free(gpu, own->coverage[false]);
        program_free(gpu, own->coverage[true]);
        free(own);
    }
    for (size_t i = 0; i < gl->users_textures.count; i++) {
        skink_image_free(NULL, &gl->users_textures.items[i]->image);
        free(gl->users_textures.items[i]);
    }
    free(gl->users_textures.items);
    free(gl->programs.items);
    name_table_free(&gl->users_samplers);
    gl_uniforms_free(&gl->uniforms);
    shader_files_free(&gl->files);
}

void begin_shot(gl_context *gl, const engine_shot *job, const skink_image *images, size_t count) {
    const shot_programs *programs = job->programs;
    const camera *lens = &job->view->camera;
    static uint8_t black[SKINK_PIXEL_BYTES] = {0, 0, 0, UINT8_MAX};
    static const skink_image one_black_texel = {1, 1, black};
    gl->shot = (shot_programs){programs->cache, programs->own, programs->varied};
    gl->nothing = (gl_texture){RGBA8_FORMAT, false, 1, 1, &one_black_texel};
    gl->screen = (gl_texture){RGBA8_FORMAT, false, lens->width, lens->height, .is_watched = true};
    gl->is_not_finite = allocate((size_t)lens->width * lens->height, 1);
    start_heap(&gl->heap, job->world, images, count);
    place_texture(&gl->heap, &gl->screen);
}

bool commit_shot(gl_context *gl, failure *why) {
    gl->shot.bound[SKINK_BINDING_IMAGES] = &gl->heap.texels;
    gl->shot.bound[SKINK_BINDING_GL_WORDS] = &gl->heap.words;
    return commit_heap(&gl->shot.cache->gpu, &gl->heap, why);
}

void end_shot(gl_context *gl) {
    const device *gpu = &gl->shot.cache->gpu;
    for (stage_kind kind = 0; kind < STAGE_KINDS; kind++) {
        buffer_free(gpu, &gl->inputs[kind]);
        buffer_free(gpu, &gl->outputs[kind]);
    }
    memset(gl->room_texels, 0, sizeof gl->room_texels);
    texture_heap_free(gpu, &gl->heap);
    free(gl->is_not_finite);
    if (gl->uniforms.unsupplied.names.count > 0) {
        char *list = join_names(&gl->uniforms.unsupplied);
        say("warning: %s: Skink cannot supply these, and gave: %s", gl->files.root, list);
        free(list);
    }
}

void read_screen(const gl_context *gl, drawn_frame *frame) {
    size_t width = gl->screen.width;
    uint32_t *row = allocate(width, sizeof *row);
    frame->not_finite = (not_finite_pixels){0};
    for (uint32_t y = 0; y < gl->screen.height; y++) {
        size_t first = (gl->screen.height - 1 - y) * width;
        memcpy(row, depths_of(&gl->heap, &gl->screen) + first, width * sizeof *row);
        for (size_t x = 0; x < width; x++) {
            row[x] = gl->is_not_finite[first + x] ? row[x] & ~OPAQUE_PIXEL : row[x] | OPAQUE_PIXEL;
        }
        store_row(frame, y, row, false);
    }
    free(row);
    float linear[UINT8_MAX + 1];
    for (int level = 0; level <= UINT8_MAX; level++) {
        linear[level] = (float)skink_srgb_to_linear((double)level / UINT8_MAX);
    }
    float *radiance = frame->planes[PLANE_radiance];
    for (size_t i = 0; radiance && i < width * gl->screen.height * COLOUR_CHANNELS; i++) {
        radiance[i] =
            linear[frame->image
                       .rgba[i / COLOUR_CHANNELS * SKINK_PIXEL_BYTES + i % COLOUR_CHANNELS]];
    }
}

const gl_value *read_chosen_value(gl_context *gl, const char *name) {
    const uniform_choice *choice = find_users_choice(&gl->shot, name);
    if (choice && next_scalar(&(const char *){choice->value}, &(scalar){0})) {
        LIST(double) numbers = {0};
        scalar each;
        for (const char *at = choice->value; *at && next_scalar(&at, &each);) {
            LIST_APPEND(&numbers, each.number);
        }
        hex_digest digest = digest_of(numbers.items, numbers.count * sizeof *numbers.items);
        set_numbers(&gl->uniforms, name, numbers.items, numbers.count);
        note_uniform(&gl->shot, &(program){0}, name, &digest);
        free(numbers.items);
    }
    return read_value(&gl->uniforms, name);
}

bool run_stage_program(gl_context *gl, const gl_program *owner, stage_kind kind, program *chosen,
                       uint32_t lanes, failure *why) {
    gl->shot.bound[SKINK_BINDING_GL_INPUTS] = &gl->inputs[kind];
    gl->shot.bound[SKINK_BINDING_RESULTS] = &gl->outputs[kind];
    bind_samplers(gl, owner, chosen);
    program_run run = {0, lanes, .supply = supply_uniform, .context = &gl->uniforms};
    return run_program(&gl->shot, chosen, &run, why);
}
