#include "scene/far_sight.h"

#include <stdlib.h>
#include <string.h>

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

typedef enum role {
    ROLE_SEEN,
    ROLE_SHADOW,
    ROLE_NONE,
} role;

static role role_in_shot(const sight *view, const skink_material_surface *drawn,
                         const uint32_t *indices) {
    const shot *frames = view->frames;
    const camera *lens = &frames->camera;
    vector corners[3];
    for (int i = 0; i < 3; i++) {
        corners[i] = vector_from_floats(&drawn->surface.positions[3 * indices[i]]);
    }
    vector normal = vector_from_floats(&drawn->surface.normals[3 * indices[0]]);
    vector to_eye = minus(lens->eye, corners[0]);
    bool faces_eye = dot(normal, lens->is_orthographic ? scaled(lens->forward, -1) : to_eye) >= 0;
    if ((faces_eye || drawn->material.double_sided) && may_cover_a_pixel(lens, corners)) {
        return ROLE_SEEN;
    }
    bool shadows = length(to_eye) < LAMP_SHADOW_NODES;
    for (size_t i = 0; i < frames->condition_count; i++) {
        shadows |= dot(normal, mirror_z(frames->conditions[i].sky.to_sun)) < 0;
    }
    bool is_map_floor = normal.y < 0 && corners[0].y + view->origin[1] < view->bounds.min.y;
    return shadows && !is_map_floor ? ROLE_SHADOW : ROLE_NONE;
}

// `slots` is a hash table of twice the surface's vertices, each as its index plus 1.
static uint32_t first_vertex_at(const skink_surface *surface, uint32_t vertex, uint32_t *slots) {
    const float *all = surface->positions;
    vector position = vector_from_floats(&all[3 * vertex]);
    uint32_t words[3];
    memcpy(words, &all[3 * vertex], sizeof words);
    uint64_t hash = 0;
    for (int i = 0; i < 3; i++) {
        hash = (hash ^ hash >> 32 ^ words[i]) * UINT64_C(0x9E3779B97F4A7C15);
    }
    for (hash >>= 32;; hash++) {
        uint32_t *slot = &slots[hash % (2 * (uint64_t)surface->vertex_count)];
        *slot = *slot ? *slot : vertex + 1;
        if (same_vector(vector_from_floats(&all[3 * (*slot - 1)]), position)) {
            return *slot - 1;
        }
    }
}

// A triangle that only casts a shadow needs only its corners' places, so it borrows any vertex
// there.
static void share_shadow_vertices(const role *roles, skink_surface *surface) {
    uint32_t *slots = allocate(2 * (size_t)surface->vertex_count, sizeof *slots);
    for (role pass = ROLE_SEEN; pass <= ROLE_SHADOW; pass++) {
        for (size_t i = 0; i < surface->index_count; i++) {
            if (roles[i / 3] == pass) {
                uint32_t first = first_vertex_at(surface, surface->indices[i], slots);
                surface->indices[i] = pass == ROLE_SHADOW ? first : surface->indices[i];
            }
        }
    }
    free(slots);
}

static skink_surface part_in_shot(const sight *view, skink_material_surface *whole) {
    size_t count = whole->surface.index_count / 3;
    role *roles = allocate(count, sizeof *roles);
    bool *keeps = allocate(count, sizeof *keeps);
    for (size_t i = 0; i < count; i++) {
        roles[i] = role_in_shot(view, whole, &whole->surface.indices[3 * i]);
        keeps[i] = roles[i] != ROLE_NONE;
    }
    share_shadow_vertices(roles, &whole->surface);
    skink_surface part;
    if (skink_surface_select(NULL, &whole->surface, keeps, &part, NULL) == SKINK_OK) {
        skink_surface_free(NULL, &whole->surface);
    } else {
        part = whole->surface;
    }
    free(roles);
    free(keeps);
    return part;
}

void keep_what_changes_shot(const sight *view, skink_mesh *mesh) {
    size_t kept = 0;
    for (size_t i = 0; i < mesh->surface_count; i++) {
        skink_material_surface part = {mesh->surfaces[i].material,
                                       part_in_shot(view, &mesh->surfaces[i])};
        mesh->surfaces[i].surface = (skink_surface){0};
        if (part.surface.index_count > 0) {
            mesh->surfaces[kept++] = part;
        }
    }
    mesh->surface_count = kept;
}
