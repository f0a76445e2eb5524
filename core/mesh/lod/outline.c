#include "mesh/lod/outline.h"

#include <string.h>

enum {
    PATCH_CORNERS = 4,
    COORDINATE_BITS = 10,
};

// Clockwise from the top left.
static void find_corners(const patch *piece, int points[PATCH_CORNERS][AXIS_COUNT]) {
    const face_axes *axes = axes_of(piece->face);
    const float right[] = {axes->right.x, axes->right.y, axes->right.z};
    const float down[] = {axes->down.x, axes->down.y, axes->down.z};
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        const int ends[] = {piece->low[axis], piece->high[axis]};
        points[0][axis] = ends[-right[axis] - down[axis] > 0];
        points[1][axis] = ends[right[axis] - down[axis] > 0];
        points[2][axis] = ends[right[axis] + down[axis] > 0];
        points[3][axis] = ends[-right[axis] + down[axis] > 0];
    }
}

// No two points have the same.
static uint32_t hash_of(const int point[AXIS_COUNT]) {
    uint32_t key = 0;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        key = key << COORDINATE_BITS | (uint32_t)point[axis];
    }
    key *= UINT32_C(0x9E3779B1);
    return key ^ key >> 16;
}

static bool is_any(const void *key, uint32_t number) {
    (void)key;
    (void)number;
    return true;
}

static bool has_corner(const corner_set *corners, const int point[AXIS_COUNT]) {
    return skink_index_find(corners, hash_of(point), is_any, NULL) != SKINK_NOT_FOUND;
}

skink_status skink_gather_corners(const skink_host *host, const patch_list *patches,
                                  corner_set *corners, skink_error *error) {
    uint32_t count = 0;
    skink_index_clear(corners);
    for (size_t i = 0; i < patches->count; i++) {
        int points[PATCH_CORNERS][AXIS_COUNT];
        find_corners(&patches->items[i], points);
        for (int corner = 0; corner < PATCH_CORNERS; corner++) {
            if (!skink_index_reserve(host, corners, count, error)) {
                return SKINK_ERROR_MEMORY;
            }
            if (!patches->items[i].is_lining && !has_corner(corners, points[corner])) {
                skink_index_add(corners, hash_of(points[corner]), count++);
            }
        }
    }
    return SKINK_OK;
}

// Another job's vertices are not known, so both take every point of the grid that they share, as
// the near mesh does anyway.
static bool touches_another_job(const surroundings *around, const int point[AXIS_COUNT]) {
    if (point[AXIS_X] % SIDE && point[AXIS_Y] % SIDE && point[AXIS_Z] % SIDE) {
        return false;
    }
    FOR_EACH_PLACE (step, -1, 1) {
        const int node[] = {point[AXIS_X] + step[AXIS_X], point[AXIS_Y] + step[AXIS_Y],
                            point[AXIS_Z] + step[AXIS_Z]};
        int inside[AXIS_COUNT];
        const drawn_block *block = block_of(around, node, inside);
        if (block->level && !block->is_own) {
            return true;
        }
    }
    return false;
}

void skink_trace_outline(const surroundings *around, const corner_set *corners, const patch *piece,
                         outline *traced) {
    int ends[PATCH_CORNERS][AXIS_COUNT];
    find_corners(piece, ends);
    int point[] = {ends[0][AXIS_X], ends[0][AXIS_Y], ends[0][AXIS_Z]};
    traced->count = 0;
    for (int corner = 0; corner < PATCH_CORNERS; corner++) {
        const int *end = ends[(corner + 1) % PATCH_CORNERS];
        int axis = point[AXIS_X] != end[AXIS_X]   ? AXIS_X
                   : point[AXIS_Y] != end[AXIS_Y] ? AXIS_Y
                                                  : AXIS_Z;
        int step = end[axis] > point[axis] ? 1 : -1;
        traced->opposite = corner == 2 ? traced->count : traced->opposite;
        for (bool is_corner = true; point[axis] != end[axis]; is_corner = false) {
            if (is_corner || (!piece->is_lining &&
                              (has_corner(corners, point) || touches_another_job(around, point)))) {
                memcpy(traced->points[traced->count++], point, sizeof point);
            }
            point[axis] += step;
        }
    }
}

// Zips together the two ways round from the first corner to the opposite one. No point between the
// ends of one lies on an edge of the other, so no triangle is flat.
void skink_triangulate(const outline *traced, const vertex_writer *writer, skink_surface *surface) {
    uint32_t first = surface->vertex_count;
    uint32_t count = traced->count;
    uint32_t opposite = traced->opposite;
    uint32_t ahead = 1;
    uint32_t behind = count - 1;
    add_triangle(writer, surface, first, (uint32_t[]){0, ahead, behind});
    while (ahead + 1 < opposite || behind - 1 > opposite) {
        bool ahead_lags = ahead * (count - opposite) <= (count - behind) * opposite;
        bool moves_ahead = behind - 1 == opposite || (ahead + 1 < opposite && ahead_lags);
        uint32_t next = moves_ahead ? ahead + 1 : behind - 1;
        add_triangle(writer, surface, first, (uint32_t[]){ahead, next, behind});
        *(moves_ahead ? &ahead : &behind) = next;
    }
    add_triangle(writer, surface, first, (uint32_t[]){ahead, opposite, behind});
}
