#include "render/backdrop.h"

#include "scene/shader_types.h"

#include <string.h>

static uint32_t whole_bands(uint32_t rows, uint32_t band_rows) {
    return (rows + band_rows - 1) / band_rows * band_rows;
}

static size_t bytes_of_rows(const backdrop *behind, size_t rows) {
    return rows * behind->width * sizeof(float[4]);
}

bool backdrop_create(const device *gpu, const camera *lens, uint32_t band_rows, size_t conditions,
                     backdrop *made, failure *why) {
    uint32_t reach_rows = whole_bands(lens->height >> BACKDROP_REACH_SHIFT, band_rows);
    uint32_t ring_rows = band_rows + 2 * reach_rows;
    uint32_t all_rows = whole_bands(lens->height, band_rows);
    *made = (backdrop){.width = lens->width,
                       .band_rows = band_rows,
                       .reach_rows = reach_rows,
                       .ring_rows = ring_rows < all_rows ? ring_rows : all_rows,
                       .conditions = conditions};
    return buffer_create(gpu, BUFFER_RECORDS, bytes_of_rows(made, conditions * made->ring_rows),
                         &made->pixels, why);
}

uint32_t backdrop_next_band(const backdrop *behind, uint32_t first_row) {
    return first_row > behind->end_row + behind->reach_rows ? first_row - behind->reach_rows
                                                            : behind->end_row;
}

void backdrop_store(backdrop *behind, uint32_t first_row, const void *radiance,
                    size_t band_pixels) {
    size_t band_bytes = bytes_of_rows(behind, behind->band_rows);
    for (size_t i = 0; i < behind->conditions; i++) {
        size_t place = i * behind->ring_rows + first_row % behind->ring_rows;
        memcpy((char *)behind->pixels.bytes + bytes_of_rows(behind, place),
               (const char *)radiance + i * band_pixels * sizeof(float[4]), band_bytes);
    }
    behind->end_row = first_row + behind->band_rows;
}
