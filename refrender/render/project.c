#include "render/project.h"

#include "scene/shader_types.h"
#include "support/parallel.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    CLIP_PLANES = 5,
    MOST_CORNERS =
        3 << CLIP_PLANES, // far more than geometry allows, so rounding cannot overflow it
};

typedef struct polygon {
    projected corners[MOST_CORNERS];
    int count;
} polygon;

// Not negative on the side that is kept.
static double clearance(const camera *lens, projected point, int plane) {
    const double clearances[CLIP_PLANES] = {point.depth - NEAR_NODES, point.x,
                                            point.w * lens->width - point.x, point.y,
                                            point.w * lens->height - point.y};
    return clearances[plane];
}

// Cohen and Sutherland's: a bit for each plane that does not keep the point.
static unsigned outcode(const camera *lens, projected point) {
    unsigned planes = 0;
    for (int plane = 0; plane < CLIP_PLANES; plane++) {
        planes |= (unsigned)!(clearance(lens, point, plane) >= 0) << plane;
    }
    return planes;
}

// Always from the inside corner, so that two triangles cut a shared edge at the same point.
static projected crossing(const camera *lens, projected inside, projected outside, int plane) {
    double kept = clearance(lens, inside, plane);
    double t = kept / (kept - clearance(lens, outside, plane));
    return (projected){inside.x + (outside.x - inside.x) * t, inside.y + (outside.y - inside.y) * t,
                       inside.w + (outside.w - inside.w) * t,
                       inside.depth + (outside.depth - inside.depth) * t};
}

static void clip(const camera *lens, const polygon *whole, int plane, polygon *kept) {
    kept->count = 0;
    for (int i = 0; i < whole->count; i++) {
        projected here = whole->corners[i];
        projected next = whole->corners[i + 1 < whole->count ? i + 1 : 0];
        bool keeps_here = clearance(lens, here, plane) >= 0;
        if (keeps_here) {
            kept->corners[kept->count++] = here;
        }
        if (keeps_here != (clearance(lens, next, plane) >= 0)) {
            kept->corners[kept->count++] =
                keeps_here ? crossing(lens, here, next, plane) : crossing(lens, next, here, plane);
        }
    }
}

static int32_t snap(double pixels, uint32_t side) {
    double inside = pixels < 0 ? 0 : pixels > side ? side : pixels;
    return (int32_t)floor(inside * SUBPIXELS + 0.5);
}

// Whether a pixel's centre lies between the corners, along one axis.
static bool spans_a_centre(const int32_t at[3]) {
    int32_t least = MIN(at[0], MIN(at[1], at[2]));
    int32_t most = MAX(at[0], MAX(at[1], at[2]));
    return (least + SUBPIXELS / 2 - 1) / SUBPIXELS < (most + SUBPIXELS / 2) / SUBPIXELS;
}

static void append_fan(const camera *lens, const polygon *shape, uint32_t id,
                       screen_triangles *drawn) {
    screen_triangle triangle = {.id = id};
    for (int i = 0; i < shape->count; i++) {
        projected point = shape->corners[i];
        int slot = i == 0 ? 0 : 2;
        triangle.x[1] = triangle.x[2];
        triangle.y[1] = triangle.y[2];
        triangle.x[slot] = snap(point.x / point.w, lens->width);
        triangle.y[slot] = snap(point.y / point.w, lens->height);
        if (i >= 2 && spans_a_centre(triangle.x) && spans_a_centre(triangle.y)) {
            LIST_APPEND(drawn, triangle);
        }
    }
}

void clip_and_snap(const projected corners[3], const camera *lens, uint32_t id,
                   screen_triangles *drawn) {
    const unsigned outside[] = {outcode(lens, corners[0]), outcode(lens, corners[1]),
                                outcode(lens, corners[2])};
    if (outside[0] & outside[1] & outside[2]) {
        return;
    }
    polygon shapes[2];
    memcpy(shapes[0].corners, corners, 3 * sizeof *corners);
    shapes[0].count = 3;
    int planes = outside[0] | outside[1] | outside[2] ? CLIP_PLANES : 0;
    for (int plane = 0; plane < planes; plane++) {
        clip(lens, &shapes[plane % 2], plane, &shapes[(plane + 1) % 2]);
    }
    append_fan(lens, &shapes[planes % 2], id, drawn);
}

static bool is_seen(const scene_triangle *triangle, unsigned sides, const camera *lens) {
    vector to_eye = lens->is_orthographic ? scaled(lens->forward, -1)
                                          : minus(lens->eye, triangle_corner(triangle, 0));
    double facing = dot(triangle_normal(triangle), to_eye);
    sides = sides ? sides : SHOWS_FRONT | (triangle->surface->style.double_sided ? SHOWS_BACK : 0);
    return (facing > 0 && sides & SHOWS_FRONT) || (facing < 0 && sides & SHOWS_BACK);
}

screen_triangles project_triangles(const triangle_list *triangles, const camera *lens) {
    return project_sides(triangles, NULL, NULL, lens);
}

typedef struct projection {
    const triangle_list *triangles;
    const uint8_t *materials;
    const uint8_t *sides;
    const camera *lens;
    screen_triangles *runs;
} projection;

static void project_run(void *context, size_t run) {
    const projection *all = context;
    screen_triangles drawn = {0};
    size_t end = MIN((run + 1) * RUN_TRIANGLES, all->triangles->count);
    for (uint32_t id = (uint32_t)run * RUN_TRIANGLES; id < end; id++) {
        const scene_triangle *triangle = &all->triangles->items[id];
        if (!is_seen(triangle, all->sides ? all->sides[all->materials[id]] : 0, all->lens)) {
            continue;
        }
        projected corners[3];
        for (int corner = 0; corner < 3; corner++) {
            corners[corner] = camera_project(all->lens, triangle_corner(triangle, corner));
        }
        clip_and_snap(corners, all->lens, id, &drawn);
    }
    all->runs[run] = drawn;
}

screen_triangles project_sides(const triangle_list *triangles, const uint8_t *materials,
                               const uint8_t *sides, const camera *lens) {
    size_t count = triangle_runs(triangles);
    screen_triangles *runs = allocate(count, sizeof *runs);
    parallel_for(count, project_run, &(projection){triangles, materials, sides, lens, runs});
    screen_triangles drawn = runs[0];
    for (size_t run = 1; run < count; run++) {
        for (size_t i = 0; i < runs[run].count; i++) {
            LIST_APPEND(&drawn, runs[run].items[i]);
        }
        free(runs[run].items);
    }
    free(runs);
    return drawn;
}
