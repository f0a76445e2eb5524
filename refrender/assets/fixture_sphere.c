#include "assets/fixture_sphere.h"

#include <skink/maths.h>
#include <string.h>

enum {
    MERIDIANS = 96, // its outline is then true to 1 part in 1,800
    PARALLELS = MERIDIANS / 2,
    ROW_VERTICES = MERIDIANS + 1, // the seam has two, as its U is both 0 and 1
};

static skink_vertex vertex_at(double u, double v) {
    double ring = skink_sin_turns(v / 2);
    vector normal = {-ring * skink_sin_turns(u), skink_cos_turns(v / 2), ring * skink_cos_turns(u)};
    return (skink_vertex){.position = {normal.x, normal.y, normal.z},
                          .normal = {(float)normal.x, (float)normal.y, (float)normal.z},
                          .uv = {(float)u, (float)v}};
}

skink_triangles make_unit_sphere(arena *memory, skink_vertex **vertices) {
    skink_triangles sphere = {.vertex_count = ROW_VERTICES * (PARALLELS + 1)};
    *vertices = arena_allocate(memory, sphere.vertex_count, sizeof **vertices);
    uint32_t *indices = arena_allocate(memory, 6 * MERIDIANS * PARALLELS, sizeof *indices);
    for (uint32_t at = 0; at < sphere.vertex_count; at++) {
        uint32_t column = at % ROW_VERTICES;
        uint32_t row = at / ROW_VERTICES;
        (*vertices)[at] = vertex_at((double)column / MERIDIANS, (double)row / PARALLELS);
        if (column < MERIDIANS && row < PARALLELS) {
            uint32_t below = at + ROW_VERTICES;
            const uint32_t quad[] = {at, at + 1, below + 1, below + 1, below, at};
            memcpy(&indices[sphere.index_count], quad, sizeof quad);
            sphere.index_count += COUNT_OF(quad);
        }
    }
    sphere.indices = indices;
    return sphere;
}

bool outline_sphere(vector centre, double radius, const camera_pose *pose, face_frame *square) {
    vector forward = unit(minus(pose->look_at, pose->eye));
    if (pose->view_height <= 0) { // in perspective, the outline is a smaller and nearer circle
        double distance = length(minus(centre, pose->eye));
        if (distance <= radius) {
            return false;
        }
        double sine = radius / distance;
        forward = unit(minus(centre, pose->eye));
        centre = minus(centre, scaled(forward, radius * sine));
        radius *= sqrt(1 - sine * sine);
    }
    vector across = scaled(unit(cross(camera_up(pose), forward)), 2 * radius);
    vector down = cross(across, forward);
    *square = (face_frame){minus(centre, scaled(plus(across, down), 0.5)), across, down};
    return true;
}
