// Luanti's own bytes: the node definitions and mapblocks that a server sends, and the mapblocks
// that it stores. The host decompresses.
//
// Ownership: the bytes are only read during a call. Definitions outlive their decoder.
// Threads: one at a time uses a decoder. Any number may read definitions.
// Errors: INPUT for bytes that are malformed or of a version that is not read, and LIMIT for those
//   that unpack to too much. The decoder can be used again after any failure.
#ifndef SKINK_PROTOCOL_H
#define SKINK_PROTOCOL_H

#include "skink/node.h"
#include "skink/voxel.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct skink_bytes {
    const uint8_t *start;
    size_t size;
} skink_bytes;

typedef enum skink_compression {
    SKINK_COMPRESSION_ZLIB = 0,
    SKINK_COMPRESSION_ZSTD,
} skink_compression;

// One zlib stream or zstd frame to unpack. Other bytes may follow it.
typedef struct skink_inflation {
    skink_compression compression;
    skink_bytes packed;
    uint8_t *unpacked;
    size_t room;        // bytes
    size_t packed_size; // the host sets these two
    size_t unpacked_size;
} skink_inflation;

typedef struct skink_decoder_desc {
    // Returns SKINK_ERROR_LIMIT if there is too little room, and is then called again with more.
    skink_status (*inflate)(void *user, skink_inflation *inflation);
    void *user;
    size_t max_unpacked_bytes; // of one block or packet: 0 selects 64 MiB
} skink_decoder_desc;

typedef struct skink_decoder skink_decoder;

SKINK_API skink_status skink_decoder_create(const skink_host *host, const skink_decoder_desc *desc,
                                            skink_decoder **decoder, skink_error *error);

// `decoder` may be NULL.
SKINK_API void skink_decoder_free(skink_decoder *decoder);

// ---- From the network. A packet is what follows its command's number, once it is reassembled.

// The content that every server has.
enum {
    SKINK_CONTENT_UNKNOWN = 125,
    SKINK_CONTENT_AIR = 126,
    SKINK_CONTENT_IGNORE = 127,
};

// As skink_content_desc takes them. A number that the server leaves out is a copy of the unknown
// node.
typedef struct skink_definitions {
    const skink_node *nodes;
    size_t node_count;
    void *memory;
} skink_definitions;

// `protocol` is the version in TOCLIENT_HELLO, from 41 (Luanti 5.6) on. `nodes` is
// TOCLIENT_NODEDEF. `items` is TOCLIENT_ITEMDEF, for the descriptions that the classifier reads,
// and may be empty.
SKINK_API skink_status skink_decode_definitions(skink_decoder *decoder, uint32_t protocol,
                                                skink_bytes nodes, skink_bytes items,
                                                skink_definitions *definitions, skink_error *error);

// Leaves them empty.
SKINK_API void skink_definitions_free(const skink_host *host, skink_definitions *definitions);

typedef struct skink_block {
    int32_t position[3]; // in mapblocks
    skink_voxel voxels[SKINK_BLOCK_VOXELS];
} skink_block;

// `version` is the serialisation version in TOCLIENT_HELLO, from 25 to 29. `packet` is
// TOCLIENT_BLOCKDATA.
SKINK_API skink_status skink_decode_block(skink_decoder *decoder, uint32_t version,
                                          skink_bytes packet, skink_block *block,
                                          skink_error *error);

// ---- From a map's database

// Its bytes last until the callback returns.
typedef struct skink_stored_entity {
    skink_bytes name;
    skink_bytes state;  // what its mod saved
    double position[3]; // in nodes
    double rotation[3]; // pitch, yaw and roll, in degrees
} skink_stored_entity;

// They must not call the decoder.
typedef struct skink_block_callbacks {
    // A stored block names its nodes, and this numbers each name. `error` is never NULL.
    skink_status (*number)(void *user, skink_bytes name, uint16_t *content, skink_error *error);
    // May be NULL. It may hear of the entities of a block that then fails.
    void (*entity)(void *user, const skink_stored_entity *entity);
    void *user;
} skink_block_callbacks;

// Versions 25 to 29. After a failure the voxels mean nothing.
SKINK_API skink_status skink_decode_stored_block(skink_decoder *decoder, skink_bytes stored,
                                                 const skink_block_callbacks *callbacks,
                                                 skink_voxel voxels[SKINK_BLOCK_VOXELS],
                                                 skink_error *error);

#ifdef __cplusplus
}
#endif
#endif
