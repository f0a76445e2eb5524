#include "mesh/lod/occluder.h"

#include "light/levels.h"

#include <string.h>

enum {
    FIRST_CORNER = -2,
    SQUARE_CORNERS = 4,
    MOST_LIFTS = 4,
};

// Of the row of cells whose centres are at `y` and `z` in a block.
static uint64_t solid_cells(const chain_level *level, int y, int z, int size) {
    unsigned row = level->parts[PART_GROUND]->rows[z][y] | level->parts[PART_STRUCTURE]->rows[z][y];
    uint64_t cells = 0;
    for (int i = 0; row && i * size < SIDE; i++) {
        cells |= (uint64_t)(row >> (i * size + size / 2) & 1) << i;
    }
    return cells;
}

static uint64_t solid_row(const occluder *grid, int y, int z) {
    const surroundings *around = grid->around;
    int size = around->cell_size;
    uint64_t cells = 0;
    for (int x = -around->margin; x < around->side + around->margin; x++) {
        int inside[AXIS_COUNT];
        const int node[] = {x * SIDE, y * size + size / 2 + grid->lift, z * size + size / 2};
        const chain_level *level = block_of(around, node, inside)->level;
        uint64_t found = level ? solid_cells(level, inside[AXIS_Y], inside[AXIS_Z], size) : 0;
        int first = x * SIDE / size + MARGIN_CELLS;
        cells |= first < 0 ? found >> -first : found << first;
    }
    return cells;
}

static void load(occluder *grid) {
    for (int z = 0; z < GRID_CELLS; z++) {
        for (int y = 0; y < GRID_CELLS; y++) {
            grid->solid[z][y] = solid_row(grid, y - MARGIN_CELLS, z - MARGIN_CELLS);
        }
    }
    memset(grid->corners, 0, sizeof grid->corners);
    skink_occupancy occupancy = {.bits = &grid->solid[0][0],
                                 .size = {GRID_CELLS, GRID_CELLS, GRID_CELLS},
                                 .origin = {-MARGIN_CELLS, -MARGIN_CELLS, -MARGIN_CELLS}};
    skink_tracer_load(grid->tracer, &occupancy, SKINK_SAMPLER_RADIUS, NULL); // cannot fail
    grid->focus[AXIS_X] = INT32_MIN;
}

static bool is_solid(const occluder *grid, const int cell[AXIS_COUNT]) {
    uint64_t row = grid->solid[cell[AXIS_Z] + MARGIN_CELLS][cell[AXIS_Y] + MARGIN_CELLS];
    return row >> (cell[AXIS_X] + MARGIN_CELLS) & 1;
}

static void focus_on(occluder *grid, const int cell[AXIS_COUNT]) {
    int32_t first[AXIS_COUNT];
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        first[axis] = MARGIN_CELLS + (cell[axis] < SKINK_FOCUS_SIDE ? 0 : SKINK_FOCUS_SIDE);
    }
    if (memcmp(first, grid->focus, sizeof first) != 0) {
        memcpy(grid->focus, first, sizeof first);
        skink_tracer_focus(grid->tracer, first);
    }
}

// One of the four places of a square in the plane across `axis`.
static void square_place(const int low[AXIS_COUNT], int axis, int index, int step,
                         int place[AXIS_COUNT]) {
    memcpy(place, low, AXIS_COUNT * sizeof *place);
    place[(axis + 1) % AXIS_COUNT] += index % 2 * step;
    place[(axis + 2) % AXIS_COUNT] += index / 2 * step;
}

// At the lowest corner of `cell` on the side that it turns to the face.
static uint8_t trace_corner(occluder *grid, const int cell[AXIS_COUNT], skink_face face) {
    int axis = axis_of(face);
    uint32_t solids = 0;
    for (int i = 0; i < SQUARE_CORNERS; i++) {
        int touching[AXIS_COUNT];
        square_place(cell, axis, i, -1, touching);
        solids += is_solid(grid, touching);
    }
    double point[] = {cell[AXIS_X] - 0.5, cell[AXIS_Y] - 0.5, cell[AXIS_Z] - 0.5};
    point[axis] += sign_of(face) < 0;
    float normal[AXIS_COUNT] = {0};
    normal[axis] = (float)sign_of(face);
    uint32_t traced = skink_tracer_at(grid->tracer, point, normal);
    return (uint8_t)((traced * corner_term(solids) + UINT8_MAX / 2) / UINT8_MAX);
}

static unsigned openness_of(occluder *grid, const patch *piece) {
    skink_face face = piece->face;
    int front[AXIS_COUNT];
    front_of(piece, front);
    front[AXIS_Y] -= grid->lift;
    int size = grid->around->cell_size;
    int cell[AXIS_COUNT];
    int behind[AXIS_COUNT];
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        cell[axis] = (front[axis] + size) / size - 1;
        behind[axis] = (front[axis] - (axis == axis_of(face)) * sign_of(face) + size) / size - 1;
    }
    // A face may lie inside a cell that counts as solid. It then belongs to that cell's surface.
    if (is_solid(grid, cell)) {
        cell[AXIS_Y] += face == SKINK_FACE_BOTTOM ? -1 : 1;
    }
    focus_on(grid, behind);
    unsigned sum = 0;
    for (int i = 0; i < SQUARE_CORNERS; i++) {
        int at[AXIS_COUNT];
        square_place(cell, axis_of(face), i, 1, at);
        uint8_t *corner = &grid->corners[face][at[AXIS_Z] - FIRST_CORNER][at[AXIS_Y] - FIRST_CORNER]
                                        [at[AXIS_X] - FIRST_CORNER];
        *corner = *corner ? *corner : trace_corner(grid, at, face);
        sum += *corner;
    }
    return sum;
}

// On one grid, a step of one node that crosses the cells' centres would shade like a cliff, and any
// other not at all. The mean over grids at several heights follows the step's real height.
void skink_occlude_patches(occluder *grid, const surroundings *around, patch_list *patches) {
    int size = around->cell_size;
    int lifts = size < MOST_LIFTS ? size : MOST_LIFTS;
    grid->around = around;
    for (int i = 0; patches->count > 0 && i < lifts; i++) {
        grid->lift = (2 * i + 1) * size / (2 * lifts) - size / 2;
        load(grid);
        for (patch *piece = patches->items; piece < patches->items + patches->count; piece++) {
            piece->openness += (uint16_t)openness_of(grid, piece);
        }
    }
    unsigned traces = (unsigned)lifts * SQUARE_CORNERS;
    for (size_t i = 0; i < patches->count; i++) {
        patch *piece = &patches->items[i];
        piece->look.light[SKINK_LIGHT_OCCLUSION] =
            quantised((piece->openness + traces / 2) / traces);
    }
}
