// A neighbourhood's voxels, turned into what the sampler reads. Coordinates are nodes from the
// centre block's first.
#ifndef SKINK_LIGHT_FIELD_H
#define SKINK_LIGHT_FIELD_H

#include "light/levels.h"
#include "light/paths.h"

// A content's kind is its light source and these flags.
enum {
    KIND_LIT = 0x10, // and not solid
    KIND_ABSENT = 0x20,
    KIND_SOLID = 0x80,
    KIND_COUNT = UINT16_MAX + 1,
};

// A tally packs what a lit node adds to a mean, so that one addition sums it all. It is 0 for any
// other node.
enum {
    TALLY_BITS = 12,
    TALLY_MASK = (1 << TALLY_BITS) - 1,
    TALLY_NIGHT = 0,
    TALLY_DAY = TALLY_BITS,
    TALLY_BLOCK_LEVEL = 2 * TALLY_BITS,
    TALLY_SKY_LEVEL = 3 * TALLY_BITS,
    TALLY_COUNT = 4 * TALLY_BITS,
};

enum {
    TALLY_SIDE = SKINK_BLOCK_SIDE + 2, // the centre block and one node around it
};

typedef struct light_field {
    skink_neighbourhood blocks;
    uint8_t kinds[KIND_COUNT];
    uint64_t tally_of_levels[SKINK_MAX_LIGHT_SOURCE + 1][UINT8_MAX + 1]; // by source and param1
    uint64_t tallies[TALLY_SIDE][TALLY_SIDE][TALLY_SIDE];
} light_field;

void skink_field_init(light_field *field, const skink_light_table *traits);

// Fills the tallies, and a window whose focus is the centre block.
void skink_field_read(light_field *field, uint8_t *window);

// These two read the blocks themselves, at any node.
uint8_t skink_field_kind(const light_field *field, const int32_t node[3]);
uint64_t skink_field_tally(const light_field *field, const int32_t node[3]);

#endif
