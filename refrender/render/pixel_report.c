#include "render/pixel_report.h"

#include "render/records.h"
#include "render/visibility.h"

#include <stdlib.h>

static double evaluate(affine function, vector position) {
    vec3 gradient = function.gradient;
    return dot((vector){gradient.x, gradient.y, gradient.z}, position) + function.offset;
}

static void add_hit(const shot_job *job, seen_pixel seen, pixel_report *report) {
    const scene_triangle *triangle = &job->triangles->items[seen.triangle];
    const program *shading = job->materials.items[job->triangle_materials[seen.triangle]].shading;
    const int32_t *origin = job->world->origin;
    triangle_record record = make_triangle_record(triangle);
    ray sight =
        camera_ray(&job->shot->camera, job->pass.watched[0] + 0.5, job->pass.watched[1] + 0.5);
    double depth = NEAR_NODES / seen.nearness;
    vector position = plus(sight.origin, scaled(sight.direction, depth));
    LIST_APPEND(&report->hits,
                (pixel_hit){arena_adopt(&report->text, format_text("%s", shading->name)),
                            (triangle->flags & TRIANGLE_BLENDED) != 0,
                            seen.triangle,
                            record.vertices[0],
                            triangle->flags & TRIANGLE_LAYER_MASK,
                            triangle->surface->style.tier,
                            depth,
                            plus(mirror_z(position), (vector){origin[0], origin[1], origin[2]}),
                            mirror_z(unit(triangle_normal(triangle))),
                            {evaluate(record.u, position), evaluate(record.v, position)}});
}

void report_hits(const shot_job *job, const visibility *seen, pixel_report *report) {
    size_t pixel =
        (size_t)job->pass.watched[1] * job->shot->camera.width + (size_t)job->pass.watched[0];
    for (size_t i = 0; i <= seen->blended_count; i++) {
        seen_pixel own = (i < seen->blended_count ? seen->blended[i] : seen->solid)[pixel];
        if (own.triangle != NO_TRIANGLE) {
            add_hit(job, own, report);
        }
    }
}

void pixel_report_free(pixel_report *report) {
    free(report->hits.items);
    arena_free(&report->prints);
    arena_free(&report->text);
}
