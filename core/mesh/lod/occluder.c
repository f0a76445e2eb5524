#include "mesh/lod/occluder.h"

#include "base/bits.h"
#include "light/levels.h"

#include <string.h>

enum {
    FIRST_CORNER = -2,
    SQUARE_CORNERS = 4,
    MOST_LIFTS = 4,
};

// Of the row of cells whose centres are at `y` and `z` in a block.
static uint64_t solid_cells(const chain_level *level, int y, int z, int size, int count) {
    unsigned row = level->parts[PART_GROUND]->rows[z][y] | level->parts[PART_STRUCTURE]->rows[z][y];
    if (size == 1 || row == 0 || row == (1U << SIDE) - 1) {
        return row & ((1U << count) - 1);
    }
    uint64_t cells = 0;
    for (int i = 0; i < count; i++) {
        cells |= (uint64_t)(row >> (i * size + size / 2) & 1) << i;
    }
    return cells;
}

// The lift leaves each cell's centre inside the cell, and so in the same block.
static void load_block(occluder *grid, const chain_level *level, const int block[AXIS_COUNT],
                       int count) {
    int size = grid->around->cell_size;
    int first = block[AXIS_X] * count + MARGIN_CELLS;
    for (int z = 0; z < count; z++) {
        for (int y = 0; y < count; y++) {
            unsigned grid_y = (unsigned)(block[AXIS_Y] * count + y + MARGIN_CELLS);
            unsigned grid_z = (unsigned)(block[AXIS_Z] * count + z + MARGIN_CELLS);
            if (grid_y < GRID_CELLS && grid_z < GRID_CELLS) {
                uint64_t found = solid_cells(level, y * size + size / 2 + grid->lift,
                                             z * size + size / 2, size, count);
                grid->solid[grid_z][grid_y] |= first < 0 ? found >> -first : found << first;
            }
        }
    }
}

static bool has_solids(const chain_level *level) {
    const node_set *none = skink_no_nodes();
    return level && (level->parts[PART_GROUND] != none || level->parts[PART_STRUCTURE] != none);
}

static void load(occluder *grid) {
    const surroundings *around = grid->around;
    int count = SIDE / around->cell_size;
    memset(grid->solid, 0, sizeof grid->solid);
    FOR_EACH_PLACE (block, -around->margin, around->side + around->margin) {
        const chain_level *level = block_at(around, block)->level;
        if (has_solids(level)) {
            load_block(grid, level, block, count);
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
    return openness_at(skink_tracer_at(grid->tracer, point, normal), corner_term(solids));
}

static unsigned openness_of(occluder *grid, const patch *piece) {
    skink_face face = piece->face;
    int front[AXIS_COUNT];
    front_of(piece, front);
    front[AXIS_Y] -= grid->lift;
    int size = grid->around->cell_size;
    int shift = lowest_bit((uint32_t)size);
    int cell[AXIS_COUNT];
    int behind[AXIS_COUNT];
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        int from_margin = front[axis] + MARGIN_CELLS * size;
        int outwards = axis == axis_of(face) ? sign_of(face) : 0;
        cell[axis] = (from_margin >> shift) - MARGIN_CELLS;
        behind[axis] = ((from_margin - outwards) >> shift) - MARGIN_CELLS;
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
