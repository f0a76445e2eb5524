#include "support/plain_raster.h"

#include "render/project.h"
#include "render/records.h"
#include "render/shot_record.h"

#include <stdlib.h>

static float inner(vec3 a, vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static vec3 stepped(vec3 start, float x, vec3 per_x, float y, vec3 per_y) {
    return (vec3){start.x + x * per_x.x + y * per_y.x, start.y + x * per_x.y + y * per_y.y,
                  start.z + x * per_x.z + y * per_y.z};
}

static float nearness_at(const Camera *lens, affine plane, int column, int row) {
    float x = 0.5F * (float)(2 * column + 1 - lens->width);
    float y = 0.5F * (float)(2 * row + 1 - lens->height);
    vec3 origin = stepped(lens->eye, x, lens->origin_per_x, y, lens->origin_per_y);
    vec3 direction = stepped(lens->forward, x, lens->direction_per_x, y, lens->direction_per_y);
    float per_depth =
        -inner(plane.gradient, direction) / (inner(plane.gradient, origin) + plane.offset);
    return fminf(fmaxf((float)NEAR_NODES * per_depth, (float)(NEAR_NODES / FAR_NODES)), 1);
}

static int64_t edge_side(const screen_triangle *t, int from, int to, int64_t x, int64_t y) {
    return ((int64_t)t->x[to] - t->x[from]) * (y - t->y[from]) -
           ((int64_t)t->y[to] - t->y[from]) * (x - t->x[from]);
}

// A centre that lies on an edge belongs to the triangle whose top or left edge it is.
static bool covers(const screen_triangle *t, int column, int row) {
    int64_t area = edge_side(t, 0, 1, t->x[2], t->y[2]);
    for (int i = 0; i < 3; i++) {
        int from = area > 0 ? i : (i + 1) % 3;
        int to = area > 0 ? (i + 1) % 3 : i;
        int64_t side = edge_side(t, from, to, column * SUBPIXELS + SUBPIXELS / 2,
                                 row * SUBPIXELS + SUBPIXELS / 2);
        bool is_top_or_left =
            t->y[to] < t->y[from] || (t->y[to] == t->y[from] && t->x[to] > t->x[from]);
        if (side < 0 || (side == 0 && !is_top_or_left)) {
            return false;
        }
    }
    return area != 0;
}

void plain_raster(const scene *drawn, const shot *frames, uint32_t *ids, float *nearness) {
    Shot record;
    make_shot_record(drawn, frames, &record);
    int width = record.camera.width;
    triangle_list triangles = list_triangles(drawn);
    screen_triangles projected_list = project_triangles(&triangles, &frames->camera);
    for (int pixel = 0; pixel < width * record.camera.height; pixel++) {
        ids[pixel] = NO_TRIANGLE;
        nearness[pixel] = 0;
        for (size_t i = 0; i < projected_list.count; i++) {
            const screen_triangle *t = &projected_list.items[i];
            if (covers(t, pixel % width, pixel / width)) {
                affine plane = make_triangle_record(&triangles.items[t->id]).plane;
                float near = nearness_at(&record.camera, plane, pixel % width, pixel / width);
                ids[pixel] = near >= nearness[pixel] ? t->id : ids[pixel];
                nearness[pixel] = fmaxf(near, nearness[pixel]);
            }
        }
    }
    free(projected_list.items);
    free(triangles.items);
}
