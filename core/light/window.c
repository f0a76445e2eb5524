#include "light/window.h"

#include "base/bits.h"

#include <string.h>

void skink_window_move(cell_window *window, const int32_t first_cell[3]) {
    for (int axis = 0; axis < 3; axis++) {
        window->origin[axis] = first_cell[axis] - WINDOW_MARGIN;
    }
    memset(window->is_read, 0, sizeof window->is_read);
    memset(window->is_packed, 0, sizeof window->is_packed);
    memset(window->is_ready, 0, sizeof window->is_ready);
}

static void read_rows(cell_window *window, const cell_source *source, uint32_t rows, int z) {
    const int32_t *origin = window->origin;
    for (uint32_t left = rows & ~window->is_read[z]; left; left &= left - 1) {
        int y = lowest_bit(left);
        source->read_row(source->scene, (int32_t[]){origin[0], origin[1] + y, origin[2] + z},
                         window->empty[z][y]);
    }
    window->is_read[z] |= rows;
}

static void pack_tile(cell_window *window, int y, int z) {
    uint8_t *tile = window->padded_tiles + WINDOW_SIDE + z * WINDOW_PLANE + y * WINDOW_SIDE;
    for (int x = 0; x < WINDOW_SIDE; x++) {
        uint8_t bits = 0;
        for (int bit = TILE_ROWS * TILE_SLICES - 1; bit >= 0; bit--) {
            bits += bits + window->empty[z + bit % TILE_SLICES][y + bit / TILE_SLICES][x];
        }
        tile[x] = bits;
    }
}

void skink_window_read_around(cell_window *window, const cell_source *source, int reach, int y,
                              int z) {
    uint32_t tiles = ((UINT32_C(2) << 2 * reach) - 1) << (y - reach);
    for (int at = z - reach; at < z + reach + TILE_SLICES && at < WINDOW_SIDE; at++) {
        read_rows(window, source, tiles | tiles << (TILE_ROWS - 1), at);
    }
    for (int at = z - reach; at <= z + reach; at++) {
        for (uint32_t left = tiles & ~window->is_packed[at]; left; left &= left - 1) {
            pack_tile(window, lowest_bit(left), at);
        }
        window->is_packed[at] |= tiles;
    }
    window->is_ready[z] |= UINT32_C(1) << y;
}
