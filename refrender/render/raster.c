#include "render/raster.h"

#include <sys/param.h>

enum {
    CENTRE = SUBPIXELS / 2
};

static raster_edge edge_between(const screen_triangle *t, int from, int to) {
    double across = t->x[to] - t->x[from];
    double down = t->y[to] - t->y[from];
    bool is_top_or_left = down < 0 || (down == 0 && across > 0);
    return (raster_edge){across * (CENTRE - t->y[from]) - down * (CENTRE - t->x[from]) -
                             !is_top_or_left,
                         across * SUBPIXELS, down * SUBPIXELS};
}

raster_triangle start_raster(const screen_triangle *snapped) {
    const int32_t *x = snapped->x;
    const int32_t *y = snapped->y;
    int64_t area = (int64_t)(x[1] - x[0]) * (y[2] - y[0]) - (int64_t)(y[1] - y[0]) * (x[2] - x[0]);
    int32_t first = (MIN(y[0], MIN(y[1], y[2])) + CENTRE - 1) / SUBPIXELS;
    int32_t end = (MAX(y[0], MAX(y[1], y[2])) + CENTRE - 1) / SUBPIXELS;
    raster_triangle made = {snapped->id, {first, area == 0 ? first : end}};
    for (int i = 0; i < 3; i++) {
        int next = (i + 1) % 3;
        made.edges[i] = area > 0 ? edge_between(snapped, i, next) : edge_between(snapped, next, i);
    }
    return made;
}

// The quotient of two whole numbers this small is never rounded up to a column that it is short of.
pixel_range covered_columns(const raster_triangle *triangle, int32_t row, int32_t width) {
    double first = 0;
    double last = row >= triangle->rows.first && row < triangle->rows.end ? width - 1 : -1;
    for (int i = 0; i < 3; i++) {
        const raster_edge *edge = &triangle->edges[i];
        double room = edge->constant + edge->per_row * row;
        if (edge->per_column > 0) {
            last = MIN(last, room / edge->per_column);
        } else if (edge->per_column < 0) {
            first = MAX(first, room / edge->per_column);
        } else if (room < 0) {
            last = -1;
        }
    }
    if (first > last) {
        return (pixel_range){0};
    }
    return (pixel_range){(int32_t)first + ((int32_t)first < first), (int32_t)last + 1};
}

static inline float along(float start, float x, float per_x, float y, float per_y) {
    return start + x * per_x + y * per_y;
}

static inline float across_plane(vec3 normal, vec3 start, float x, vec3 per_x, float y,
                                 vec3 per_y) {
    return normal.x * along(start.x, x, per_x.x, y, per_y.x) +
           normal.y * along(start.y, x, per_x.y, y, per_y.y) +
           normal.z * along(start.z, x, per_x.z, y, per_y.z);
}

void find_nearness(const Camera *lens, affine plane, int32_t row, pixel_range columns,
                   float *nearness) {
    const float least = (float)(NEAR_NODES / FAR_NODES);
    const Camera own = *lens;
    float y = 0.5F * (float)(2 * row + 1 - own.height);
    for (int32_t column = columns.first; column < columns.end; column++) {
        float x = 0.5F * (float)(2 * column + 1 - own.width);
        float height = plane.offset + across_plane(plane.gradient, own.eye, x, own.origin_per_x, y,
                                                   own.origin_per_y);
        float descent = -across_plane(plane.gradient, own.forward, x, own.direction_per_x, y,
                                      own.direction_per_y);
        float near = (float)NEAR_NODES * (descent / height);
        near = near > least ? near : least;
        nearness[column] = near < 1 ? near : 1;
    }
}
