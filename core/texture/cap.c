#include "texture/resample.h"

enum {
    SMALLEST_TEXTURE_SIZE = 128,
    LARGEST_TEXTURE_SIZE = 512,
};

uint32_t skink_texture_size_snap(int64_t setting) {
    if (setting <= 0) {
        return 0;
    }
    uint32_t size = SMALLEST_TEXTURE_SIZE;
    while (size < LARGEST_TEXTURE_SIZE && setting >= size + size / 2) {
        size *= 2;
    }
    return size;
}

static uint32_t scaled_side(uint32_t side, uint64_t numerator, uint64_t denominator) {
    uint64_t scaled = (side * numerator + denominator / 2) / denominator;
    return scaled > 0 ? (uint32_t)scaled : 1;
}

bool skink_capped_size(uint32_t texture_size, uint32_t art_width, uint32_t art_height,
                       uint32_t *width, uint32_t *height) {
    if (texture_size == 0 || art_width == 0 || art_height == 0) {
        return false;
    }
    bool width_is_denser = (uint64_t)*width * art_height >= (uint64_t)*height * art_width;
    uint64_t allowed = (uint64_t)texture_size * (width_is_denser ? art_width : art_height);
    uint64_t present = (uint64_t)ART_TEXELS_PER_NODE * (width_is_denser ? *width : *height);
    if (present <= allowed) {
        return false;
    }
    *width = scaled_side(*width, allowed, present);
    *height = scaled_side(*height, allowed, present);
    return true;
}
