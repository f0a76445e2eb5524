// A mapblock, as it is sent and as it is stored.
#include "base/memory.h"
#include "protocol/decoder.h"
#include "protocol/stored_objects.h"

#include <string.h>

enum {
    OLDEST_VERSION = 25,
    FIRST_WITH_LIGHTING_FLAGS = 27,
    FIRST_WITH_ZSTD = 29,
    NEWEST_VERSION = 29,
    ID_COUNT = UINT16_MAX + 1,
};

// The sizes of fields, in bytes.
enum {
    FLAGS_BYTES = 1,
    LIGHTING_FLAGS_BYTES = 2,
    TIMESTAMP_BYTES = 4,
    CONTENT_BYTES = 2,
    PARAMS_BYTES = 2,
    NODE_DATA_BYTES = (CONTENT_BYTES + PARAMS_BYTES) * SKINK_BLOCK_VOXELS,
};

// Leaves `from` after the flags. With zstd the whole block is packed, and otherwise two parts of
// it.
static skink_status open_block(skink_decoder *decoder, unsigned version, wire *from,
                               skink_error *error) {
    if (version < OLDEST_VERSION || version > NEWEST_VERSION) {
        return SKINK_FAIL(
            error, SKINK_ERROR_INPUT, "block version %u is %s than Skink reads (%d to %d)", version,
            version < OLDEST_VERSION ? "older" : "newer", OLDEST_VERSION, NEWEST_VERSION);
    }
    wire packed = *from;
    skink_status status = version >= FIRST_WITH_ZSTD
                              ? skink_unpack(decoder, SKINK_COMPRESSION_ZSTD, &packed, from, error)
                              : SKINK_OK;
    wire_bytes(from,
               FLAGS_BYTES + (version >= FIRST_WITH_LIGHTING_FLAGS ? LIGHTING_FLAGS_BYTES : 0));
    return status;
}

static skink_status read_voxels(wire *from, skink_voxel *voxels, skink_error *error) {
    skink_bytes data = wire_bytes(from, NODE_DATA_BYTES);
    if (data.size == NODE_DATA_BYTES) {
        const uint8_t *param1 = data.start + CONTENT_BYTES * SKINK_BLOCK_VOXELS;
        const uint8_t *param2 = param1 + SKINK_BLOCK_VOXELS;
        for (size_t i = 0; i < SKINK_BLOCK_VOXELS; i++) {
            const uint8_t *id = data.start + CONTENT_BYTES * i;
            voxels[i] = (skink_voxel){(uint16_t)(id[0] << 8 | id[1]), param1[i], param2[i]};
        }
    }
    return wire_check(from, error);
}

static skink_status read_nodes(skink_decoder *decoder, unsigned version, wire *from,
                               skink_voxel *voxels, skink_error *error) {
    unsigned content = wire_u8(from);
    unsigned params = wire_u8(from);
    if (!from->is_short && (content != CONTENT_BYTES || params != PARAMS_BYTES)) {
        return SKINK_FAIL(error, SKINK_ERROR_INPUT,
                          "corrupt: its nodes are %u + %u bytes wide, not 2 + 2", content, params);
    }
    if (version >= FIRST_WITH_ZSTD) {
        return read_voxels(from, voxels, error);
    }
    wire nodes;
    skink_status status = skink_unpack(decoder, SKINK_COMPRESSION_ZLIB, from, &nodes, error);
    return status == SKINK_OK ? read_voxels(&nodes, voxels, error) : status;
}

skink_status skink_decode_block(skink_decoder *decoder, uint32_t version, skink_bytes packet,
                                skink_block *block, skink_error *error) {
    wire from = {packet};
    for (size_t axis = 0; axis < 3; axis++) {
        block->position[axis] = (int16_t)wire_u16(&from);
    }
    skink_status status = open_block(decoder, version, &from, error);
    if (status == SKINK_OK) {
        status = read_nodes(decoder, version, &from, block->voxels, error);
    }
    if (status != SKINK_OK) {
        memset(block, 0, sizeof *block);
    }
    return status;
}

typedef struct stored_block {
    skink_decoder *decoder;
    const skink_block_callbacks *callbacks;
    unsigned version;
    wire from;
    skink_voxel *voxels;
} stored_block;

static skink_status read_names(stored_block *block, skink_error *error) {
    wire *from = &block->from;
    wire_bytes(from, TIMESTAMP_BYTES);
    unsigned version = wire_u8(from);
    if (version != 0) {
        return SKINK_FAIL(error, SKINK_ERROR_INPUT,
                          "corrupt: its table of names has the unknown version %u", version);
    }
    for (unsigned count = wire_u16(from); count > 0; count--) {
        id_meaning *meaning = &block->decoder->ids[wire_u16(from)];
        skink_bytes name = wire_string(from);
        if (from->is_short) {
            break;
        }
        skink_status status =
            block->callbacks->number(block->callbacks->user, name, &meaning->content, error);
        if (status != SKINK_OK) {
            return status;
        }
        meaning->block_serial = block->decoder->block_serial;
    }
    return wire_check(from, error);
}

static skink_status read_with_names_first(stored_block *block, skink_error *error) {
    skink_status status = read_names(block, error);
    if (status == SKINK_OK) {
        status = read_nodes(block->decoder, block->version, &block->from, block->voxels, error);
    }
    if (status == SKINK_OK && block->callbacks->entity) {
        skink_skip_node_metadata(&block->from);
        skink_read_stored_objects(&block->from, block->callbacks);
    }
    return status;
}

static skink_status read_with_names_last(stored_block *block, skink_error *error) {
    skink_status status =
        read_nodes(block->decoder, block->version, &block->from, block->voxels, error);
    if (status == SKINK_OK) {
        wire metadata;
        status =
            skink_unpack(block->decoder, SKINK_COMPRESSION_ZLIB, &block->from, &metadata, error);
    }
    if (status != SKINK_OK) {
        return status;
    }
    skink_read_stored_objects(&block->from, block->callbacks);
    return read_names(block, error);
}

static skink_status renumber(const skink_decoder *decoder, skink_voxel *voxels,
                             skink_error *error) {
    for (size_t i = 0; i < SKINK_BLOCK_VOXELS; i++) {
        const id_meaning *meaning = &decoder->ids[voxels[i].content];
        if (meaning->block_serial != decoder->block_serial) {
            return SKINK_FAIL(error, SKINK_ERROR_INPUT, "corrupt: its node ID %u has no name",
                              voxels[i].content);
        }
        voxels[i].content = meaning->content;
    }
    return SKINK_OK;
}

skink_status skink_decode_stored_block(skink_decoder *decoder, skink_bytes stored,
                                       const skink_block_callbacks *callbacks,
                                       skink_voxel voxels[SKINK_BLOCK_VOXELS], skink_error *error) {
    skink_error unheard;
    error = error ? error : &unheard;
    if (!callbacks || !callbacks->number) {
        return SKINK_FAIL(error, SKINK_ERROR_ARGUMENT, "a stored block needs its names numbered");
    }
    if (stored.size == 0) {
        return SKINK_FAIL(error, SKINK_ERROR_INPUT, "corrupt: it is empty");
    }
    if (!decoder->ids) {
        decoder->ids = skink_allocate_zeroed(&decoder->host, ID_COUNT, sizeof *decoder->ids, error);
        if (!decoder->ids) {
            return SKINK_ERROR_MEMORY;
        }
    }
    decoder->block_serial++;
    stored_block block = {decoder, callbacks, .from = {stored}, voxels};
    block.version = wire_u8(&block.from);
    skink_status status = open_block(decoder, block.version, &block.from, error);
    if (status == SKINK_OK) {
        status = block.version >= FIRST_WITH_ZSTD ? read_with_names_first(&block, error)
                                                  : read_with_names_last(&block, error);
    }
    return status == SKINK_OK ? renumber(decoder, voxels, error) : status;
}
