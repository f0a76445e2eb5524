#include "light/window.h"

#include "light/bits.h"

#include <string.h>

void skink_window_move(cell_window *window, const int32_t first_cell[3]) {
    for (int axis = 0; axis < 3; axis++) {
        window->origin[axis] = first_cell[axis] - WINDOW_MARGIN;
    }
    memset(window->is_read, 0, sizeof window->is_read);
    memset(window->is_ready, 0, sizeof window->is_ready);
}

static void store_row(cell_window *window, int y, int z, const uint8_t *restrict empty) {
    uint8_t *below = window->padded_cells + z * WINDOW_PLANE + y * WINDOW_SIDE;
    uint8_t *cells = below + WINDOW_SIDE;
    for (int x = 0; x < WINDOW_SIDE; x++) {
        below[x] = (uint8_t)((below[x] & 1) | empty[x] << ABOVE_SHIFT);
        cells[x] = (uint8_t)((cells[x] & 1 << ABOVE_SHIFT) | empty[x]);
    }
}

// In two passes, because a vector load stalls on bytes that have only just been written.
static void read_rows(cell_window *window, const cell_source *source, uint32_t rows, int z) {
    const int32_t *origin = window->origin;
    uint8_t empty[WINDOW_SIDE][WINDOW_SIDE];
    for (uint32_t left = rows; left; left &= left - 1) {
        int y = lowest_bit(left);
        source->read_row(source->scene, (int32_t[]){origin[0], origin[1] + y, origin[2] + z},
                         empty[y]);
    }
    for (uint32_t left = rows; left; left &= left - 1) {
        store_row(window, lowest_bit(left), z, empty[lowest_bit(left)]);
    }
    window->is_read[z] |= rows;
}

void skink_window_read_around(cell_window *window, const cell_source *source, int reach, int y,
                              int z) {
    uint32_t needed = ((UINT32_C(1) << (2 * reach + PAIR_ROWS)) - 1) << (y - reach);
    for (int near_z = z - reach; near_z <= z + reach; near_z++) {
        uint32_t missing = needed & ~window->is_read[near_z];
        if (missing) {
            read_rows(window, source, missing, near_z);
        }
    }
    window->is_ready[z] |= UINT32_C(1) << y;
}
