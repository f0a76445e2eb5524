// A block's voxels and its chain, which blocks and jobs share. Neither changes once it is shared,
// and only the map's thread counts their holders.
#ifndef SKINK_MAP_VOXELS_H
#define SKINK_MAP_VOXELS_H

#include "mesh/near/footprint.h"
#include "skink/lod.h"

enum {
    KIND_WORDS = 4,
    UNIFORM_BLOCKS = 16,
};

// A Bloom filter of contents: it may claim one that it was never given.
typedef struct kind_filter {
    uint64_t words[KIND_WORDS];
} kind_filter;

static inline void add_kind(kind_filter *kinds, uint16_t content) {
    kinds->words[content / 64 % KIND_WORDS] |= UINT64_C(1) << content % 64;
}

typedef struct shared_voxels {
    uint32_t holders;
    bool is_uniform;        // one voxel throughout, and so one of the map's `uniform_blocks`
    skink_lod_chain *chain; // of a uniform one, with every tier
    skink_voxel voxels[SKINK_BLOCK_VOXELS];
} shared_voxels;

// Most of any map is air or stone, and those blocks take no memory and are reduced once.
typedef struct uniform_blocks {
    shared_voxels *items[UNIFORM_BLOCKS];
} uniform_blocks;

// Both give the caller one hold, or NULL if memory runs out. A copy may be changed until it is
// shared.
shared_voxels *skink_copy_voxels(const skink_host *host, const skink_voxel *voxels,
                                 skink_error *error);
shared_voxels *skink_intern_voxels(const skink_host *host, uniform_blocks *uniform,
                                   const skink_voxel *voxels, skink_error *error);

// These four take NULL too.
shared_voxels *skink_hold_voxels(shared_voxels *shared);
void skink_drop_voxels(const skink_host *host, shared_voxels *shared);
skink_lod_chain *skink_hold_chain(skink_lod_chain *chain);
void skink_drop_chain(const skink_host *host, skink_lod_chain *chain);

kind_filter skink_kinds_in(const shared_voxels *shared);

// Of the block at `position`.
block_change skink_whole_change(const int32_t position[3]);
block_change skink_voxels_difference(const skink_light_table *traits, const shared_voxels *one,
                                     const shared_voxels *other, const int32_t position[3]);

#endif
