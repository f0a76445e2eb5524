#include "protocol/decoder.h"

#include "base/memory.h"

enum {
    MIB = 1 << 20,
    USUAL_MAX_UNPACKED_BYTES = 64 * MIB,
    FIRST_ROOM_BYTES = 1 << 16,
    GROWTH = 4, // so that the tries that lacked room cost a third of the last
};

skink_status skink_decoder_create(const skink_host *host, const skink_decoder_desc *desc,
                                  skink_decoder **decoder, skink_error *error) {
    *decoder = NULL;
    if (!desc || !desc->inflate) {
        return SKINK_FAIL(error, SKINK_ERROR_ARGUMENT, "a decoder needs a function that inflates");
    }
    skink_decoder *made = skink_allocate(host, 1, sizeof *made, error);
    if (!made) {
        return SKINK_ERROR_MEMORY;
    }
    *made = (skink_decoder){host_copy(host), *desc};
    if (desc->max_unpacked_bytes == 0) {
        made->desc.max_unpacked_bytes = USUAL_MAX_UNPACKED_BYTES;
    }
    *decoder = made;
    return SKINK_OK;
}

void skink_decoder_free(skink_decoder *decoder) {
    if (decoder) {
        skink_host host = decoder->host;
        skink_release(&host, decoder->ids);
        skink_release(&host, decoder->unpacked);
        skink_release(&host, decoder);
    }
}

static skink_status make_room(skink_decoder *decoder, skink_error *error) {
    size_t most = decoder->desc.max_unpacked_bytes;
    if (decoder->room == most) {
        return SKINK_FAIL(error, SKINK_ERROR_LIMIT, "past the limit of %zu %s once it is unpacked",
                          most % MIB ? most : most / MIB, most % MIB ? "bytes" : "MiB");
    }
    size_t quarter = decoder->room > 0 ? decoder->room : FIRST_ROOM_BYTES / GROWTH;
    size_t room = quarter > most / GROWTH ? most : quarter * GROWTH;
    skink_release(&decoder->host, decoder->unpacked);
    decoder->unpacked = skink_allocate(&decoder->host, room, 1, error);
    decoder->room = decoder->unpacked ? room : 0;
    return decoder->unpacked ? SKINK_OK : SKINK_ERROR_MEMORY;
}

skink_status skink_unpack(skink_decoder *decoder, skink_compression compression, wire *from,
                          wire *unpacked, skink_error *error) {
    *unpacked = (wire){0};
    skink_status status = wire_check(from, error);
    for (bool has_room = decoder->room > 0; status == SKINK_OK; has_room = false) {
        status = has_room ? SKINK_OK : make_room(decoder, error);
        if (status != SKINK_OK) {
            break;
        }
        skink_inflation job = {compression, from->rest, decoder->unpacked, decoder->room};
        skink_status result = decoder->desc.inflate(decoder->desc.user, &job);
        if (result == SKINK_OK && job.unpacked_size <= decoder->room) {
            wire_bytes(from, job.packed_size);
            unpacked->rest = (skink_bytes){decoder->unpacked, job.unpacked_size};
            break;
        }
        if (result == SKINK_ERROR_MEMORY) {
            status =
                SKINK_FAIL(error, SKINK_ERROR_MEMORY, "the host has no memory to inflate with");
        } else if (result != SKINK_ERROR_LIMIT) {
            status = SKINK_FAIL(error, SKINK_ERROR_INPUT, "corrupt: bad %s data",
                                compression == SKINK_COMPRESSION_ZSTD ? "zstd" : "zlib");
        }
    }
    return status;
}
