// Rules on the pixels of an `_s`.
#include "tools/lint/rules.h"

#include <skink/labpbr.h>

#define LEAST_RAMPED_SHARE 0.6 // of the edges between two materials

enum {
    FIRST_RESERVED_METAL = 238,
    LAST_RESERVED_METAL = 254,
    LEAST_RAMPED_EDGES = 8,
    RAMP_STEP_RATIO = 3, // a resize climbs in steps that are within this of each other
};

// Each channel holds one kind of material below its boundary, and another from there on.
static const struct {
    int channel;
    int boundary;
    const char *edge;
} categories[] = {
    {1, SKINK_LABPBR_FIRST_METAL, "green, between dielectric and metal"},
    {2, SKINK_LABPBR_FIRST_SCATTERING, "blue, between porosity and scattering"},
    {3, SKINK_LABPBR_NO_EMISSION, "alpha, between emission and none"},
};

typedef struct edge_tally {
    size_t edges;
    size_t ramped;
} edge_tally;

// Three texels in a row, which may cross the boundary between the last two.
static void tally_edge(int before, int low, int high, int boundary, edge_tally *tally) {
    if (low < boundary && high >= boundary) {
        tally->edges++;
        tally->ramped += (low - before) * RAMP_STEP_RATIO >= high - low;
    }
}

static edge_tally tally_edges(const skink_image *map, int channel, int boundary) {
    edge_tally tally = {0};
    const ptrdiff_t across = SKINK_PIXEL_BYTES;
    const ptrdiff_t down = across * map->width;
    for (uint32_t y = 1; y + 1 < map->height; y++) {
        for (uint32_t x = 1; x + 1 < map->width; x++) {
            const uint8_t *at = &map->rgba[y * down + x * across + channel];
            const ptrdiff_t steps[] = {across, -across, down, -down};
            for (size_t i = 0; i < COUNT_OF(steps); i++) {
                tally_edge(at[-steps[i]], *at, at[steps[i]], boundary, &tally);
            }
        }
    }
    return tally;
}

static void check_metals(const skink_image *map, const char *file, findings *found) {
    size_t reserved = 0;
    int example = 0;
    for (size_t i = 0; i < (size_t)map->width * map->height; i++) {
        int green = map->rgba[i * SKINK_PIXEL_BYTES + 1];
        if (green >= FIRST_RESERVED_METAL && green <= LAST_RESERVED_METAL) {
            reserved++;
            example = green;
        }
    }
    if (reserved > 0) {
        add_finding(found, RULE_RESERVED_METAL, file,
                    "green is a reserved metal code, such as %d, on %zu texels", example, reserved);
    }
}

void check_specular_map(const loaded_set *loaded, findings *found) {
    const skink_image *map = &loaded->images[SKINK_IMAGE_SPECULAR];
    if (!map->rgba) {
        return;
    }
    const char *file = loaded->set->files[SKINK_IMAGE_SPECULAR]->relative_path;
    check_metals(map, file, found);
    for (size_t i = 0; i < COUNT_OF(categories); i++) {
        edge_tally tally = tally_edges(map, categories[i].channel, categories[i].boundary);
        if (tally.ramped >= LEAST_RAMPED_EDGES &&
            (double)tally.ramped >= LEAST_RAMPED_SHARE * (double)tally.edges) {
            add_finding(found, RULE_BLURRED_CATEGORY, file,
                        "%zu of %zu edges in %s, fade through values that mean other materials",
                        tally.ramped, tally.edges, categories[i].edge);
        }
    }
}
