// A neighbourhood's voxels, turned into what the sampler reads. Coordinates are nodes from the
// centre block's first.
#ifndef SKINK_LIGHT_FIELD_H
#define SKINK_LIGHT_FIELD_H

#include "light/levels.h"
#include "light/window.h"

// A content's kind is its light source and at most one of these.
enum {
    KIND_LIT = 0x10, // and not solid
    KIND_SOLID = 0x20,
    KIND_ABSENT = 0x30,
    KIND_COUNT = 0x40,
    CONTENT_COUNT = UINT16_MAX + 1,
};

// A tally packs what a node adds to a vertex, so that one addition sums it all: where each part
// begins. Only a lit node has light, and each level lies TALLY_LEVELS above its brightness.
typedef uint64_t tally;
enum {
    TALLY_NIGHT = 0,
    TALLY_DAY = 12,
    TALLY_LIT = 24,
    TALLY_SOLID = 28,
    TALLY_LEVELS = 40,
    TALLY_LIGHT_MASK = 0xFFF,
    TALLY_COUNT_MASK = 0xF,
};

enum {
    NEAR_SIDE = SKINK_BLOCK_SIDE + 2, // the centre block and one node around it
    NEAR_PLANE = NEAR_SIDE * NEAR_SIDE,
};

typedef struct light_field {
    skink_neighbourhood blocks;
    uint8_t kinds[CONTENT_COUNT];
    uint8_t is_empty[CONTENT_COUNT];
    tally tally_of[KIND_COUNT][UINT8_MAX + 1]; // by kind and param1
    uint32_t is_read[NEAR_SIDE];               // bit y of [z]
    tally tallies[NEAR_SIDE * NEAR_PLANE];
} light_field;

// A bank's level, and the part of it that is the bank's own: all of the night's, and the sky's part
// of the day's.
static inline tally bank_tally(uint32_t level, uint32_t own_level) {
    return skink_light_decode(level) | (tally)own_level * BYTES_PER_LEVEL << TALLY_LEVELS;
}

// `field` must be zeroed.
void skink_field_init(light_field *field, const skink_light_table *traits);

void skink_field_load(light_field *field, const skink_neighbourhood *blocks);

// For a window whose focus is the centre block.
cell_source skink_field_cells(light_field *field);

uint8_t skink_field_kind(const light_field *field, const int32_t node[3]);
tally skink_field_tally(const light_field *field, const int32_t node[3]);

void skink_field_read_near(light_field *field, int y, int z);

// The tally of the node (0, y, z), where y and z are from -1 to SKINK_BLOCK_SIDE - 1. Its row can
// be read from x = -1 to SKINK_BLOCK_SIDE, and so can the rows one further in y, z or both.
static inline const tally *near_rows(light_field *field, int y, int z) {
    if (((field->is_read[z + 1] & field->is_read[z + 2]) >> (y + 1) & 3) != 3) {
        skink_field_read_near(field, y, z);
    }
    return field->tallies + (z + 1) * NEAR_PLANE + (y + 1) * NEAR_SIDE + 1;
}

#endif
