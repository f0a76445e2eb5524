#include "render/band.h"

#include <stdlib.h>
#include <string.h>

// Whole, with the pixels of other triangles as helpers.
static void list_quad(band_lanes *band, size_t list, uint32_t left, uint32_t top,
                      const uint32_t ids[QUAD_LANES], uint32_t own) {
    for (uint32_t i = 0; i < own; i++) {
        if (ids[i] == ids[own]) {
            return;
        }
    }
    for (uint32_t i = 0; i < QUAD_LANES; i++) {
        LIST_APPEND(&band->lists[list],
                    make_lane(left + i % 2, top + i / 2, ids[own], ids[i] != ids[own]));
    }
}

// The lists have room for two more rows.
static void list_rows(const shot_job *job, const seen_pixel *layer, uint32_t top, uint32_t end_row,
                      bool has_sky, band_lanes *band) {
    const uint32_t outside = NO_TRIANGLE - 1;
    uint32_t width = job->shot->camera.width;
    for (uint32_t left = 0; left < width; left += 2) {
        uint32_t ids[QUAD_LANES];
        for (uint32_t i = 0; i < QUAD_LANES; i++) {
            bool is_inside = left + i % 2 < width && top + i / 2 < end_row;
            ids[i] =
                is_inside ? layer[(size_t)(top + i / 2) * width + left + i % 2].triangle : outside;
        }
        for (uint32_t i = 0; i < QUAD_LANES; i++) {
            if (ids[i] == outside || (ids[i] == NO_TRIANGLE && !has_sky)) {
                continue;
            }
            size_t list = ids[i] == NO_TRIANGLE ? SKY_LIST : job->triangle_materials[ids[i]];
            const program *shading =
                list == SKY_LIST ? job->materials.sky.shading : job->materials.items[list].shading;
            if (shading && shading->shader.takes_derivatives) {
                list_quad(band, list, left, top, ids, i);
            } else {
                band->lists[list].items[band->lists[list].count++] =
                    make_lane(left + i % 2, top + i / 2, ids[i], false);
            }
        }
    }
}

static void reserve(band_lanes *band, size_t list, size_t more) {
    while (band->lists[list].capacity < band->lists[list].count + more) {
        band->lists[list].items = make_room(band->lists[list].items, band->lists[list].capacity,
                                            &band->lists[list].capacity, sizeof(lane));
    }
}

void list_band(const shot_job *job, const seen_pixel *layer, uint32_t first_row, uint32_t end_row,
               bool has_sky, band_lanes *band) {
    size_t room = 2 * (size_t)job->shot->camera.width;
    for (size_t list = 0; list < LIST_COUNT; list++) {
        band->lists[list].count = 0;
    }
    for (uint32_t top = first_row; top < end_row; top += 2) {
        reserve(band, SKY_LIST, room);
        for (size_t list = 0; list < job->materials.count; list++) {
            reserve(band, list, room);
        }
        list_rows(job, layer, top, end_row, has_sky, band);
    }
    band->lane_count = 0;
    for (size_t list = 0; list < LIST_COUNT; list++) {
        band->starts[list] = band->surface_lanes = band->lane_count;
        band->lane_count += whole_workgroups(band->lists[list].count);
    }
}

void write_band(const band_lanes *band, lane *lanes) {
    for (size_t list = 0; list < LIST_COUNT; list++) {
        size_t count = band->lists[list].count;
        if (count > 0) {
            memcpy(&lanes[band->starts[list]], band->lists[list].items, count * sizeof *lanes);
            pad_lanes(&lanes[band->starts[list]], (uint32_t)count);
        }
    }
}

void band_lanes_free(band_lanes *band) {
    for (size_t list = 0; list < LIST_COUNT; list++) {
        free(band->lists[list].items);
    }
}
