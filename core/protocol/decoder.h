// The working memory of a decoder, and decompression through its host.
#ifndef SKINK_PROTOCOL_DECODER_H
#define SKINK_PROTOCOL_DECODER_H

#include "protocol/wire.h"

// What one of a stored block's own IDs stands for.
typedef struct id_meaning {
    uint64_t block_serial; // the entry is stale unless this is the decoder's
    uint16_t content;
} id_meaning;

struct skink_decoder {
    skink_host host;
    skink_decoder_desc desc;
    uint8_t *unpacked;
    size_t room;
    id_meaning *ids; // NULL until a stored block needs them
    uint64_t block_serial;
};

// Takes one stream from `from`. What it unpacks lasts until the next call.
skink_status skink_unpack(skink_decoder *decoder, skink_compression compression, wire *from,
                          wire *unpacked, skink_error *error);

#endif
