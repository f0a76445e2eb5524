// A cube of a scene's cells, laid out for tracing several whole rows at once. Its rows are read
// from the scene only when a trace can reach them.
#ifndef SKINK_LIGHT_WINDOW_H
#define SKINK_LIGHT_WINDOW_H

#include "skink/base.h"

enum {
    WINDOW_SIDE = 32,
    WINDOW_MARGIN = 8, // cells before the block or the focus, and the longest reach of a trace
    WINDOW_PLANE = WINDOW_SIDE * WINDOW_SIDE,
    // A tile is the rows that are traced together: this many along y, in each of its slices along
    // z.
    TILE_ROWS = 2,
    TILE_SLICES = 4,
};

// Coordinates are the scene's own.
typedef struct cell_source {
    void *scene;
    bool (*is_solid)(const void *scene, const int32_t cell[3]);
    // Writes 1 for each empty cell from `first` along x, and 0 for each solid one.
    void (*read_row)(void *scene, const int32_t first[3], uint8_t empty[WINDOW_SIDE]);
} cell_source;

typedef struct cell_window {
    // Bit `row * TILE_SLICES + slice` of a cell's byte is set if the cell that many rows and slices
    // on is empty. The lanes near a row's ends read into the rows beside it, and the last tiles
    // reach past the window; nothing uses their results.
    uint8_t padded_tiles[WINDOW_SIDE + WINDOW_SIDE * WINDOW_PLANE + WINDOW_SIDE];
    uint8_t empty[WINDOW_SIDE + TILE_SLICES][WINDOW_SIDE + TILE_ROWS][WINDOW_SIDE];
    int32_t origin[3];
    uint32_t is_read[WINDOW_SIDE];   // bit y of [z]
    uint32_t is_packed[WINDOW_SIDE]; // into its tile
    uint32_t is_ready[WINDOW_SIDE];  // as is every tile that a trace from there can reach
} cell_window;

// Empties the window, and sets it to begin WINDOW_MARGIN before `first_cell`.
void skink_window_move(cell_window *window, const int32_t first_cell[3]);

void skink_window_read_around(cell_window *window, const cell_source *source, int reach, int y,
                              int z);

// The tile that begins at a row at least `reach` from the window's sides, ready for traces.
static inline const uint8_t *window_tile(cell_window *window, const cell_source *source, int reach,
                                         int y, int z) {
    if (!(window->is_ready[z] >> y & 1)) {
        skink_window_read_around(window, source, reach, y, z);
    }
    return window->padded_tiles + WINDOW_SIDE + z * WINDOW_PLANE + y * WINDOW_SIDE;
}

#endif
