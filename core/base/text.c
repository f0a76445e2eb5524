#include "base/text.h"

#define HASH_MULTIPLIER UINT64_C(0x9E3779B97F4A7C15) // 2^64 over the golden ratio

static uint64_t mix(uint64_t hash, uint64_t bytes) {
    hash = (hash ^ bytes) * HASH_MULTIPLIER;
    return hash ^ hash >> 32;
}

static uint64_t load(const char *at, size_t size) {
    uint64_t bytes = 0;
    memcpy(&bytes, at, size);
    return bytes;
}

// Hashing is most of the classifier's work, so it reads whole words, and lets the last overlap.
uint32_t skink_text_hash(skink_text text) {
    const char *end = text.start + text.length;
    uint64_t hash = mix(0, text.length);
    if (text.length >= sizeof(uint64_t)) {
        for (const char *at = text.start; at + sizeof(uint64_t) < end; at += sizeof(uint64_t)) {
            hash = mix(hash, load(at, sizeof(uint64_t)));
        }
        hash = mix(hash, load(end - sizeof(uint64_t), sizeof(uint64_t)));
    } else if (text.length >= sizeof(uint32_t)) {
        hash = mix(hash, load(text.start, sizeof(uint32_t)));
        hash = mix(hash, load(end - sizeof(uint32_t), sizeof(uint32_t)));
    } else {
        for (const char *at = text.start; at < end; at++) {
            hash = mix(hash, (uint8_t)*at);
        }
    }
    return (uint32_t)hash;
}
