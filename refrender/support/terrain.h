// Generated land: hills and mountains from noise, with lakes, beaches and woods. It is the same on
// every machine, and any block can be made without the others.
#ifndef SUPPORT_TERRAIN_H
#define SUPPORT_TERRAIN_H

#include "support/grid.h"

typedef enum terrain_part {
    TERRAIN_AIR,
    TERRAIN_ROCK,
    TERRAIN_TURF,
    TERRAIN_SHORE,
    TERRAIN_WATER, // up to y = 0
    TERRAIN_TRUNK,
    TERRAIN_LEAVES,
    TERRAIN_PARTS
} terrain_part;

typedef struct terrain {
    grid_box box; // there is only air outside it
    uint32_t seed;
    double relief; // nodes: no ground is higher, or lower than half of it below 0
    const char *nodes[TERRAIN_PARTS]; // NULL leaves out a part other than the rock
    double breadth;                   // nodes, of the widest hills; 0 is three times the relief
} terrain;

// What the blocks above one another share, for the columns of one terrain that were grown last.
// Release them with free().
typedef struct terrain_column terrain_column;
terrain_column *make_terrain_columns(void);

// `contents` has one for each part. The light is that of open sky, less some for water and leaves.
void grow_terrain(const terrain *land, const uint16_t contents[TERRAIN_PARTS],
                  terrain_column *columns, grid_point block,
                  skink_voxel voxels[SKINK_BLOCK_VOXELS]);

// Either may be NULL.
bool terrains_agree(const terrain *a, const terrain *b);

#endif
