// Traces of one shape cross the same cells relative to their start. So their paths are tabled once,
// and then followed for a tile of starts at a time.
#ifndef SKINK_LIGHT_PATHS_H
#define SKINK_LIGHT_PATHS_H

#include "light/walk.h"
#include "light/window.h"

enum {
    MAX_PATH_CELLS = 15, // so that a count of them is a nibble
    PATH_SLOT_BITS = 12,
    PATH_SLOTS = 1 << PATH_SLOT_BITS,
    MAX_PATH_TABLES = PATH_SLOTS / 2,
    MAX_PATHS = MAX_PATH_TABLES * FAN_SYMMETRIES / 2,
};

// One more changes one bit of it.
static inline int gray_code(int count) {
    return count ^ count >> 1;
}

// Zeros fill both arrays past the ray's end.
typedef struct ray_path {
    uint8_t shades[MAX_PATH_CELLS + 1];  // by the gray_code() of how many empty cells come first
    int16_t offsets[MAX_PATH_CELLS + 1]; // in the window, from the start's cell
} ray_path;

// The sums of the rays' shades, for a start in each cell of one slice of a tile.
typedef struct slice_shades {
    uint16_t rows[TILE_ROWS][WINDOW_SIDE];
} slice_shades;

typedef struct traced_slice {
    uint64_t id; // of the lower row; 0 for none
    slice_shades shades;
} traced_slice;

typedef struct path_table {
    const ray_path *paths;
    uint16_t path_count;
    uint16_t length;      // of the longest path, in cells
    uint32_t scale;       // for openness()
    traced_slice last[2]; // at an even and at an odd z
} path_table;

// When it is full it starts again.
typedef struct path_cache {
    struct {
        trace_shape shape;
        path_table *table;
    } slots[PATH_SLOTS];
    size_t table_count;
    size_t path_count;
    path_table tables[MAX_PATH_TABLES];
    ray_path paths[MAX_PATHS];
} path_cache;

void skink_paths_clear(path_cache *cache);

// Whether every trace of this radius fits a path and the window's margin.
bool skink_paths_fit(const ray_fan *fan, int32_t radius);

// The shape's radius must fit. The table lasts until the next call.
path_table *skink_paths_find(path_cache *cache, const ray_fan *fan, trace_shape shape);

// Fills in shades[slice] for each bit of `slices`. `tile` is from window_tile().
typedef void (*tile_tracer)(const path_table *table, const uint8_t *tile, uint32_t slices,
                            slice_shades *shades);

void skink_trace_tile(const path_table *table, const uint8_t *tile, uint32_t slices,
                      slice_shades *shades);

// The fastest that this processor runs.
tile_tracer skink_choose_tile_tracer(void);

#endif
