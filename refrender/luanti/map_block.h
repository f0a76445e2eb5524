// Stored mapblocks, with their nodes numbered in one table of names.
#ifndef LUANTI_MAP_BLOCK_H
#define LUANTI_MAP_BLOCK_H

#include "support/name_table.h"
#include "support/vector.h"

#include <skink/voxel.h>

// The decompressors and working memory. For one thread at a time.
typedef struct block_decoder block_decoder;

block_decoder *block_decoder_create(void);
void block_decoder_free(block_decoder *decoder);

typedef struct stored_entity {
    char *name;
    char *state;     // what its mod saved, as far as the first NUL
    vector position; // in nodes
    vector rotation; // pitch, yaw and roll, in degrees
} stored_entity;

typedef LIST(stored_entity) stored_entities;

void stored_entities_free(stored_entities *entities);

// What the blocks that have been decoded add to.
typedef struct block_findings {
    name_table names; // which a voxel's content is a number in
    bool keeps_entities;
    stored_entities entities;
} block_findings;

bool decode_block(block_decoder *decoder, const uint8_t *bytes, size_t size, block_findings *found,
                  skink_voxel voxels[SKINK_BLOCK_VOXELS], failure *why);

#endif
