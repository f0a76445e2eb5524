#include "scene/smooth_light.h"

#include <skink/light.h>
#include <sys/param.h>

enum {
    NIGHT_BANK_SHIFT = 4,
    FREE_OCCLUDERS = 4, // of the eight round a corner: a flat floor has these
    FAR_CORNER = NODE_CORNERS - 1,
    ALONG_Y = 2, // the bit of a corner's number
};

// 0.75, 0.5 and 0.25, under an ambient_occlusion_gamma of 1.8.
static const double occluded_shares[] = {0.85229, 0.68040, 0.46294};

// The eight nodes round a corner, as far as they have been counted.
typedef struct corner_tally {
    const smooth_lighter *lighter;
    grid_point node;
    grid_point towards;
    unsigned day, night, lit_count, brightest_source;
    int occluders;
    bool has_sun;
} corner_tally;

static const skink_voxel *voxel_near(const skink_neighbourhood *around, grid_point at) {
    const unsigned side = SKINK_BLOCK_SIDE;
    unsigned x = (unsigned)at.x + side, y = (unsigned)at.y + side, z = (unsigned)at.z + side;
    const skink_voxel *voxels = around->blocks[x / side + 3 * (y / side + 3 * (z / side))];
    return voxels ? &voxels[x % side + side * (y % side + side * (z % side))] : NULL;
}

// `steps` has a bit for each axis along which the node lies beyond the corner. Says whether light
// passes it.
static bool count_node(corner_tally *tally, int steps, bool is_cut_off) {
    grid_point at = {tally->node.x + (steps & 1) * tally->towards.x,
                     tally->node.y + (steps >> 1 & 1) * tally->towards.y,
                     tally->node.z + (steps >> 2) * tally->towards.z};
    const skink_voxel *voxel = voxel_near(&tally->lighter->around, at);
    const node_dump *kinds = tally->lighter->kinds;
    if (is_cut_off || (voxel && voxel->content >= kinds->nodes.count)) {
        tally->occluders++;
        return false;
    }
    if (!voxel) {
        return true;
    }
    const skink_node *node = &kinds->nodes.items[voxel->content];
    bool passes = node->paramtype == SKINK_PARAM_LIGHT;
    tally->brightest_source = MAX(tally->brightest_source, node->light_source);
    if (passes && node->drawtype != SKINK_DRAW_NORMAL &&
        node->drawtype != SKINK_DRAW_PLANTLIKE_ROOTED) {
        unsigned day = MAX(voxel->param1 & SKINK_SUN_LEVEL, node->light_source);
        tally->has_sun |= day == SKINK_SUN_LEVEL;
        tally->day += skink_light_decode(day);
        tally->night +=
            skink_light_decode(MAX(voxel->param1 >> NIGHT_BANK_SHIFT, node->light_source));
        tally->lit_count++;
    } else {
        tally->occluders++;
    }
    return passes;
}

// A node counts only if light can reach it from the first, be it round the far corner.
static void count_corner(corner_tally *tally) {
    bool is_open[NODE_CORNERS] = {count_node(tally, 0, false)};
    bool is_cut_off[3];
    bool reaches_far_corner = false;
    for (int axis = 0; axis < 3; axis++) {
        is_open[1 << axis] = count_node(tally, 1 << axis, false);
    }
    for (int axis = 0; axis < 3; axis++) {
        is_cut_off[axis] = !is_open[1 << (axis + 1) % 3] && !is_open[1 << (axis + 2) % 3];
        reaches_far_corner |= count_node(tally, FAR_CORNER ^ 1 << axis, is_cut_off[axis]);
    }
    if (count_node(tally, FAR_CORNER, !reaches_far_corner)) {
        tally->occluders -= 3;
        for (int axis = 0; axis < 3; axis++) {
            count_node(tally, FAR_CORNER ^ 1 << axis, !is_cut_off[axis]);
        }
    }
}

static double occluded(const corner_tally *tally, unsigned mean) {
    unsigned source = skink_light_decode(tally->brightest_source);
    int more = MIN(tally->occluders - FREE_OCCLUDERS, (int)COUNT_OF(occluded_shares));
    return source >= mean ? source
           : more > 0     ? floor(mean * occluded_shares[more - 1] + 0.5)
                          : mean;
}

static light_banks light_at_corner(const smooth_lighter *lighter, grid_point node,
                                   grid_point towards) {
    corner_tally tally = {lighter, node, towards};
    count_corner(&tally);
    unsigned count = MAX(tally.lit_count, 1);
    return (light_banks){occluded(&tally, tally.has_sun ? UINT8_MAX : tally.day / count),
                         occluded(&tally, tally.night / count)};
}

static grid_point signs_of(vector v) {
    return (grid_point){v.x > 0 ? 1 : -1, v.y > 0 ? 1 : -1, v.z > 0 ? 1 : -1};
}

light_banks light_on_face(const smooth_lighter *lighter, grid_point node, vector normal,
                          vector corner) {
    return light_at_corner(lighter, nearest_node(plus((vector){node.x, node.y, node.z}, normal)),
                           signs_of(minus(corner, normal)));
}

static double share_towards(int is_high, double along) {
    double high = MIN(MAX(along + 0.5, -1), 2);
    return is_high ? high : 1 - high;
}

light_banks light_in_node(smooth_lighter *lighter, grid_point node, vector point, double upness) {
    bool is_framed = lighter->has_frame && compare_grid_points(&node, &lighter->framed) == 0;
    for (int i = 0; !is_framed && i < NODE_CORNERS; i++) {
        lighter->corners[i] =
            light_at_corner(lighter, node, signs_of((vector){i & 1, i & ALONG_Y, i >> 2}));
    }
    lighter->has_frame = true;
    lighter->framed = node;
    light_banks sum = {0};
    for (int i = 0; i < NODE_CORNERS; i++) {
        light_banks own = lighter->corners[i];
        double share = share_towards(i & 1, point.x) * share_towards(i & ALONG_Y, point.y) *
                       share_towards(i >> 2, point.z);
        bool is_by_sun = lighter->corners[i ^ ALONG_Y].day == UINT8_MAX;
        sum.day += share * (own.day + (is_by_sun ? upness * (UINT8_MAX - own.day) : 0));
        sum.night += share * own.night;
    }
    return sum;
}
