#include "light/walk.h"

enum {
    OCTANTS = 8
};

static const uint8_t axis_orders[FAN_SYMMETRIES / OCTANTS][3] = {
    {0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0},
};

typedef struct shape_parts {
    int32_t start[3];
    int32_t normal[3];
    int32_t radius;
} shape_parts;

static shape_parts parts_of(trace_shape shape) {
    shape_parts parts = {.radius = (int32_t)(shape >> 3 * SHAPE_PART_BITS)};
    for (int axis = 0; axis < 3; axis++) {
        int32_t part = (uint16_t)(shape >> axis * SHAPE_PART_BITS);
        parts.start[axis] = part % CELL_UNITS;
        parts.normal[axis] = part / CELL_UNITS - NORMAL_UNITS;
    }
    return parts;
}

// Sets all that does not depend on the patch.
static void orient(ray_walk *walk, const shape_parts *parts, int symmetry) {
    walk->axes = axis_orders[symmetry / OCTANTS];
    for (int rank = 0; rank < 3; rank++) {
        int axis = walk->axes[rank];
        int32_t start = parts->start[axis];
        bool backwards = symmetry >> rank & 1;
        walk->signs[rank] = backwards ? -1 : 1;
        walk->normal[rank] = walk->signs[rank] * parts->normal[axis];
        walk->planes[rank] = backwards && start > 0 ? start : CELL_UNITS - start;
        walk->cell[axis] = backwards && start == 0 ? -1 : 0;
    }
}

int skink_walks_begin(const ray_fan *fan, trace_shape shape, ray_walk walks[FAN_MAX_RAYS]) {
    shape_parts parts = parts_of(shape);
    bool on_boundary = parts.start[0] == 0 || parts.start[1] == 0 || parts.start[2] == 0;
    ray_walk walk = {.radius = parts.radius};
    walk.falloff_scale = (uint32_t)((FAN_FALLOFF_STEPS << 16) / parts.radius);
    int count = 0;
    for (int symmetry = 0; symmetry < FAN_SYMMETRIES; symmetry++) {
        orient(&walk, &parts, symmetry);
        for (int index = 0; index < fan->patch_count; index++) {
            walk.patch = &fan->patches[index];
            walk.share = shade_of(walk.normal, walk.patch->falloff[0][0]);
            walk.shade = on_boundary ? walk.share : 0;
            if (walk.share > 0) {
                walks[count++] = walk;
            }
        }
    }
    return count;
}

uint32_t skink_shade_scale(const ray_walk *walks, int count) {
    uint32_t total = 0;
    for (int i = 0; i < count; i++) {
        total += (uint32_t)walks[i].share;
    }
    return total > 0 ? ((UINT8_MAX << 16) + total / 2) / total : 0;
}
