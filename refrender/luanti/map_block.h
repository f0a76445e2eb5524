// Luanti's stored form of a mapblock, versions 25 to 29.
#ifndef LUANTI_MAP_BLOCK_H
#define LUANTI_MAP_BLOCK_H

#include "support/name_table.h"

#include <skink/map.h>

// The decompressors and working memory. For one thread at a time.
typedef struct block_decoder block_decoder;

block_decoder *block_decoder_create(void);
void block_decoder_free(block_decoder *decoder);

// Each voxel's content is a number in `names`, which gains the names that are new to it.
bool decode_block(block_decoder *decoder, const uint8_t *bytes, size_t size, name_table *names,
                  skink_voxel voxels[SKINK_BLOCK_VOXELS], failure *why);

#endif
