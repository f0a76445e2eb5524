#include "render/screen.h"

#include "render/godot_camera.h"
#include "render/shading.h"

#include <stdlib.h>

static void write_depths(const camera *lens, const seen_pixel *solid, texel *texels) {
    for (size_t i = 0; i < (size_t)lens->width * lens->height; i++) {
        bool is_sky = solid[i].triangle == NO_TRIANGLE;
        texels[i] =
            (texel){{is_sky ? 0 : godot_depth(lens, NEAR_NODES / solid[i].nearness), 0, 0, 1}};
    }
}

// In view space, from 0 to 1.
static void write_normals(const camera *lens, const drawn_frame *drawn, texel *texels) {
    for (size_t i = 0; i < (size_t)lens->width * lens->height; i++) {
        vector normal = mirror_z(vector_from_floats(&drawn->planes[PLANE_normal][3 * i]));
        texels[i] = (texel){{(float)(0.5 + 0.5 * dot(normal, lens->right)),
                             (float)(0.5 - 0.5 * dot(normal, lens->down)),
                             (float)(0.5 - 0.5 * dot(normal, lens->forward)),
                             drawn->planes[PLANE_roughness][i]}};
    }
}

// Nothing is printed twice.
static bool shade_solids(shot_job *job, const visibility *seen, drawn_frame *drawn, failure *why) {
    Pass pass = job->pass;
    job->pass.watched[0] = job->pass.watched[1] = -1;
    bool ok = shade_frames(job, seen, SHADE_SURFACES, drawn, why);
    job->pass = pass;
    return ok;
}

bool capture_screen(shot_job *job, const visibility *seen, failure *why) {
    const camera *lens = &job->shot->camera;
    unsigned wanted = reads_of(&job->materials).screen_images;
    if (!wanted) {
        return true;
    }
    plane_set planes =
        (wanted >> STOCK_SCREEN & 1 ? 1U << PLANE_radiance : 0) |
        (wanted >> STOCK_NORMAL_ROUGHNESS & 1 ? 1U << PLANE_normal | 1U << PLANE_roughness : 0);
    drawn_frame drawn = make_frame(lens->width, lens->height, planes);
    bool ok = !planes || shade_solids(job, seen, &drawn, why);
    screen_images *screen = &job->programs.screen;
    *screen = (screen_images){lens->width, lens->height, ++job->programs.cache->screen_count};
    for (stock_image kind = STOCK_SCREEN; ok && kind < STOCK_COUNT; kind++) {
        texel *texels = screen->of[kind] =
            wanted >> kind & 1 ? allocate((size_t)lens->width * lens->height, sizeof *texels)
                               : NULL;
        if (texels && kind == STOCK_SCREEN) {
            write_plane(&drawn, PLANE_radiance, texels);
        } else if (texels && kind == STOCK_DEPTH) {
            write_depths(lens, seen->solid, texels);
        } else if (texels) {
            write_normals(lens, &drawn, texels);
        }
    }
    frame_free(&drawn);
    return ok;
}

void screen_free(screen_images *screen) {
    for (stock_image kind = 0; kind < STOCK_COUNT; kind++) {
        free(screen->of[kind]);
    }
    *screen = (screen_images){0};
}
