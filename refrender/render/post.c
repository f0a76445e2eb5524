#include "render/post.h"

#include "render/lanes.h"
#include "render/samplers.h"

#include <stdlib.h>
#include <string.h>

const pass_kind post_pass = {"runtime/post.comp", .has_quads = true, .prints = true};

bool find_post_passes(const shot_programs *programs, post_passes *passes, plane_set *planes,
                      failure *why) {
    const shader_choices *const layers[] = {programs->own, programs->cache->flags};
    *passes = (post_passes){0};
    for (size_t layer = 0; layer < COUNT_OF(layers); layer++) {
        for (size_t i = 0; layers[layer] && i < layers[layer]->post_passes.count; i++) {
            const char *folder =
                layers[layer] == programs->own ? programs->cache->flags->path : NULL;
            char *path = fixtures_shader_path(layers[layer]->post_passes.items[i], folder);
            program *found = find_program(programs, &post_pass, path, why);
            free(path);
            if (!found) {
                return false;
            }
            LIST_APPEND(passes, found);
            *planes |= planes_read_by(programs, found);
        }
    }
    return true;
}

bool run_post_passes(shot_programs *programs, const post_passes *passes, Pass pass,
                     drawn_frame *drawn, failure *why) {
    size_t width = drawn->image.width;
    size_t height = drawn->image.height;
    program_run run = {0, (uint32_t)((width + 1) / 2 * ((height + 1) / 2) * QUAD_LANES), pass,
                       drawn};
    buffer results = {0};
    bool ok =
        passes->count == 0 || bind_new_buffer(programs, SKINK_BINDING_RESULTS, BUFFER_RESULTS,
                                              width * height * SKINK_PIXEL_BYTES, &results, why);
    for (size_t i = 0; ok && i < passes->count; i++) {
        // A discarded pixel keeps what it had. Any other alpha would mark it as not finite.
        uint32_t *pixels =
            memcpy(results.bytes, drawn->image.rgba, width * height * SKINK_PIXEL_BYTES);
        for (size_t pixel = 0; pixel < width * height; pixel++) {
            pixels[pixel] |= OPAQUE_PIXEL;
        }
        ok = run_program(programs, passes->items[i], &run, why);
        for (uint32_t y = 0; ok && y < height; y++) {
            store_row(drawn, y, &pixels[y * width], true);
        }
    }
    unbind_buffer(programs, &results);
    return ok;
}
