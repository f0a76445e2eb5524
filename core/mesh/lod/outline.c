#include "mesh/lod/outline.h"

#include "base/memory.h"

#include <string.h>

enum {
    PATCH_CORNERS = 4,
    COORDINATE_BITS = 10,
    HASH_BITS = 32,
};

static void corner_of(const patch *piece, int corner, int point[AXIS_COUNT]) {
    const face_axes *axes = axes_of(piece->face);
    vec3 towards = vec3_plus(vec3_times(axes->right, corner == 1 || corner == 2 ? 1.0F : -1.0F),
                             vec3_times(axes->down, corner >= 2 ? 1.0F : -1.0F));
    point[AXIS_X] = (towards.x > 0 ? piece->high : piece->low)[AXIS_X];
    point[AXIS_Y] = (towards.y > 0 ? piece->high : piece->low)[AXIS_Y];
    point[AXIS_Z] = (towards.z > 0 ? piece->high : piece->low)[AXIS_Z];
}

// Never 0.
static uint32_t key_of(const int point[AXIS_COUNT]) {
    uint32_t key = 1;
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        key = key << COORDINATE_BITS | (uint32_t)point[axis];
    }
    return key;
}

// The slot that has the key, or the free one where it would go.
static uint32_t *slot_for(const corner_set *corners, uint32_t key) {
    size_t slot = (uint32_t)(key * UINT32_C(0x9E3779B1)) >> (HASH_BITS - corners->bits);
    while (corners->slots[slot] && corners->slots[slot] != key) {
        slot = (slot + 1) & (((size_t)1 << corners->bits) - 1);
    }
    return &corners->slots[slot];
}

skink_status skink_gather_corners(const skink_host *host, const patch_list *patches,
                                  corner_set *corners, skink_error *error) {
    // Most corners are shared, so the set stays well under half full.
    int bits = 1;
    while (bits < HASH_BITS - 1 && (size_t)1 << bits <= PATCH_CORNERS * patches->count) {
        bits++;
    }
    size_t count = (size_t)1 << bits;
    uint32_t *slots =
        skink_reserve(host, corners->slots, &corners->capacity, count, sizeof *slots, error);
    if (!slots) {
        return SKINK_ERROR_MEMORY;
    }
    corners->slots = memset(slots, 0, count * sizeof *slots);
    corners->bits = bits;
    for (size_t i = 0; i < patches->count; i++) {
        for (int corner = 0; corner < PATCH_CORNERS; corner++) {
            int point[AXIS_COUNT];
            corner_of(&patches->items[i], corner, point);
            *slot_for(corners, key_of(point)) = key_of(point);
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
    int point[AXIS_COUNT];
    corner_of(piece, 0, point);
    traced->count = 0;
    for (int corner = 0; corner < PATCH_CORNERS; corner++) {
        int end[AXIS_COUNT];
        corner_of(piece, (corner + 1) % PATCH_CORNERS, end);
        int axis = point[AXIS_X] != end[AXIS_X]   ? AXIS_X
                   : point[AXIS_Y] != end[AXIS_Y] ? AXIS_Y
                                                  : AXIS_Z;
        int step = end[axis] > point[axis] ? 1 : -1;
        traced->opposite = corner == 2 ? traced->count : traced->opposite;
        for (bool is_corner = true; point[axis] != end[axis]; is_corner = false) {
            if (is_corner || *slot_for(corners, key_of(point)) ||
                touches_another_job(around, point)) {
                memcpy(traced->points[traced->count++], point, sizeof point);
            }
            point[axis] += step;
        }
    }
}

static uint32_t *add_triangle(uint32_t a, uint32_t b, uint32_t c, bool reverses,
                              uint32_t *indices) {
    *indices++ = a;
    *indices++ = reverses ? c : b;
    *indices++ = reverses ? b : c;
    return indices;
}

// Zips together the two ways round from the first corner to the opposite one. No point between the
// ends of one lies on an edge of the other, so no triangle is flat.
void skink_triangulate(const outline *traced, uint32_t first, bool reverses, uint32_t *indices) {
    uint32_t count = traced->count;
    uint32_t opposite = traced->opposite;
    uint32_t ahead = 1;
    uint32_t behind = count - 1;
    indices = add_triangle(first, first + ahead, first + behind, reverses, indices);
    while (ahead + 1 < opposite || behind - 1 > opposite) {
        bool ahead_lags = ahead * (count - opposite) <= (count - behind) * opposite;
        bool moves_ahead = behind - 1 == opposite || (ahead + 1 < opposite && ahead_lags);
        uint32_t next = moves_ahead ? ahead + 1 : behind - 1;
        indices = add_triangle(first + ahead, first + next, first + behind, reverses, indices);
        *(moves_ahead ? &ahead : &behind) = next;
    }
    add_triangle(first + ahead, first + opposite, first + behind, reverses, indices);
}
