// A stored mapblock. Mutation cannot see through compression, so the input is tried as it is, and
// then as what a block of each kind holds once it is unpacked.
#include "fuzz/support.h"
#include "luanti/map_block.h"

#include <libdeflate.h>
#include <string.h>
#include <zstd.h>

enum {
    NODE_DATA_BYTES = 4 * SKINK_BLOCK_VOXELS,
    ZSTD_VERSION = 29,
    QUICKEST = 1,
};

static bool decode(const uint8_t *bytes, size_t size) {
    static block_decoder *decoder;
    static skink_voxel voxels[SKINK_BLOCK_VOXELS];
    decoder = decoder ? decoder : block_decoder_create();
    block_findings found = {.keeps_entities = true};
    failure why = {0};
    bool ok = decode_block(decoder, bytes, size, &found, voxels, &why) || refused(&why, "");
    for (size_t i = 0; ok && i < SKINK_BLOCK_VOXELS; i++) {
        REQUIRE(voxels[i].content < found.names.names.count);
    }
    name_table_free(&found.names);
    stored_entities_free(&found.entities);
    return ok;
}

// Zeros follow the input, so that a short one can reach the nodes.
static bool decode_in_zstd(const uint8_t *padded, size_t size) {
    static ZSTD_CCtx *packer;
    packer = packer ? packer : or_exit(ZSTD_createCCtx());
    size_t room = ZSTD_compressBound(size);
    uint8_t *block = allocate(1 + room, 1);
    block[0] = ZSTD_VERSION;
    bool ok = decode(block, 1 + ZSTD_compressCCtx(packer, block + 1, room, padded, size, QUICKEST));
    free(block);
    return ok;
}

// The input is what follows the nodes and their metadata.
static bool decode_after_zlib(const uint8_t *bytes, size_t size) {
    static const uint8_t nodes[NODE_DATA_BYTES];
    static uint8_t start[NODE_DATA_BYTES] = {28, 0, 0, 0, 2, 2};
    static size_t start_size;
    if (start_size == 0) {
        struct libdeflate_compressor *packer = or_exit(libdeflate_alloc_compressor(QUICKEST));
        start_size = 6;
        for (int part = 0; part < 2; part++) {
            start_size += libdeflate_zlib_compress(packer, nodes, sizeof nodes, start + start_size,
                                                   sizeof start - start_size);
        }
        libdeflate_free_compressor(packer);
    }
    uint8_t *block = memcpy(allocate(start_size + size, 1), start, start_size);
    memcpy(block + start_size, bytes, size);
    bool ok = decode(block, start_size + size);
    free(block);
    return ok;
}

bool try_input(const uint8_t *bytes, size_t size) {
    uint8_t *padded = memcpy(allocate(size + NODE_DATA_BYTES, 1), bytes, size);
    int readings = decode(bytes, size) + decode_in_zstd(padded, size + NODE_DATA_BYTES) +
                   decode_after_zlib(bytes, size);
    free(padded);
    return readings > 0;
}
