#include "support/terrain.h"

#include <skink/light.h>

#define WIDEST_HILL_PER_RELIEF 3.0
#define FINEST_HILL_NODES 8.0
#define WOOD_NODES 48.0
#define WOODED_ABOVE 0.5 // of the noise

enum {
    TREE_PLOT = 8, // each has at most one tree, which stays inside it
    CROWN_RADIUS = 2,
    TRUNK_NODES = 5,
    TREE_NODES = TRUNK_NODES + CROWN_RADIUS,
    SHORE_HEIGHT = 1,
    LEAF_LIGHT = SKINK_SUN_LEVEL - 1,
};

typedef struct growth {
    const terrain *land;
    const uint16_t *contents;
    grid_box nodes; // of the block, inside the terrain's box
    skink_voxel *voxels;
} growth;

static uint32_t scramble(uint32_t seed, int32_t x, int32_t z) {
    uint32_t bits = seed * 0x9E3779B1U ^ (uint32_t)x * 0x85EBCA77U ^ (uint32_t)z * 0xC2B2AE3DU;
    bits = (bits ^ bits >> 16) * 0x7FEB352DU;
    bits = (bits ^ bits >> 15) * 0x846CA68BU;
    return bits ^ bits >> 16;
}

static double eased(double from, double to, double share) {
    return from + (to - from) * share * share * (3 - 2 * share);
}

// From 0 to 1, and smooth over `period` nodes.
static double noise(uint32_t seed, int32_t x, int32_t z, double period) {
    double left = floor(x / period);
    double near = floor(z / period);
    double rows[2];
    for (int32_t i = 0; i < 2; i++) {
        rows[i] = eased(scramble(seed, (int32_t)left, (int32_t)near + i),
                        scramble(seed, (int32_t)left + 1, (int32_t)near + i), x / period - left);
    }
    return eased(rows[0], rows[1], z / period - near) / UINT32_MAX;
}

static int32_t ground_height(const terrain *land, int32_t x, int32_t z) {
    double sum = 0;
    double weight = 0.5;
    double period = WIDEST_HILL_PER_RELIEF * land->relief;
    for (uint32_t octave = 0; period >= FINEST_HILL_NODES; octave++) {
        sum += weight * noise(land->seed + octave, x, z, period);
        weight /= 2;
        period /= 2;
    }
    return (int32_t)floor(land->relief * (3 * sum - 1) / 2);
}

static void fill(const growth *job, grid_box box, terrain_part part, uint8_t light) {
    grid_box inside = box_overlap(box, job->nodes);
    if (job->land->nodes[part]) {
        FOR_EACH_POINT (node, inside) {
            job->voxels[voxel_index(node)] = (skink_voxel){job->contents[part], light};
        }
    }
}

static void grow_column(const growth *job, int32_t x, int32_t z) {
    int32_t top = ground_height(job->land, x, z);
    fill(job, (grid_box){{x, GRID_MIN_NODE, z}, {x, top, z}}, TERRAIN_ROCK, 0);
    fill(job, (grid_box){{x, top, z}, {x, top, z}}, TERRAIN_TURF, 0);
    if (top <= SHORE_HEIGHT) {
        fill(job, (grid_box){{x, top, z}, {x, top, z}}, TERRAIN_SHORE, 0);
    }
    for (int32_t y = top + 1; y <= 0; y++) {
        fill(job, (grid_box){{x, y, z}, {x, y, z}}, TERRAIN_WATER,
             (uint8_t)(LEAF_LIGHT + y > 0 ? LEAF_LIGHT + y : 0));
    }
}

static void grow_tree(const growth *job, int32_t plot_x, int32_t plot_z) {
    const terrain *land = job->land;
    uint32_t chance = scramble(~land->seed, plot_x, plot_z);
    int32_t x = plot_x + CROWN_RADIUS + (int32_t)(chance % (TREE_PLOT - 2 * CROWN_RADIUS));
    int32_t z =
        plot_z + CROWN_RADIUS + (int32_t)(chance / TREE_PLOT % (TREE_PLOT - 2 * CROWN_RADIUS));
    int32_t foot = ground_height(land, x, z);
    if (foot <= SHORE_HEIGHT || noise(~land->seed, x, z, WOOD_NODES) < WOODED_ABOVE) {
        return;
    }
    grid_point heart = {x, foot + TRUNK_NODES, z};
    grid_box crown = box_grown((grid_box){heart, heart}, CROWN_RADIUS);
    crown.min.y++;
    crown.max.y--;
    fill(job, crown, TERRAIN_LEAVES, LEAF_LIGHT);
    grid_point upper = {x, heart.y + 1, z};
    fill(job, box_grown((grid_box){upper, upper}, 1), TERRAIN_LEAVES, LEAF_LIGHT);
    fill(job, (grid_box){{x, foot + 1, z}, heart}, TERRAIN_TRUNK, 0);
}

void grow_terrain(const terrain *land, const uint16_t contents[TERRAIN_PARTS], grid_point block,
                  skink_voxel voxels[SKINK_BLOCK_VOXELS]) {
    for (size_t i = 0; i < SKINK_BLOCK_VOXELS; i++) {
        voxels[i] = (skink_voxel){contents[TERRAIN_AIR], SKINK_SUN_LEVEL};
    }
    grid_box whole = nodes_of_block(block);
    growth job = {land, contents, box_overlap(whole, land->box), voxels};
    if (box_volume(job.nodes) == 0 || whole.min.y > land->relief + TREE_NODES) {
        return;
    }
    for (int32_t z = job.nodes.min.z; z <= job.nodes.max.z; z++) {
        for (int32_t x = job.nodes.min.x; x <= job.nodes.max.x; x++) {
            grow_column(&job, x, z);
        }
    }
    for (int32_t z = whole.min.z; z < whole.max.z; z += TREE_PLOT) {
        for (int32_t x = whole.min.x; x < whole.max.x; x += TREE_PLOT) {
            grow_tree(&job, x, z);
        }
    }
}
