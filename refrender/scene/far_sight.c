#include "scene/far_sight.h"

#include <stdlib.h>

#define SNAP_MARGIN_PIXELS (1.0 / 64) // more than a corner moves on its way to the rasteriser
#define LAMP_SHADOW_NODES 64.0        // within this of the eye, a triangle may shadow a torch

enum {
    MOST_TESTED_PIXELS = 64 // a larger triangle is taken to cover one
};

static bool covers(const vector corners[3], double x, double y) {
    bool is_left_of_one = false;
    bool is_right_of_one = false;
    for (int i = 0; i < 3; i++) {
        vector edge = minus(corners[(i + 1) % 3], corners[i]);
        vector to_point = minus((vector){x, y}, corners[i]);
        double side = edge.x * to_point.y - edge.y * to_point.x;
        double margin = SNAP_MARGIN_PIXELS *
                        (fabs(edge.x) + fabs(edge.y) + fabs(to_point.x) + fabs(to_point.y) + 1);
        is_left_of_one |= side > margin;
        is_right_of_one |= side < -margin;
    }
    return !(is_left_of_one && is_right_of_one);
}

static bool may_cover_a_pixel(const camera *lens, const vector corners[3]) {
    vector on_screen[3];
    vector low = splat(INFINITY);
    vector high = splat(-INFINITY);
    for (int i = 0; i < 3; i++) {
        projected at = camera_project(lens, corners[i]);
        if (at.depth < 1) {
            return true;
        }
        // With the pixels' centres on whole numbers.
        on_screen[i] = (vector){at.x / at.w - 0.5, at.y / at.w - 0.5};
        low = (vector){fmin(low.x, on_screen[i].x), fmin(low.y, on_screen[i].y)};
        high = (vector){fmax(high.x, on_screen[i].x), fmax(high.y, on_screen[i].y)};
    }
    int left = (int)ceil(fmin(fmax(low.x - SNAP_MARGIN_PIXELS, 0), lens->width));
    int top = (int)ceil(fmin(fmax(low.y - SNAP_MARGIN_PIXELS, 0), lens->height));
    double right = fmin(high.x + SNAP_MARGIN_PIXELS, lens->width - 1);
    double bottom = fmin(high.y + SNAP_MARGIN_PIXELS, lens->height - 1);
    int tested = 0;
    for (int y = top; y <= bottom; y++) {
        for (int x = left; x <= right; x++) {
            if (++tested > MOST_TESTED_PIXELS || covers(on_screen, x, y)) {
                return true;
            }
        }
    }
    return false;
}

static bool changes_shot(const shot *frames, const skink_material_surface *drawn,
                         const uint32_t *indices) {
    const camera *lens = &frames->camera;
    vector corners[3];
    for (int i = 0; i < 3; i++) {
        corners[i] = vector_from_floats(&drawn->surface.positions[3 * indices[i]]);
    }
    vector normal = vector_from_floats(&drawn->surface.normals[3 * indices[0]]);
    for (size_t i = 0; i < frames->condition_count; i++) {
        if (dot(normal, mirror_z(frames->conditions[i].sky.to_sun)) < 0) {
            return true;
        }
    }
    vector to_eye = minus(lens->eye, corners[0]);
    bool faces_eye = dot(normal, lens->is_orthographic ? scaled(lens->forward, -1) : to_eye) >= 0;
    return length(to_eye) < LAMP_SHADOW_NODES ||
           ((faces_eye || drawn->material.double_sided) && may_cover_a_pixel(lens, corners));
}

void keep_what_changes_shot(const shot *frames, skink_mesh *mesh) {
    size_t kept = 0;
    for (size_t i = 0; i < mesh->surface_count; i++) {
        skink_material_surface whole = mesh->surfaces[i];
        mesh->surfaces[i].surface = (skink_surface){0};
        size_t count = whole.surface.index_count / 3;
        bool *keeps = allocate(count, sizeof *keeps);
        for (size_t triangle = 0; triangle < count; triangle++) {
            keeps[triangle] = changes_shot(frames, &whole, &whole.surface.indices[3 * triangle]);
        }
        skink_surface part;
        if (skink_surface_select(NULL, &whole.surface, keeps, &part, NULL) == SKINK_OK) {
            skink_surface_free(NULL, &whole.surface);
            whole.surface = part;
        }
        if (whole.surface.index_count > 0) {
            mesh->surfaces[kept++] = whole;
        }
        free(keeps);
    }
    mesh->surface_count = kept;
}
