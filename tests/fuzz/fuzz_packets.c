// A server's packets. Mutation cannot see through compression, so here nothing is compressed. The
// input is tried as nodes, as items and as a block.
#include "fuzz/support.h"
#include "support/copy_through.h"

#include <skink/protocol.h>
#include <string.h>

enum {
    PROTOCOL = 41,
    BLOCK_VERSION = 29,
    NODE_DATA_BYTES = 4 * SKINK_BLOCK_VOXELS,
    LENGTH_BYTES = 4,
};

static void touch_node(const skink_node *node) {
    REQUIRE(node->name && skink_drawtype_name(node->drawtype));
    touch_text(node->name);
    touch_text(node->description);
    touch_text(node->footstep);
    skink_node_group(node, "absent");
    for (size_t i = 0; i < node->connects_to_count; i++) {
        touch_text(node->connects_to[i]);
    }
    for (size_t i = 0; i < (size_t)SKINK_TILES_COUNT * SKINK_FACE_COUNT; i++) {
        const skink_tile *tile = skink_node_tile(node, i / SKINK_FACE_COUNT, i % SKINK_FACE_COUNT);
        touch_text(tile ? tile->name : NULL);
    }
}

static bool decode_definitions(skink_decoder *decoder, skink_bytes nodes, skink_bytes items) {
    skink_definitions found;
    skink_error error;
    skink_status status = skink_decode_definitions(decoder, PROTOCOL, nodes, items, &found, &error);
    REQUIRE(status == SKINK_OK
                ? found.nodes != NULL
                : status == SKINK_ERROR_INPUT && *error.message && found.node_count == 0);
    for (size_t i = 0; i < found.node_count; i++) {
        touch_node(&found.nodes[i]);
    }
    skink_definitions_free(NULL, &found);
    return status == SKINK_OK;
}

bool try_input(const uint8_t *bytes, size_t size) {
    static const uint8_t no_nodes[] = {0, 0, 0, 7, 1, 0, 0, 0, 0, 0, 0};
    static skink_block block;
    // Zeros follow the input, so that a short one can reach a block's nodes.
    uint8_t *padded = allocate(LENGTH_BYTES + size + NODE_DATA_BYTES, 1);
    for (size_t i = 0; i < LENGTH_BYTES; i++) {
        padded[i] = (uint8_t)(size >> 8 * (LENGTH_BYTES - 1 - i));
    }
    skink_bytes as_block = {memcpy(padded + LENGTH_BYTES, bytes, size), size + NODE_DATA_BYTES};
    skink_bytes packet = {padded, LENGTH_BYTES + size};
    skink_decoder *decoder = NULL;
    REQUIRE(skink_decoder_create(NULL, &(skink_decoder_desc){copy_through}, &decoder, NULL) ==
            SKINK_OK);
    int readings = decode_definitions(decoder, packet, (skink_bytes){0}) +
                   decode_definitions(decoder, (skink_bytes){no_nodes, sizeof no_nodes}, packet) +
                   (skink_decode_block(decoder, BLOCK_VERSION, as_block, &block, NULL) == SKINK_OK);
    skink_decoder_free(decoder);
    free(padded);
    return readings > 0;
}
