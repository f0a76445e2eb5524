// Reads the fields of a binary format in turn. Reading past the end gives zeros and sets `overrun`,
// so that one check serves a run of reads.
#ifndef SUPPORT_BYTE_READER_H
#define SUPPORT_BYTE_READER_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct byte_reader {
    const uint8_t *next;
    size_t left;
    bool overrun;
} byte_reader;

// NULL past the end.
static inline const uint8_t *take_bytes(byte_reader *from, size_t size) {
    if (from->overrun || !from->next || size > from->left) {
        from->overrun = true;
        return NULL;
    }
    from->next += size;
    from->left -= size;
    return from->next - size;
}

static inline bool has_more_bytes(const byte_reader *from) {
    return from->left > 0 && !from->overrun;
}

// A reader of the next `size` bytes alone.
static inline byte_reader take_part(byte_reader *from, size_t size) {
    const uint8_t *start = take_bytes(from, size);
    return (byte_reader){start, start ? size : 0, from->overrun};
}

static inline uint64_t take_little_endian(byte_reader *from, size_t size) {
    const uint8_t *bytes = take_bytes(from, size);
    uint64_t number = 0;
    for (size_t i = size; bytes && i > 0; i--) {
        number = number << CHAR_BIT | bytes[i - 1];
    }
    return number;
}

static inline uint32_t take_big_endian(byte_reader *from, size_t size) {
    const uint8_t *bytes = take_bytes(from, size);
    uint32_t number = 0;
    for (size_t i = 0; bytes && i < size; i++) {
        number = number << CHAR_BIT | bytes[i];
    }
    return number;
}

static inline float as_float(uint32_t bits) {
    float number = 0;
    memcpy(&number, &bits, sizeof number);
    return number;
}

// These two are little-endian.
static inline uint32_t take_word(byte_reader *from) {
    return (uint32_t)take_little_endian(from, sizeof(uint32_t));
}

static inline float take_float(byte_reader *from) {
    return as_float(take_word(from));
}

#endif
