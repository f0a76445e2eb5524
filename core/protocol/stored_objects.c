#include "protocol/stored_objects.h"

#include <string.h>

enum {
    LUA_ENTITY_TYPE = 7,
    FIRST_METADATA_WITH_PRIVACY = 2,
    FIXED_POINT_ONE = 1000,
    NODE_PLACE_BYTES = 2,
    HEALTH_AND_VELOCITY_BYTES = 14,
};

// It is lines of text, of which no length is given.
static void skip_inventory(wire *from) {
    static const char last_line[] = "EndInventory\n";
    for (bool is_last = false; !is_last && !from->is_short;) {
        size_t size = 0;
        while (size < from->rest.size && from->rest.start[size] != '\n') {
            size++;
        }
        skink_bytes line = wire_bytes(from, size + 1);
        is_last =
            line.size == sizeof last_line - 1 && memcmp(line.start, last_line, line.size) == 0;
    }
}

void skink_skip_node_metadata(wire *from) {
    unsigned version = wire_u8(from);
    for (unsigned nodes = version > 0 ? wire_u16(from) : 0; nodes > 0; nodes--) {
        wire_bytes(from, NODE_PLACE_BYTES);
        for (uint32_t fields = wire_u32(from); fields > 0 && !from->is_short; fields--) {
            wire_string(from);
            wire_long_string(from);
            wire_bytes(from, version >= FIRST_METADATA_WITH_PRIVACY);
        }
        skip_inventory(from);
    }
}

static double read_fixed_point(wire *from) {
    return (int32_t)wire_u32(from) / (double)FIXED_POINT_ONE;
}

// Older forms end sooner, and what they lack reads as 0.
static void read_entity(wire *from, skink_stored_entity *entity) {
    wire_u8(from); // its version
    entity->name = wire_string(from);
    entity->state = wire_long_string(from);
    wire_bytes(from, HEALTH_AND_VELOCITY_BYTES);
    entity->rotation[1] = read_fixed_point(from);
    wire_u8(from); // its second version
    entity->rotation[0] = read_fixed_point(from);
    entity->rotation[2] = read_fixed_point(from);
}

void skink_read_stored_objects(wire *from, const skink_block_callbacks *callbacks) {
    wire_u8(from); // their version
    for (unsigned count = wire_u16(from); count > 0 && !from->is_short; count--) {
        unsigned type = wire_u8(from);
        skink_stored_entity entity = {0};
        for (size_t axis = 0; axis < 3; axis++) {
            entity.position[axis] = read_fixed_point(from) / WIRE_UNITS_PER_NODE;
        }
        wire data = {wire_string(from)};
        if (callbacks->entity && type == LUA_ENTITY_TYPE && !from->is_short) {
            read_entity(&data, &entity);
            callbacks->entity(callbacks->user, &entity);
        }
    }
}
