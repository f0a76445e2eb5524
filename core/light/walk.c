#include "light/walk.h"

enum {
    OCTANTS = 8
};

static const uint8_t axis_orders[FAN_SYMMETRIES / OCTANTS][3] = {
    {0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0},
};

// The walk of each patch under one symmetry, less what depends on the patch.
static ray_walk orient(trace_shape shape, int symmetry) {
    ray_walk walk = {.axes = axis_orders[symmetry / OCTANTS], .radius = shape.radius};
    for (int rank = 0; rank < 3; rank++) {
        int axis = walk.axes[rank];
        int start = shape.start[axis];
        bool backwards = symmetry >> rank & 1;
        walk.signs[rank] = backwards ? -1 : 1;
        walk.normal[rank] = walk.signs[rank] * shape.normal[axis];
        walk.planes[rank] = backwards && start > 0 ? start : CELL_UNITS - start;
        walk.cell[axis] = backwards && start == 0 ? -1 : 0;
    }
    return walk;
}

int skink_walks_begin(const ray_fan *fan, trace_shape shape, ray_walk walks[FAN_MAX_RAYS]) {
    bool on_boundary = shape.start[0] == 0 || shape.start[1] == 0 || shape.start[2] == 0;
    uint32_t falloff_scale = (FAN_FALLOFF_STEPS << 16) / shape.radius;
    int count = 0;
    for (int symmetry = 0; symmetry < FAN_SYMMETRIES; symmetry++) {
        ray_walk walk = orient(shape, symmetry);
        walk.falloff_scale = falloff_scale;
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

int32_t skink_walks_reach(const ray_fan *fan, int32_t radius) {
    return radius * fan->patches[0].direction[0] / (FAN_UNIT * CELL_UNITS) + 1;
}
