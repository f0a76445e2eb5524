#include "skink/colour.h"
#include "texture/expression/colour.h"

enum {
    LONGEST_COLOUR = sizeof "lightgoldenrodyellow#AA"
};

bool skink_colour_parse(const char *text, uint8_t rgba[4]) {
    char copy[LONGEST_COLOUR];
    size_t length = strlen(text);
    if (length >= sizeof copy) {
        return false;
    }
    memcpy(copy, text, length + 1);
    pixel colour = 0;
    bool is_colour = skink_read_colour((span){copy, copy + length}, &colour);
    if (is_colour) {
        store_pixel(rgba, 0, colour);
    }
    return is_colour;
}
