// The packets that define a server's nodes and items.
#include "base/memory.h"
#include "base/text_set.h"
#include "protocol/decoder.h"
#include "protocol/features.h"

enum {
    OLDEST_PROTOCOL = 41,
    FIRST_PROTOCOL_WITH_ZSTD = 48,
    OLDEST_NODES_VERSION = 1,
    OLDEST_FEATURES_VERSION = 13,
    ITEMS_VERSION = 0,
    OLDEST_ITEM_VERSION = 6,
    QUOTED_NAME_BYTES = 200,
};

static const skink_tile unknown_tile = {"unknown_node.png"};

// From SKINK_CONTENT_UNKNOWN on. No server can change them.
static const skink_node built_in[] = {
    {"unknown", .tiles[SKINK_TILES_BASE] = {&unknown_tile, 1}},
    {"air", .drawtype = SKINK_DRAW_AIRLIKE, .paramtype = SKINK_PARAM_LIGHT,
     .sunlight_propagates = true, .passable = true},
    {"ignore", .drawtype = SKINK_DRAW_AIRLIKE, .passable = true},
};

typedef struct listing {
    skink_decoder *decoder;
    skink_compression compression;
    skink_pool pool;
    skink_node *nodes;
    size_t node_count;
    wire *features;       // by content: what follows the name
    skink_text_set names; // of the nodes
    uint16_t *content_of; // by a name's number in that set
} listing;

typedef struct entry {
    uint16_t content;
    uint8_t version;
    skink_bytes name;
    wire features;
} entry;

static skink_text as_text(skink_bytes bytes) {
    return (skink_text){(const char *)bytes.start, bytes.size};
}

static skink_status open_packet(listing *all, skink_bytes packet, wire *contents,
                                skink_error *error) {
    wire from = {packet};
    wire packed = {wire_long_string(&from)};
    packed.is_short = from.is_short;
    return skink_unpack(all->decoder, all->compression, &packed, contents, error);
}

static entry read_entry(wire *from) {
    entry read = {wire_u16(from)};
    read.features = (wire){wire_string(from)};
    read.version = wire_u8(&read.features);
    read.name = wire_string(&read.features);
    from->is_short |= read.features.is_short;
    return read;
}

static skink_status make_tables(listing *all, wire entries, size_t count, skink_error *error) {
    const skink_host *host = &all->decoder->host;
    size_t highest = SKINK_CONTENT_IGNORE;
    for (size_t i = 0; i < count && !entries.is_short; i++) {
        entry each = read_entry(&entries);
        highest = each.content > highest ? each.content : highest;
    }
    if (entries.is_short) {
        return wire_check(&entries, error);
    }
    if (highest >= skink_host_limits(host).node_kinds) {
        return SKINK_FAIL(error, SKINK_ERROR_LIMIT, "node %zu is past the limit of %u node kinds",
                          highest, (unsigned)skink_host_limits(host).node_kinds);
    }
    all->node_count = highest + 1;
    all->nodes = skink_pool_take(&all->pool, all->node_count, sizeof *all->nodes);
    all->features = skink_allocate_zeroed(host, all->node_count, sizeof *all->features, error);
    all->content_of = skink_allocate(host, all->node_count, sizeof *all->content_of, error);
    return all->nodes && all->features && all->content_of ? SKINK_OK : SKINK_ERROR_MEMORY;
}

// A number or a name that is taken stays with its first owner.
static skink_status claim(listing *all, const entry *each, skink_error *error) {
    uint32_t count = all->names.count;
    uint32_t number = 0;
    skink_status status = all->nodes[each->content].name || each->name.size == 0
                              ? SKINK_OK
                              : skink_text_set_add(&all->decoder->host, &all->names,
                                                   as_text(each->name), &number, error);
    if (status == SKINK_OK && all->names.count > count) {
        all->content_of[number] = each->content;
        all->nodes[each->content].name = skink_pool_text(&all->pool, each->name);
        all->features[each->content] = each->features;
    }
    return status;
}

static skink_status read_names(listing *all, wire entries, size_t count, skink_error *error) {
    skink_status status = SKINK_OK;
    for (size_t i = 0; status == SKINK_OK && i < sizeof built_in / sizeof *built_in; i++) {
        const char *name = built_in[i].name;
        entry own = {(uint16_t)(SKINK_CONTENT_UNKNOWN + i),
                     .name = {(const uint8_t *)name, strlen(name)}};
        status = claim(all, &own, error);
        all->nodes[own.content] = built_in[i];
    }
    for (size_t i = 0; status == SKINK_OK && i < count; i++) {
        entry each = read_entry(&entries);
        status = each.version >= OLDEST_FEATURES_VERSION
                     ? claim(all, &each, error)
                     : SKINK_FAIL(error, SKINK_ERROR_INPUT, "node %u is of the old version %u",
                                  each.content, each.version);
    }
    return status;
}

static skink_status read_all_features(listing *all, skink_error *error) {
    for (size_t i = 0; i < all->node_count; i++) {
        features_reader reader = {all->features[i], &all->pool, all->nodes, all->node_count};
        if (reader.from.rest.start) {
            skink_read_features(&reader, &all->nodes[i]);
        }
        if (all->pool.was_refused) {
            return SKINK_ERROR_MEMORY;
        }
        if (reader.fault || reader.from.is_short) {
            return SKINK_FAIL(error, SKINK_ERROR_INPUT, "node '%.*s' is corrupt: %s",
                              QUOTED_NAME_BYTES, all->nodes[i].name,
                              reader.fault ? reader.fault : "it ends too early");
        }
    }
    for (size_t i = 0; i < all->node_count; i++) {
        all->nodes[i] = all->nodes[i].name ? all->nodes[i] : built_in[0];
    }
    return SKINK_OK;
}

static skink_status read_nodes(listing *all, skink_bytes packet, skink_error *error) {
    wire from;
    skink_status status = open_packet(all, packet, &from, error);
    if (status != SKINK_OK) {
        return status;
    }
    unsigned version = wire_u8(&from);
    size_t count = wire_u16(&from);
    wire entries = {wire_long_string(&from)};
    entries.is_short = from.is_short;
    if (!from.is_short && version < OLDEST_NODES_VERSION) {
        return SKINK_FAIL(error, SKINK_ERROR_INPUT, "the nodes are of the old version %u", version);
    }
    status = make_tables(all, entries, count, error);
    status = status == SKINK_OK ? read_names(all, entries, count, error) : status;
    return status == SKINK_OK ? read_all_features(all, error) : status;
}

static skink_status read_descriptions(listing *all, skink_bytes packet, skink_error *error) {
    wire from;
    skink_status status = open_packet(all, packet, &from, error);
    if (status != SKINK_OK) {
        return status;
    }
    bool is_known = wire_u8(&from) == ITEMS_VERSION;
    for (size_t count = wire_u16(&from); is_known && count > 0 && !from.is_short; count--) {
        wire item = {wire_string(&from)};
        is_known = wire_u8(&item) >= OLDEST_ITEM_VERSION;
        wire_u8(&item); // its type
        uint32_t number = skink_text_set_find(&all->names, as_text(wire_string(&item)));
        skink_bytes description = wire_string(&item);
        if (number < all->names.count) {
            all->nodes[all->content_of[number]].description =
                skink_pool_text(&all->pool, description);
        }
        from.is_short |= item.is_short;
    }
    return is_known || from.is_short ? wire_check(&from, error)
                                     : SKINK_FAIL(error, SKINK_ERROR_INPUT,
                                                  "the items are of a version that is not read");
}

skink_status skink_decode_definitions(skink_decoder *decoder, uint32_t protocol, skink_bytes nodes,
                                      skink_bytes items, skink_definitions *definitions,
                                      skink_error *error) {
    *definitions = (skink_definitions){0};
    if (protocol < OLDEST_PROTOCOL) {
        return SKINK_FAIL(error, SKINK_ERROR_INPUT,
                          "protocol %u is older than Skink reads (from %d on)", (unsigned)protocol,
                          OLDEST_PROTOCOL);
    }
    const skink_host *host = &decoder->host;
    listing all = {decoder,
                   protocol >= FIRST_PROTOCOL_WITH_ZSTD ? SKINK_COMPRESSION_ZSTD
                                                        : SKINK_COMPRESSION_ZLIB,
                   {host}};
    skink_status status = read_nodes(&all, nodes, error);
    if (status == SKINK_OK && items.size > 0) {
        status = read_descriptions(&all, items, error);
    }
    if (all.pool.was_refused) {
        status = SKINK_FAIL(error, SKINK_ERROR_MEMORY, "out of memory for the node definitions");
    }
    skink_text_set_free(host, &all.names);
    skink_release(host, all.content_of);
    skink_release(host, all.features);
    *definitions = (skink_definitions){all.nodes, all.node_count, all.pool.chunks};
    if (status != SKINK_OK) {
        skink_definitions_free(host, definitions);
    }
    return status;
}

void skink_definitions_free(const skink_host *host, skink_definitions *definitions) {
    skink_pool_release(host, definitions->memory);
    *definitions = (skink_definitions){0};
}
