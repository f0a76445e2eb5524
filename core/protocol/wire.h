// Luanti's big-endian fields, read in turn. Past the end they are zeros, so that one check serves a
// run of reads.
#ifndef SKINK_PROTOCOL_WIRE_H
#define SKINK_PROTOCOL_WIRE_H

#include "base/error.h"
#include "skink/protocol.h"

enum {
    WIRE_UNITS_PER_NODE = 10
};

typedef struct wire {
    skink_bytes rest;
    bool is_short;
} wire;

static inline skink_bytes wire_bytes(wire *from, size_t size) {
    from->is_short |= size > from->rest.size;
    if (from->is_short || size == 0) {
        return (skink_bytes){(const uint8_t *)"", 0};
    }
    skink_bytes taken = {from->rest.start, size};
    from->rest = (skink_bytes){taken.start + size, from->rest.size - size};
    return taken;
}

static inline uint32_t wire_number(wire *from, size_t size) {
    skink_bytes field = wire_bytes(from, size);
    uint32_t number = 0;
    for (size_t i = 0; i < field.size; i++) {
        number = number << 8 | field.start[i];
    }
    return number;
}

static inline uint8_t wire_u8(wire *from) {
    return (uint8_t)wire_number(from, sizeof(uint8_t));
}

static inline uint16_t wire_u16(wire *from) {
    return (uint16_t)wire_number(from, sizeof(uint16_t));
}

static inline uint32_t wire_u32(wire *from) {
    return wire_number(from, sizeof(uint32_t));
}

static inline skink_bytes wire_string(wire *from) {
    return wire_bytes(from, wire_u16(from));
}

static inline skink_bytes wire_long_string(wire *from) {
    return wire_bytes(from, wire_u32(from));
}

static inline skink_status wire_check(const wire *from, skink_error *error) {
    return from->is_short ? SKINK_FAIL(error, SKINK_ERROR_INPUT, "corrupt: it ends too early")
                          : SKINK_OK;
}

#endif
