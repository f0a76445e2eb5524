#include "material/text.h"

bool skink_text_starts_with(skink_text text, const char *prefix) {
    size_t length = strlen(prefix);
    return text.length >= length && memcmp(text.start, prefix, length) == 0;
}

bool skink_text_ends_with(skink_text text, const char *suffix) {
    size_t length = strlen(suffix);
    return text.length >= length && memcmp(text.start + text.length - length, suffix, length) == 0;
}

bool skink_text_contains(skink_text text, skink_text part) {
    for (size_t at = 0; at + part.length <= text.length; at++) {
        if (text.start[at] == part.start[0] &&
            memcmp(text.start + at, part.start, part.length) == 0) {
            return true;
        }
    }
    return false;
}

bool skink_text_next(skink_text *rest, char separator, skink_text *word) {
    const char *end = rest->start + rest->length;
    const char *start = rest->start;
    while (start < end && *start == separator) {
        start++;
    }
    const char *stop = memchr(start, separator, (size_t)(end - start));
    stop = stop ? stop : end;
    *word = (skink_text){start, (size_t)(stop - start)};
    *rest = (skink_text){stop, (size_t)(end - stop)};
    return word->length > 0;
}

bool skink_text_has_word(skink_text text, char separator, skink_text word) {
    for (skink_text next; skink_text_next(&text, separator, &next);) {
        if (skink_text_equals(next, word)) {
            return true;
        }
    }
    return false;
}

skink_text skink_local_name(const char *name) {
    const char *colon = name ? strchr(name, ':') : NULL;
    return skink_text_of(colon ? colon + 1 : name);
}

skink_text skink_tile_base(const char *tile) {
    const char *caret = tile ? strchr(tile, '^') : NULL;
    return caret ? (skink_text){tile, (size_t)(caret - tile)} : skink_text_of(tile);
}
