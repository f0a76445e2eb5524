#include "support/terrain.h"

#include <skink/light.h>
#include <string.h>
#include <sys/param.h>

#define BREADTH_PER_RELIEF 3.0
#define FINEST_HILL_NODES 8.0
#define WOOD_NODES 48.0
#define WOODED_ABOVE 0.5 // of the noise

enum {
    SIDE = SKINK_BLOCK_SIDE,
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
    grid_point corner; // the block's lowest
    grid_box nodes;    // of the block, inside the terrain's box
    skink_voxel *voxels;
    int32_t heights[SIDE][SIDE]; // of the ground, by z and then x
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

// Along x, on one line of the noise's lattice.
static double noise_on_line(uint32_t seed, int32_t x, int32_t line, double period) {
    double left = floor(x / period);
    return eased(scramble(seed, (int32_t)left, line), scramble(seed, (int32_t)left + 1, line),
                 x / period - left);
}

// Adds `weight` times a noise that is from 0 to 1, and smooth over `period` nodes.
static void add_noise(uint32_t seed, grid_point corner, double period, double weight,
                      double sums[SIDE][SIDE]) {
    double lines[2][SIDE];
    double near = 0;
    for (int32_t z = 0; z < SIDE; z++) {
        double depth = (corner.z + z) / period;
        if (z == 0 || floor(depth) != near) {
            near = floor(depth);
            for (int32_t x = 0; x < SIDE; x++) {
                lines[0][x] = noise_on_line(seed, corner.x + x, (int32_t)near, period);
                lines[1][x] = noise_on_line(seed, corner.x + x, (int32_t)near + 1, period);
            }
        }
        for (int32_t x = 0; x < SIDE; x++) {
            sums[z][x] += weight * (eased(lines[0][x], lines[1][x], depth - near) / UINT32_MAX);
        }
    }
}

static void find_heights(growth *job) {
    const terrain *land = job->land;
    double sums[SIDE][SIDE] = {0};
    double weight = 0.5;
    double period = land->breadth > 0 ? land->breadth : BREADTH_PER_RELIEF * land->relief;
    for (uint32_t octave = 0; period >= FINEST_HILL_NODES; octave++) {
        add_noise(land->seed + octave, job->corner, period, weight, sums);
        weight /= 2;
        period /= 2;
    }
    for (int32_t z = 0; z < SIDE; z++) {
        for (int32_t x = 0; x < SIDE; x++) {
            job->heights[z][x] = (int32_t)floor(land->relief * (3 * sums[z][x] - 1) / 2);
        }
    }
}

static int32_t ground_height(const growth *job, int32_t x, int32_t z) {
    return job->heights[z - job->corner.z][x - job->corner.x];
}

static void fill(const growth *job, grid_box box, terrain_part part, uint8_t light) {
    grid_box inside = box_overlap(box, job->nodes);
    if (job->land->nodes[part]) {
        FOR_EACH_POINT (node, inside) {
            job->voxels[voxel_index(node)] = (skink_voxel){job->contents[part], light};
        }
    }
}

static terrain_part top_part(const terrain *land, int32_t top) {
    if (top <= SHORE_HEIGHT && land->nodes[TERRAIN_SHORE]) {
        return TERRAIN_SHORE;
    }
    return land->nodes[TERRAIN_TURF] ? TERRAIN_TURF : TERRAIN_ROCK;
}

static void grow_row(const growth *job, int32_t y, int32_t z) {
    grid_box row = {{job->nodes.min.x, y, z}, {job->nodes.max.x, y, z}};
    const int32_t *tops = &job->heights[z - job->corner.z][row.min.x - job->corner.x];
    skink_voxel *voxels = &job->voxels[voxel_index(row.min)];
    skink_voxel open = voxels[0];
    if (y <= 0 && job->land->nodes[TERRAIN_WATER]) {
        open = (skink_voxel){job->contents[TERRAIN_WATER], (uint8_t)MAX(LEAF_LIGHT + y, 0)};
    }
    const skink_voxel rock = {job->contents[TERRAIN_ROCK]};
    const skink_voxel top = {job->contents[top_part(job->land, y)]};
    for (int32_t i = 0; i <= row.max.x - row.min.x; i++) {
        voxels[i] = y < tops[i] ? rock : y == tops[i] ? top : open;
    }
}

static int32_t highest_ground(const growth *job) {
    int32_t highest = GRID_MIN_NODE;
    for (int32_t z = 0; z < SIDE; z++) {
        for (int32_t x = 0; x < SIDE; x++) {
            highest = MAX(highest, job->heights[z][x]);
        }
    }
    return highest;
}

static void grow_tree(const growth *job, double woods[SIDE][SIDE], int32_t plot_x, int32_t plot_z) {
    const terrain *land = job->land;
    uint32_t chance = scramble(~land->seed, plot_x, plot_z);
    int32_t x = plot_x + CROWN_RADIUS + (int32_t)(chance % (TREE_PLOT - 2 * CROWN_RADIUS));
    int32_t z =
        plot_z + CROWN_RADIUS + (int32_t)(chance / TREE_PLOT % (TREE_PLOT - 2 * CROWN_RADIUS));
    int32_t foot = ground_height(job, x, z);
    if (foot <= SHORE_HEIGHT || woods[z - job->corner.z][x - job->corner.x] < WOODED_ABOVE) {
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
    voxels[0] = (skink_voxel){contents[TERRAIN_AIR], SKINK_SUN_LEVEL};
    for (size_t done = 1; done < SKINK_BLOCK_VOXELS; done *= 2) {
        memcpy(&voxels[done], voxels, done * sizeof *voxels);
    }
    grid_box whole = nodes_of_block(block);
    growth job = {land, contents, whole.min, box_overlap(whole, land->box), voxels};
    if (box_volume(job.nodes) == 0 || whole.min.y > land->relief + TREE_NODES) {
        return;
    }
    find_heights(&job);
    if (whole.min.y > MAX(highest_ground(&job) + TREE_NODES, 0)) {
        return;
    }
    for (int32_t z = job.nodes.min.z; z <= job.nodes.max.z; z++) {
        for (int32_t y = job.nodes.min.y; y <= job.nodes.max.y; y++) {
            grow_row(&job, y, z);
        }
    }
    double woods[SIDE][SIDE] = {0};
    add_noise(~land->seed, job.corner, WOOD_NODES, 1, woods);
    for (int32_t z = whole.min.z; z < whole.max.z; z += TREE_PLOT) {
        for (int32_t x = whole.min.x; x < whole.max.x; x += TREE_PLOT) {
            grow_tree(&job, woods, x, z);
        }
    }
}

bool terrains_agree(const terrain *a, const terrain *b) {
    if (!a || !b) {
        return a == b;
    }
    bool same = memcmp(&a->box, &b->box, sizeof a->box) == 0 && a->seed == b->seed &&
                a->relief == b->relief && a->breadth == b->breadth;
    for (int part = 0; same && part < TERRAIN_PARTS; part++) {
        same = a->nodes[part] && b->nodes[part] ? strcmp(a->nodes[part], b->nodes[part]) == 0
                                                : a->nodes[part] == b->nodes[part];
    }
    return same;
}
