// Traces of one shape cross the same cells relative to their start. So their paths are tabled once,
// and then followed for a whole row of starts at a time, one to a vector lane.
#ifndef SKINK_LIGHT_PATHS_H
#define SKINK_LIGHT_PATHS_H

#include "light/walk.h"

enum {
    WINDOW_SIDE = 32,
    WINDOW_MARGIN = 8, // cells before the block or the focus, and the longest reach of a path
    WINDOW_PLANE = WINDOW_SIDE * WINDOW_SIDE,
    WINDOW_SOLID = 0xFF,
    PATH_SLOTS = 4096,
    MAX_PATH_TABLES = PATH_SLOTS / 2,
    MAX_PATH_STEPS = MAX_PATH_TABLES * 256,
};

// A cube of cells, each 0 or WINDOW_SOLID. The lanes near a row's ends read into the rows beside
// it; nothing uses their results.
typedef struct cell_window {
    uint8_t before[WINDOW_SIDE];
    uint8_t cells[WINDOW_SIDE * WINDOW_PLANE];
    uint8_t after[WINDOW_SIDE];
} cell_window;

typedef struct path_step {
    int16_t offset; // in the window, from the start's cell
    uint8_t shade;
    bool ends_ray;
} path_step;

typedef struct path_table {
    const path_step *steps; // ray by ray, each from its far end, so that the nearest solid wins
    uint32_t step_count;
    uint32_t scale;  // for openness()
    uint64_t row_id; // names the row last traced; 0 for none
    uint16_t row[WINDOW_SIDE];
} path_table;

// Zeroed slots and counts make it empty. When it is full it starts again.
typedef struct path_cache {
    struct {
        uint64_t key;
        path_table *table;
    } slots[PATH_SLOTS];
    size_t table_count;
    size_t step_count;
    path_table tables[MAX_PATH_TABLES];
    path_step steps[MAX_PATH_STEPS];
} path_cache;

void skink_paths_clear(path_cache *cache);

// The shape's reach must be within WINDOW_MARGIN. The table lasts until the next call.
path_table *skink_paths_find(path_cache *cache, const ray_fan *fan, trace_shape shape);

// Sums the rays' shades for a start in each cell of the window's row that begins at `cells`.
typedef void (*row_tracer)(const path_table *paths, const uint8_t *cells,
                           uint16_t shades[WINDOW_SIDE]);

void skink_trace_row(const path_table *paths, const uint8_t *cells, uint16_t shades[WINDOW_SIDE]);

// The fastest that this processor runs.
row_tracer skink_choose_row_tracer(void);

#endif
