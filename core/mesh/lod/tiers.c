#include "mesh/lod/tiers.h"

#include <math.h>

#define LEAST_REACH_NODES 32.0
#define NEAR_NODE_PIXELS 5.0 // a node leaves the near mesh when it is this small on the screen
#define FINE_NODE_PIXELS 1.5 // and a cell doubles when it is this small
#define RETURN_SHARE 0.85

enum {
    DEFAULT_LOD_DISTANCE = 20
};

static uint32_t at_most_coarsest(uint32_t tier) {
    return tier < SKINK_COARSEST_TIER ? tier : SKINK_COARSEST_TIER;
}

double skink_lod_tier_start(const skink_lod_view *view, uint32_t tier) {
    double cap =
        (double)SKINK_BLOCK_SIDE * (view->lod_distance ? view->lod_distance : DEFAULT_LOD_DISTANCE);
    double near = fmin(cap, fmax(LEAST_REACH_NODES, view->focal_pixels / NEAR_NODE_PIXELS));
    double fine =
        fmax(near, fmin(2 * cap, fmax(LEAST_REACH_NODES, view->focal_pixels / FINE_NODE_PIXELS)));
    if (tier <= 1) {
        return tier == SKINK_NEAR_TIER ? 0 : near;
    }
    return tier <= SKINK_COARSEST_TIER ? fine * (1 << (tier - 2)) : INFINITY;
}

double skink_squared_distance(const double eye[3], const skink_lod_region *region) {
    double side = SKINK_BLOCK_SIDE << region->tier;
    double squares = 0;
    for (int axis = 0; axis < 3; axis++) {
        double low = region->position[axis] * side - 0.5;
        double gap = fmax(0, fmax(low - eye[axis], eye[axis] - low - side));
        squares += gap * gap;
    }
    return squares;
}

uint32_t skink_lod_tier(const skink_lod_view *view, const int32_t block[3], uint32_t previous) {
    double distance = sqrt(
        skink_squared_distance(view->eye, &(skink_lod_region){{block[0], block[1], block[2]}}));
    uint32_t tier = SKINK_COARSEST_TIER;
    while (tier > SKINK_NEAR_TIER &&
           distance <= skink_lod_tier_start(view, tier) * (tier <= previous ? RETURN_SHARE : 1)) {
        tier--;
    }
    return tier;
}

static skink_lod_region region_at(const int32_t block[3], int offset, uint32_t tier) {
    skink_lod_region region = {.tier = tier};
    for (int axis = 0; axis < 3; axis++) {
        region.position[axis] = (int32_t)floor(((double)block[axis] + offset) / (1 << tier));
    }
    return region;
}

skink_lod_region skink_lod_region_of(const int32_t block[3], uint32_t tier) {
    return region_at(block, 0, at_most_coarsest(tier));
}

void skink_lod_regions_around(const int32_t block[3], uint32_t tier, skink_lod_region *lowest,
                              skink_lod_region *highest) {
    tier = at_most_coarsest(tier);
    int margin = tier == SKINK_NEAR_TIER ? 1 : margin_blocks(tier);
    *lowest = region_at(block, -margin, tier);
    *highest = region_at(block, margin, tier);
}
