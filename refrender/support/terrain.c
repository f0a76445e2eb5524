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
    SHORE_HEIGHT = 1,
    LEAF_LIGHT = SKINK_SUN_LEVEL - 1,
    KEPT_COLUMNS = 1024, // blocks come by z, y and x, so these serve a map that many blocks wide
};

struct terrain_column {
    bool is_known;
    int32_t x, z;                // of its lowest node
    int32_t heights[SIDE][SIDE]; // of the ground, by z and then x
    int32_t lowest, highest;
    grid_point trees[SIDE / TREE_PLOT * SIDE / TREE_PLOT]; // the ground under each trunk
    size_t tree_count;
};

typedef struct growth {
    const terrain *land;
    const uint16_t *contents;
    const terrain_column *column;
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

// Along x, on one line of the noise's lattice.
static double noise_on_line(uint32_t seed, int32_t x, int32_t line, double period) {
    double left = floor(x / period);
    return eased(scramble(seed, (int32_t)left, line), scramble(seed, (int32_t)left + 1, line),
                 x / period - left);
}

// Adds `weight` times a noise that is from 0 to 1, and smooth over `period` nodes.
static void add_noise(uint32_t seed, const terrain_column *column, double period, double weight,
                      double sums[SIDE][SIDE]) {
    double lines[2][SIDE];
    double near = 0;
    for (int32_t z = 0; z < SIDE; z++) {
        double depth = (column->z + z) / period;
        if (z == 0 || floor(depth) != near) {
            near = floor(depth);
            for (int32_t x = 0; x < SIDE; x++) {
                lines[0][x] = noise_on_line(seed, column->x + x, (int32_t)near, period);
                lines[1][x] = noise_on_line(seed, column->x + x, (int32_t)near + 1, period);
            }
        }
        for (int32_t x = 0; x < SIDE; x++) {
            sums[z][x] += weight * (eased(lines[0][x], lines[1][x], depth - near) / UINT32_MAX);
        }
    }
}

static void find_heights(const terrain *land, terrain_column *column) {
    double sums[SIDE][SIDE] = {0};
    double weight = 0.5;
    double period = land->breadth > 0 ? land->breadth : BREADTH_PER_RELIEF * land->relief;
    for (uint32_t octave = 0; period >= FINEST_HILL_NODES; octave++) {
        add_noise(land->seed + octave, column, period, weight, sums);
        weight /= 2;
        period /= 2;
    }
    for (int32_t z = 0; z < SIDE; z++) {
        for (int32_t x = 0; x < SIDE; x++) {
            int32_t height = (int32_t)floor(land->relief * (3 * sums[z][x] - 1) / 2);
            column->heights[z][x] = height;
            column->lowest = MIN(column->lowest, height);
            column->highest = MAX(column->highest, height);
        }
    }
}

static void find_trees(const terrain *land, terrain_column *column) {
    const uint32_t room = TREE_PLOT - 2 * CROWN_RADIUS;
    double woods[SIDE][SIDE] = {0};
    add_noise(~land->seed, column, WOOD_NODES, 1, woods);
    for (int32_t plot_z = 0; plot_z < SIDE; plot_z += TREE_PLOT) {
        for (int32_t plot_x = 0; plot_x < SIDE; plot_x += TREE_PLOT) {
            uint32_t chance = scramble(~land->seed, column->x + plot_x, column->z + plot_z);
            int32_t x = plot_x + CROWN_RADIUS + (int32_t)(chance % room);
            int32_t z = plot_z + CROWN_RADIUS + (int32_t)(chance / TREE_PLOT % room);
            if (column->heights[z][x] > SHORE_HEIGHT && woods[z][x] >= WOODED_ABOVE) {
                column->trees[column->tree_count++] =
                    (grid_point){column->x + x, column->heights[z][x], column->z + z};
            }
        }
    }
}

terrain_column *make_terrain_columns(void) {
    return allocate(KEPT_COLUMNS, sizeof(terrain_column));
}

static const terrain_column *column_at(const terrain *land, terrain_column *columns,
                                       grid_point corner) {
    terrain_column *column = &columns[(uint32_t)corner.x / SIDE % KEPT_COLUMNS];
    if (!column->is_known || column->x != corner.x || column->z != corner.z) {
        *column =
            (terrain_column){true, corner.x, corner.z, .lowest = INT32_MAX, .highest = INT32_MIN};
        find_heights(land, column);
        find_trees(land, column);
    }
    return column;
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

// In words, which the compiler can choose between without a branch.
static void grow_layer(const growth *job, int32_t y) {
    const uint16_t *contents = job->contents;
    const uint32_t rock = word_of_voxel((skink_voxel){contents[TERRAIN_ROCK]});
    const uint32_t top = word_of_voxel((skink_voxel){contents[top_part(job->land, y)]});
    const uint32_t open =
        y <= 0 && job->land->nodes[TERRAIN_WATER]
            ? word_of_voxel((skink_voxel){contents[TERRAIN_WATER], (uint8_t)MAX(LEAF_LIGHT + y, 0)})
            : word_of_voxel((skink_voxel){contents[TERRAIN_AIR], SKINK_SUN_LEVEL});
    const grid_box nodes = job->nodes;
    const int32_t first = nodes.min.x - job->column->x;
    skink_voxel *voxels = &job->voxels[voxel_index((grid_point){nodes.min.x, y, nodes.min.z})];
    for (int32_t z = nodes.min.z; z <= nodes.max.z; z++) {
        const int32_t *tops = job->column->heights[z - job->column->z];
        uint32_t row[SIDE];
        for (int32_t x = 0; x < SIDE; x++) {
            row[x] = y < tops[x] ? rock : y == tops[x] ? top : open;
        }
        memcpy(voxels + (size_t)(z - nodes.min.z) * SIDE * SIDE, row + first,
               (size_t)(nodes.max.x - nodes.min.x + 1) * sizeof *row);
    }
}

static void grow_tree(const growth *job, grid_point foot) {
    grid_point heart = {foot.x, foot.y + TRUNK_NODES, foot.z};
    grid_box crown = box_grown((grid_box){heart, heart}, CROWN_RADIUS);
    crown.min.y++;
    crown.max.y--;
    fill(job, crown, TERRAIN_LEAVES, LEAF_LIGHT);
    grid_point upper = {foot.x, heart.y + 1, foot.z};
    fill(job, box_grown((grid_box){upper, upper}, 1), TERRAIN_LEAVES, LEAF_LIGHT);
    fill(job, (grid_box){{foot.x, foot.y + 1, foot.z}, heart}, TERRAIN_TRUNK, 0);
}

void grow_terrain(const terrain *land, const uint16_t contents[TERRAIN_PARTS],
                  terrain_column *columns, grid_point block,
                  skink_voxel voxels[SKINK_BLOCK_VOXELS]) {
    grid_box whole = nodes_of_block(block);
    growth job = {land, contents, NULL, box_overlap(whole, land->box), voxels};
    uint64_t inside = box_volume(job.nodes);
    job.column = inside > 0 ? column_at(land, columns, whole.min) : NULL;
    if (inside == SKINK_BLOCK_VOXELS && whole.max.y < job.column->lowest) {
        fill_voxels(voxels, SKINK_BLOCK_VOXELS, (skink_voxel){contents[TERRAIN_ROCK]});
        return;
    }
    fill_voxels(voxels, SKINK_BLOCK_VOXELS, (skink_voxel){contents[TERRAIN_AIR], SKINK_SUN_LEVEL});
    if (inside == 0) {
        return;
    }
    for (int32_t y = job.nodes.min.y; y <= MIN(job.nodes.max.y, MAX(job.column->highest, 0)); y++) {
        grow_layer(&job, y);
    }
    for (size_t i = 0; i < job.column->tree_count; i++) {
        grow_tree(&job, job.column->trees[i]);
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
