#include "luanti/map_block.h"

#include "formats/text_lines.h"
#include "support/byte_reader.h"
#include "support/grid.h"

#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>
#include <zstd.h>
#include <zstd_errors.h>

enum {
    OLDEST_VERSION = 25,
    FIRST_WITH_LIGHTING_FLAGS = 27,
    FIRST_WITH_ZSTD = 29,
    NEWEST_VERSION = 29,
};

enum {
    MAX_UNPACKED_MIB = 64,
    MAX_UNPACKED_BYTES = MAX_UNPACKED_MIB << 20,
    ID_COUNT = UINT16_MAX + 1,
};

enum {
    LUA_ENTITY_TYPE = 7,
    FIRST_METADATA_WITH_PRIVACY = 2,
    FIXED_POINT_ONE = 1000,
};

// The sizes of fields, in bytes.
enum {
    FLAGS_BYTES = 1,
    LIGHTING_FLAGS_BYTES = 2,
    TIMESTAMP_BYTES = 4,
    NODE_PLACE_BYTES = 2,
    HEALTH_AND_VELOCITY_BYTES = 14,
    CONTENT_BYTES = 2,
    PARAMS_BYTES = 2,
    NODE_DATA_BYTES = (CONTENT_BYTES + PARAMS_BYTES) * SKINK_BLOCK_VOXELS,
};

// What one of a block's own IDs stands for.
typedef struct id_meaning {
    uint64_t block_serial; // the entry is stale unless this is the decoder's
    uint16_t content;
} id_meaning;

struct block_decoder {
    ZSTD_DCtx *zstd;
    struct libdeflate_decompressor *zlib;
    uint8_t *unpacked; // of the largest size, but only the pages that get used cost memory
    uint64_t block_serial;
    id_meaning ids[ID_COUNT];
};

static unsigned big_endian_u16(const uint8_t *bytes) {
    return (unsigned)bytes[0] << 8 | bytes[1];
}

static unsigned take_u8(byte_reader *from) {
    return take_big_endian(from, 1);
}

static unsigned take_u16(byte_reader *from) {
    return take_big_endian(from, 2);
}

static bool is_whole(const byte_reader *from, failure *why) {
    return !from->overrun || FAIL(why, "corrupt: it ends too early");
}

static bool fail_as_too_large(failure *why) {
    return FAIL(why, "past the limit of %d MiB for an unpacked block", MAX_UNPACKED_MIB);
}

// What either of these unpacks lasts until the next call.
static bool unpack_zlib(block_decoder *decoder, byte_reader *from, byte_reader *unpacked,
                        failure *why) {
    size_t used = 0;
    *unpacked = (byte_reader){decoder->unpacked};
    enum libdeflate_result result =
        libdeflate_zlib_decompress_ex(decoder->zlib, from->next, from->left, decoder->unpacked,
                                      MAX_UNPACKED_BYTES, &used, &unpacked->left);
    if (result == LIBDEFLATE_INSUFFICIENT_SPACE) {
        return fail_as_too_large(why);
    }
    take_bytes(from, used);
    return result == LIBDEFLATE_SUCCESS || FAIL(why, "corrupt: bad zlib data");
}

static bool unpack_zstd(block_decoder *decoder, const byte_reader *from, byte_reader *unpacked,
                        failure *why) {
    size_t size = ZSTD_findFrameCompressedSize(from->next, from->left);
    if (!ZSTD_isError(size)) {
        size = ZSTD_decompressDCtx(decoder->zstd, decoder->unpacked, MAX_UNPACKED_BYTES, from->next,
                                   size);
    }
    if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) {
        return fail_as_too_large(why);
    }
    *unpacked = (byte_reader){decoder->unpacked, size};
    return !ZSTD_isError(size) || FAIL(why, "corrupt: bad zstd data (%s)", ZSTD_getErrorName(size));
}

static bool number_name(name_table *names, const uint8_t *bytes, size_t size, size_t *number,
                        failure *why) {
    char *name = format_text("%.*s", (int)size, (const char *)bytes);
    bool known = name_table_find(names, name, number);
    bool is_text = strlen(name) == size && (known || is_utf8(name));
    bool fits = known || names->names.count < ID_COUNT;
    if (is_text && fits && !known) {
        *number = name_table_add(names, name);
    }
    free(name);
    return (is_text || FAIL(why, "corrupt: a node's name is not UTF-8 text")) &&
           (fits || FAIL(why, "past the limit of %d kinds of node", ID_COUNT));
}

static bool read_names(block_decoder *decoder, byte_reader *from, name_table *names, failure *why) {
    unsigned version = take_u8(from);
    if (version != 0) {
        return FAIL(why, "corrupt: its table of names has the unknown version %u", version);
    }
    for (unsigned count = take_u16(from); count > 0; count--) {
        unsigned id = take_u16(from);
        size_t size = take_u16(from);
        const uint8_t *name = take_bytes(from, size);
        size_t number = 0;
        if (!is_whole(from, why) || !number_name(names, name, size, &number, why)) {
            return false;
        }
        decoder->ids[id] = (id_meaning){decoder->block_serial, (uint16_t)number};
    }
    return is_whole(from, why);
}

static bool read_widths(byte_reader *from, failure *why) {
    unsigned content = take_u8(from);
    unsigned params = take_u8(from);
    return is_whole(from, why) &&
           ((content == CONTENT_BYTES && params == PARAMS_BYTES) ||
            FAIL(why, "corrupt: its nodes are %u + %u bytes wide, not 2 + 2", content, params));
}

// Leaves the block's own IDs as the contents.
static bool read_nodes(byte_reader *from, skink_voxel *voxels, failure *why) {
    const uint8_t *ids = take_bytes(from, NODE_DATA_BYTES);
    if (!is_whole(from, why)) {
        return false;
    }
    const uint8_t *param1 = ids + CONTENT_BYTES * SKINK_BLOCK_VOXELS;
    const uint8_t *param2 = param1 + SKINK_BLOCK_VOXELS;
    for (size_t i = 0; i < SKINK_BLOCK_VOXELS; i++) {
        uint16_t id = (uint16_t)big_endian_u16(ids + CONTENT_BYTES * i);
        voxels[i] = (skink_voxel){id, param1[i], param2[i]};
    }
    return true;
}

static bool renumber(const block_decoder *decoder, skink_voxel *voxels, failure *why) {
    for (size_t i = 0; i < SKINK_BLOCK_VOXELS; i++) {
        const id_meaning *meaning = &decoder->ids[voxels[i].content];
        if (meaning->block_serial != decoder->block_serial) {
            return FAIL(why, "corrupt: its node ID %u has no name", voxels[i].content);
        }
        voxels[i].content = meaning->content;
    }
    return true;
}

static double take_fixed_point(byte_reader *from) {
    return (int32_t)take_big_endian(from, sizeof(int32_t)) / (double)FIXED_POINT_ONE;
}

// Release it with free().
static char *take_text(byte_reader *from, size_t length_bytes) {
    byte_reader text = take_part(from, take_big_endian(from, length_bytes));
    return or_exit(strndup(text.left > 0 ? (const char *)text.next : "", text.left));
}

// Older forms end sooner, and what they lack reads as 0.
static stored_entity read_entity(byte_reader *from, vector position) {
    stored_entity entity = {.position = position};
    take_u8(from); // its version
    entity.name = take_text(from, sizeof(uint16_t));
    entity.state = take_text(from, sizeof(uint32_t));
    take_bytes(from, HEALTH_AND_VELOCITY_BYTES);
    entity.rotation.y = take_fixed_point(from);
    take_u8(from); // its second version
    entity.rotation.x = take_fixed_point(from);
    entity.rotation.z = take_fixed_point(from);
    return entity;
}

static void read_objects(byte_reader *from, block_findings *found) {
    take_u8(from); // their version
    for (unsigned count = take_u16(from); count > 0 && !from->overrun; count--) {
        unsigned type = take_u8(from);
        vector position;
        position.x = take_fixed_point(from) / UNITS_PER_NODE;
        position.y = take_fixed_point(from) / UNITS_PER_NODE;
        position.z = take_fixed_point(from) / UNITS_PER_NODE;
        byte_reader data = take_part(from, take_u16(from));
        if (found->keeps_entities && type == LUA_ENTITY_TYPE && !from->overrun) {
            LIST_APPEND(&found->entities, read_entity(&data, position));
        }
    }
}

// It is lines of text, of which no length is given.
static void skip_inventory(byte_reader *from) {
    static const char last_line[] = "EndInventory\n";
    for (bool is_last = false; !is_last && !from->overrun;) {
        const uint8_t *end = from->left > 0 ? memchr(from->next, '\n', from->left) : NULL;
        byte_reader line = take_part(from, end ? (size_t)(end - from->next) + 1 : SIZE_MAX);
        is_last = line.left == strlen(last_line) && memcmp(line.next, last_line, line.left) == 0;
    }
}

static void skip_metadata(byte_reader *from) {
    unsigned version = take_u8(from);
    for (unsigned nodes = version > 0 ? take_u16(from) : 0; nodes > 0; nodes--) {
        take_bytes(from, NODE_PLACE_BYTES);
        uint32_t fields = take_big_endian(from, sizeof fields);
        for (; fields > 0 && !from->overrun; fields--) {
            take_bytes(from, take_u16(from));
            take_bytes(from, take_big_endian(from, sizeof(uint32_t)));
            take_bytes(from, version >= FIRST_METADATA_WITH_PRIVACY);
        }
        skip_inventory(from);
    }
}

// The nodes and their metadata are packed apart, and the names come after them.
static bool read_zlib_block(block_decoder *decoder, unsigned version, byte_reader *from,
                            block_findings *found, skink_voxel *voxels, failure *why) {
    take_bytes(from,
               FLAGS_BYTES + (version >= FIRST_WITH_LIGHTING_FLAGS ? LIGHTING_FLAGS_BYTES : 0));
    byte_reader nodes;
    byte_reader metadata;
    if (!read_widths(from, why) || !unpack_zlib(decoder, from, &nodes, why) ||
        !read_nodes(&nodes, voxels, why) || !unpack_zlib(decoder, from, &metadata, why)) {
        return false;
    }
    read_objects(from, found);
    take_bytes(from, TIMESTAMP_BYTES);
    return read_names(decoder, from, &found->names, why);
}

// Everything is packed together, and the names come first.
static bool read_zstd_block(block_decoder *decoder, const byte_reader *from, block_findings *found,
                            skink_voxel *voxels, failure *why) {
    byte_reader block;
    if (!unpack_zstd(decoder, from, &block, why)) {
        return false;
    }
    take_bytes(&block, FLAGS_BYTES + LIGHTING_FLAGS_BYTES + TIMESTAMP_BYTES);
    bool ok = read_names(decoder, &block, &found->names, why) && read_widths(&block, why) &&
              read_nodes(&block, voxels, why);
    if (ok && found->keeps_entities) {
        skip_metadata(&block);
        read_objects(&block, found);
    }
    return ok;
}

bool decode_block(block_decoder *decoder, const uint8_t *bytes, size_t size, block_findings *found,
                  skink_voxel voxels[SKINK_BLOCK_VOXELS], failure *why) {
    byte_reader from = {bytes, size};
    unsigned version = take_u8(&from);
    if (from.overrun) {
        return FAIL(why, "corrupt: it is empty");
    }
    if (version < OLDEST_VERSION || version > NEWEST_VERSION) {
        return FAIL(why, "block version %u is %s than Skink reads (%d to %d)", version,
                    version < OLDEST_VERSION ? "older" : "newer", OLDEST_VERSION, NEWEST_VERSION);
    }
    decoder->block_serial++;
    bool ok = version >= FIRST_WITH_ZSTD
                  ? read_zstd_block(decoder, &from, found, voxels, why)
                  : read_zlib_block(decoder, version, &from, found, voxels, why);
    return ok && renumber(decoder, voxels, why);
}

block_decoder *block_decoder_create(void) {
    block_decoder *decoder = allocate(1, sizeof *decoder);
    decoder->zstd = or_exit(ZSTD_createDCtx());
    decoder->zlib = or_exit(libdeflate_alloc_decompressor());
    decoder->unpacked = or_exit(malloc(MAX_UNPACKED_BYTES));
    return decoder;
}

void block_decoder_free(block_decoder *decoder) {
    ZSTD_freeDCtx(decoder->zstd);
    libdeflate_free_decompressor(decoder->zlib);
    free(decoder->unpacked);
    free(decoder);
}

void stored_entities_free(stored_entities *entities) {
    for (size_t i = 0; i < entities->count; i++) {
        free(entities->items[i].name);
        free(entities->items[i].state);
    }
    free(entities->items);
    *entities = (stored_entities){0};
}
