// The packets that a client reads.
#include "base/memory.h"
#include "client/client.h"
#include "map/map.h"
#include "protocol/decoder.h"

#include <string.h>

enum {
    FIRST_WITH_PACKED_MEDIA = 48, // protocol
    COMPRESSION_MODE_BYTES = 2,
    BUNCH_NUMBERS_BYTES = 4,
};

static skink_status read_hello(skink_client *client, wire *from, skink_error *error) {
    uint32_t block_version = wire_u8(from);
    wire_bytes(from, COMPRESSION_MODE_BYTES);
    uint32_t protocol = wire_u16(from);
    if (!from->is_short) {
        client->block_version = block_version;
        client->protocol = protocol;
    }
    return wire_check(from, error);
}

static skink_status read_items(skink_client *client, wire *from, skink_error *error) {
    uint8_t *copy = skink_allocate(&client->host, from->rest.size, 1, error);
    if (!copy) {
        return SKINK_ERROR_MEMORY;
    }
    skink_release(&client->host, client->items);
    client->items = memcpy(copy, from->rest.start, from->rest.size);
    client->items_size = from->rest.size;
    return SKINK_OK;
}

static skink_status read_nodes(skink_client *client, wire *from, skink_error *error) {
    skink_definitions *all = &client->definitions;
    if (all->nodes) {
        return SKINK_FAIL(error, SKINK_ERROR_INPUT, "the nodes have been defined already");
    }
    skink_status status =
        skink_decode_definitions(client->decoder, client->protocol, from->rest,
                                 (skink_bytes){client->items, client->items_size}, all, error);
    if (status == SKINK_OK) {
        status = skink_map_define(client->map, all->nodes, all->node_count, error);
    }
    if (status != SKINK_OK) {
        skink_definitions_free(&client->host, all);
        return status;
    }
    skink_release(&client->host, client->items);
    client->items = NULL;
    return SKINK_OK;
}

static skink_status read_file(skink_client *client, wire *from, skink_error *error) {
    skink_bytes given = wire_string(from);
    wire file = {wire_long_string(from)};
    skink_status status = wire_check(from, error);
    if (status != SKINK_OK) {
        return status;
    }
    if (given.size >= FILE_NAME_BYTES || memchr(given.start, '\0', given.size)) {
        return SKINK_FAIL(error, SKINK_ERROR_INPUT, "corrupt: a file has an impossible name");
    }
    char name[FILE_NAME_BYTES] = {0};
    memcpy(name, given.start, given.size);
    if (client->protocol >= FIRST_WITH_PACKED_MEDIA) {
        status =
            skink_unpack(client->decoder, SKINK_COMPRESSION_ZSTD, &(wire){file.rest}, &file, error);
    }
    if (status == SKINK_OK) {
        status = skink_client_add_file(client, SKINK_MEDIA_GAME, name, file.rest, error);
    }
    if (status == SKINK_OK && client->desc.hear_file) {
        client->desc.hear_file(client->desc.user, name, file.rest);
    }
    return status;
}

static skink_status read_media(skink_client *client, wire *from, skink_error *error) {
    wire_bytes(from, BUNCH_NUMBERS_BYTES);
    uint32_t count = wire_u32(from);
    skink_status status = wire_check(from, error);
    // A bad file costs no other. The first fault is the one that is told of, unless memory runs
    // out.
    for (; !from->is_short && status != SKINK_ERROR_MEMORY && count > 0; count--) {
        skink_error cause;
        skink_status own = read_file(client, from, &cause);
        if (own != SKINK_OK && (status == SKINK_OK || own == SKINK_ERROR_MEMORY)) {
            status = SKINK_FAIL(error, own, "%s", cause.message);
        }
    }
    return status;
}

static skink_status read_block(skink_client *client, wire *from, skink_error *error) {
    skink_block *block = &client->block;
    skink_status status =
        skink_decode_block(client->decoder, client->block_version, from->rest, block, error);
    return status == SKINK_OK ? skink_map_insert(client->map, block->position, block->voxels,
                                                 SKINK_BLOCK_LIVE, error)
                              : status;
}

// As in Luanti, an edit of a block that the client lacks is passed over: it will come whole.
static skink_status read_edit(skink_client *client, wire *from, bool has_node, skink_error *error) {
    int32_t node[3];
    for (size_t axis = 0; axis < 3; axis++) {
        node[axis] = (int16_t)wire_u16(from);
    }
    skink_voxel voxel = {SKINK_CONTENT_AIR};
    if (has_node) {
        voxel.content = wire_u16(from);
        voxel.param1 = wire_u8(from);
        voxel.param2 = wire_u8(from);
    }
    skink_status status = wire_check(from, error);
    status = status == SKINK_OK ? skink_map_set_node(client->map, node, voxel, error) : status;
    return status == SKINK_ERROR_MISSING ? SKINK_OK : status;
}

static skink_status read_added_node(skink_client *client, wire *from, skink_error *error) {
    return read_edit(client, from, true, error);
}

static skink_status read_removed_node(skink_client *client, wire *from, skink_error *error) {
    return read_edit(client, from, false, error);
}

typedef enum stage {
    STAGE_NEW,
    STAGE_GREETED,
    STAGE_DEFINED,
} stage;

typedef struct command {
    uint16_t number;
    stage earliest;
    const char *name;
    skink_status (*read)(skink_client *client, wire *from, skink_error *error);
} command;

static const command commands[] = {
    {0x02, STAGE_NEW, "HELLO", read_hello},
    {0x20, STAGE_DEFINED, "BLOCKDATA", read_block},
    {0x21, STAGE_DEFINED, "ADDNODE", read_added_node},
    {0x22, STAGE_DEFINED, "REMOVENODE", read_removed_node},
    {0x38, STAGE_GREETED, "MEDIA", read_media},
    {0x3a, STAGE_GREETED, "NODEDEF", read_nodes},
    {0x3d, STAGE_GREETED, "ITEMDEF", read_items},
};

static skink_status obey(skink_client *client, const command *given, wire *from,
                         skink_error *error) {
    stage reached = client->definitions.nodes ? STAGE_DEFINED
                    : client->protocol > 0    ? STAGE_GREETED
                                              : STAGE_NEW;
    if (reached < given->earliest) {
        return SKINK_FAIL(error, SKINK_ERROR_INPUT, "TOCLIENT_%s came before TOCLIENT_%s",
                          given->name, reached == STAGE_NEW ? "HELLO" : "NODEDEF");
    }
    skink_error cause;
    skink_status status = given->read(client, from, &cause);
    return status == SKINK_OK
               ? status
               : SKINK_FAIL(error, status, "TOCLIENT_%s: %s", given->name, cause.message);
}

skink_status skink_client_receive(skink_client *client, skink_bytes packet, skink_error *error) {
    wire from = {packet};
    uint16_t number = wire_u16(&from);
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        if (commands[i].number == number) {
            return obey(client, &commands[i], &from, error);
        }
    }
    return from.is_short ? SKINK_FAIL(error, SKINK_ERROR_INPUT, "a packet has no command")
                         : SKINK_OK;
}
