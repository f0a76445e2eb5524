// A cube of a scene's cells, laid out for tracing whole rows at once. Its rows are read from the
// scene only when a trace can reach them.
#ifndef SKINK_LIGHT_WINDOW_H
#define SKINK_LIGHT_WINDOW_H

#include "skink/base.h"

enum {
    WINDOW_SIDE = 32,
    WINDOW_MARGIN = 8, // cells before the block or the focus, and the longest reach of a trace
    WINDOW_PLANE = WINDOW_SIDE * WINDOW_SIDE,
    // A cell's byte is 1 if it is empty, plus 1 << ABOVE_SHIFT if the cell above it is. So one
    // addition counts empty cells for two rows.
    ABOVE_SHIFT = 4,
    PAIR_ROWS = 2,
};

// Coordinates are the scene's own.
typedef struct cell_source {
    void *scene;
    bool (*is_solid)(const void *scene, const int32_t cell[3]);
    // Writes 1 for each empty cell from `first` along x, and 0 for each solid one.
    void (*read_row)(void *scene, const int32_t first[3], uint8_t empty[WINDOW_SIDE]);
} cell_source;

// The lanes near a row's ends read into the rows beside it; nothing uses their results.
typedef struct cell_window {
    uint8_t padded_cells[WINDOW_SIDE + WINDOW_SIDE * WINDOW_PLANE + WINDOW_SIDE];
    int32_t origin[3];
    uint32_t is_read[WINDOW_SIDE];  // bit y of [z]
    uint32_t is_ready[WINDOW_SIDE]; // and whether all that a trace from there can reach is read
} cell_window;

// Empties the window, and sets it to begin WINDOW_MARGIN before `first_cell`.
void skink_window_move(cell_window *window, const int32_t first_cell[3]);

void skink_window_read_around(cell_window *window, const cell_source *source, int reach, int y,
                              int z);

// A row that is at least `reach` from the window's sides, ready for traces from it and from the row
// above.
static inline const uint8_t *window_row(cell_window *window, const cell_source *source, int reach,
                                        int y, int z) {
    if (!(window->is_ready[z] >> y & 1)) {
        skink_window_read_around(window, source, reach, y, z);
    }
    return window->padded_cells + WINDOW_SIDE + z * WINDOW_PLANE + y * WINDOW_SIDE;
}

#endif
