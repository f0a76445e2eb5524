// Which of a far tier's triangles can change a shot. Most fall between the pixels or face away, and
// a closed shape casts its whole shadow with the faces that are turned from the sun.
#include "scene/culling.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#define SNAP_MARGIN_PIXELS (1.0 / 64) // more than a corner moves on its way to the rasteriser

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
        low = (vector){MIN(low.x, on_screen[i].x), MIN(low.y, on_screen[i].y)};
        high = (vector){MAX(high.x, on_screen[i].x), MAX(high.y, on_screen[i].y)};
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

static bool may_come_within(const culling *cull, const vector corners[3], double range) {
    double longest_edge =
        fmax(length(minus(corners[1], corners[0])), length(minus(corners[2], corners[0])));
    return length(minus(corners[0], cull->frames->camera.eye)) < range + longest_edge;
}

typedef enum role {
    ROLE_SEEN,
    ROLE_SHADOW,
    ROLE_NONE,
} role;

// A model's normals need not be those of its triangles.
static bool faces_along_axis(const vector corners[3], vector normal) {
    return fmax(fabs(normal.x), fmax(fabs(normal.y), fabs(normal.z))) == 1 &&
           dot(normal, minus(corners[1], corners[0])) == 0 &&
           dot(normal, minus(corners[2], corners[0])) == 0;
}

// An unseen triangle has no layer and faces along an axis, so it can stand only for what the
// shaders' is_hull() takes for a side of a closed shape.
static bool is_hull(const culling *cull, coverage kind, const vector corners[3], vector normal) {
    const settings *values = &cull->frames->settings;
    bool has_holes = kind == COVERAGE_CUT_OUT && look_of(values) == LOOK_NATURAL &&
                     may_come_within(cull, corners, values->lod_flatten_near);
    return faces_along_axis(corners, normal) && !has_holes;
}

static role role_in_shot(const culling *cull, const skink_material_surface *drawn, coverage kind,
                         const uint32_t *indices) {
    const shot *frames = cull->frames;
    const camera *lens = &frames->camera;
    vector corners[3];
    for (int i = 0; i < 3; i++) {
        corners[i] = vector_from_floats(&drawn->surface.positions[3 * indices[i]]);
    }
    vector normal = vector_from_floats(&drawn->surface.normals[3 * indices[0]]);
    vector to_eye = minus(lens->eye, corners[0]);
    bool faces_eye = dot(normal, lens->is_orthographic ? scaled(lens->forward, -1) : to_eye) >= 0;
    if (!is_hull(cull, kind, corners, normal) ||
        ((faces_eye || drawn->material.double_sided) && may_cover_a_pixel(lens, corners))) {
        return ROLE_SEEN;
    }
    bool shadows = false;
    for (size_t i = 0; i < frames->condition_count; i++) {
        shadows |= dot(normal, mirror_z(frames->conditions[i].sky.to_sun)) < 0;
    }
    shadows = shadows || may_come_within(cull, corners, cull->lamp_range);
    bool is_map_floor = normal.y < 0 && corners[0].y + cull->origin[1] < cull->bounds.min.y;
    return shadows && !is_map_floor ? ROLE_SHADOW : ROLE_NONE;
}

static coverage coverage_of(const skink_material_surface *drawn, const skink_layer *layers) {
    const skink_material *material = &drawn->material;
    bool is_portal =
        material->route == SKINK_ROUTE_PORTAL || material->route == SKINK_ROUTE_END_PORTAL;
    bool has_alpha = is_portal && layers[material->portal_layer].has_alpha;
    for (size_t i = 0; !is_portal && i < drawn->surface.vertex_count; i++) {
        has_alpha |= layers[(size_t)drawn->surface.uv2s[2 * i]].has_alpha;
    }
    return style_of_route(material->route, has_alpha).coverage;
}

static unseen_triangle as_unseen(const skink_material_surface *drawn, const uint32_t *indices) {
    const float *normal = &drawn->surface.normals[3 * indices[0]];
    int axis = normal[0] != 0 ? 0 : normal[1] != 0 ? 1 : 2;
    unseen_triangle unseen = {.facing = (uint8_t)(2 * axis + (normal[axis] < 0)),
                              .holds_lamp = drawn->material.owns_light};
    for (int i = 0; i < 3; i++) {
        memcpy(unseen.corners[i], &drawn->surface.positions[3 * indices[i]],
               sizeof *unseen.corners);
    }
    return unseen;
}

static skink_surface part_seen(const culling *cull, const skink_material_surface *whole,
                               unseen_list *unseen) {
    size_t count = whole->surface.index_count / 3;
    bool *keeps = allocate(count, sizeof *keeps);
    coverage kind = coverage_of(whole, cull->layers);
    for (size_t i = 0; i < count; i++) {
        const uint32_t *indices = &whole->surface.indices[3 * i];
        role played = role_in_shot(cull, whole, kind, indices);
        keeps[i] = played == ROLE_SEEN;
        if (played == ROLE_SHADOW && kind < COVERAGE_BLENDED) {
            LIST_APPEND(unseen, as_unseen(whole, indices));
        }
    }
    skink_surface part;
    skink_status status = skink_surface_select(NULL, &whole->surface, keeps, &part, NULL);
    or_exit(status == SKINK_OK ? &part : NULL);
    free(keeps);
    return part;
}

bool closes_crowns(const culling *cull, grid_box box) {
    if (!cull->frames || is_gathered_from(cull, box)) {
        return false;
    }
    vector eye = plus(mirror_z(cull->frames->camera.eye),
                      (vector){cull->origin[0], cull->origin[1], cull->origin[2]});
    return distance_to_box(eye, box) > cull->frames->settings.lod_flatten_near;
}

void cull_far_triangles(const culling *cull, skink_mesh *mesh, unseen_list *unseen) {
    if (!cull->frames) {
        return;
    }
    culling own = *cull;
    own.lamp_range = mesh->light_count > 0 ? INFINITY : cull->lamp_range;
    size_t kept = 0;
    for (size_t i = 0; i < mesh->surface_count; i++) {
        skink_material_surface part = {mesh->surfaces[i].material,
                                       part_seen(&own, &mesh->surfaces[i], unseen)};
        skink_surface_free(NULL, &mesh->surfaces[i].surface);
        if (part.surface.index_count > 0) {
            mesh->surfaces[kept++] = part;
        }
    }
    mesh->surface_count = kept;
}
