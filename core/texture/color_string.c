#include "skink/color.h"
#include "texture/expression/color.h"

enum {
    LONGEST_COLOR = sizeof "lightgoldenrodyellow#AA"
};

bool skink_color_parse(const char *text, uint8_t rgba[4]) {
    char copy[LONGEST_COLOR];
    size_t length = strlen(text);
    if (length >= sizeof copy) {
        return false;
    }
    memcpy(copy, text, length + 1);
    pixel color = 0;
    bool is_color = skink_read_color((span){copy, copy + length}, &color);
    if (is_color) {
        store_pixel(rgba, 0, color);
    }
    return is_color;
}
