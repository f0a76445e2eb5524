// The tracer's inner loop: one table of paths, followed from each cell of a row at once.
#include "light/paths.h"

#include <string.h>

void skink_trace_row(const path_table *paths, const uint8_t *cells, uint16_t shades[WINDOW_SIDE]) {
    uint16_t sums[WINDOW_SIDE] = {0};
    const path_step *step = paths->steps;
    while (step < paths->steps + paths->step_count) {
        uint8_t nearest[WINDOW_SIDE] = {0};
        do {
            const uint8_t *solid = cells + step->offset;
            for (int x = 0; x < WINDOW_SIDE; x++) {
                nearest[x] ^= (nearest[x] ^ step->shade) & solid[x];
            }
        } while (!step++->ends_ray);
        for (int x = 0; x < WINDOW_SIDE; x++) {
            sums[x] += nearest[x];
        }
    }
    memcpy(shades, sums, sizeof sums);
}

row_tracer skink_choose_row_tracer(void) {
    return skink_trace_row;
}
