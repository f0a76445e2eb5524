#include "texture/rank.h"

#include <string.h>

// Floats that are not negative are in the order of their bits, so the answer is found a byte at a
// time from the top. Unlike qsort this takes no memory behind the host's back.
float skink_value_of_rank(const float *values, size_t count, size_t rank) {
    uint32_t found = 0;
    uint32_t known_bits = 0;
    for (int shift = 24; shift >= 0; shift -= 8) {
        size_t counts[UINT8_MAX + 1] = {0};
        for (size_t i = 0; i < count; i++) {
            uint32_t bits = 0;
            memcpy(&bits, &values[i], sizeof bits);
            counts[bits >> shift & UINT8_MAX] += (bits & known_bits) == found;
        }
        uint32_t byte = 0;
        while (byte < UINT8_MAX && rank >= counts[byte]) {
            rank -= counts[byte++];
        }
        found |= byte << shift;
        known_bits |= (uint32_t)UINT8_MAX << shift;
    }
    float value = 0;
    memcpy(&value, &found, sizeof value);
    return value;
}
