#include "texture/expression/text.h"

#include <string.h>

enum {
    BASE64_DIGIT_BITS = 6,
    BASE64_GROUP_DIGITS = 4
};

static span take_until(span *rest, char *separator) {
    span field = {rest->start, separator ? separator : rest->end};
    rest->start = separator ? separator + 1 : rest->end;
    return field;
}

span skink_take_field(span *rest, char separator) {
    return take_until(rest, memchr(rest->start, separator, span_length(*rest)));
}

span skink_take_argument(span *rest) {
    for (char *at = rest->start; at < rest->end; at++) {
        if (*at == ':' && (at == rest->start || at[-1] != ESCAPE)) {
            return take_until(rest, at);
        }
    }
    return take_until(rest, NULL);
}

static int lower_case(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : (unsigned char)letter;
}

int skink_compare_word(span text, const char *word) {
    for (; text.start < text.end; text.start++, word++) {
        if (lower_case(*text.start) != *word) {
            return lower_case(*text.start) - *word;
        }
    }
    return -*word;
}

bool skink_take_word(span *rest, const char *word) {
    size_t length = strlen(word);
    if (length > span_length(*rest) ||
        skink_compare_word((span){rest->start, rest->start + length}, word) != 0) {
        return false;
    }
    rest->start += length;
    return true;
}

static bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

static bool is_blank(char letter) {
    return letter == ' ' || (letter >= '\t' && letter <= '\r');
}

int32_t skink_read_number(span text) {
    const char *at = text.start;
    while (at < text.end && is_blank(*at)) {
        at++;
    }
    bool negative = at < text.end && *at == '-';
    if (negative || (at < text.end && *at == '+')) {
        at++;
    }
    uint64_t largest = (uint64_t)INT64_MAX + negative;
    uint64_t magnitude = 0;
    for (; at < text.end && is_digit(*at); at++) {
        unsigned digit = (unsigned)(*at - '0');
        magnitude = magnitude > (largest - digit) / 10 ? largest : magnitude * 10 + digit;
    }
    return (int32_t)(uint32_t)(negative ? 0 - magnitude : magnitude);
}

bool skink_is_all_digits(span text) {
    const char *at = text.start;
    while (at < text.end && is_digit(*at)) {
        at++;
    }
    return at == text.end && !span_is_empty(text);
}

// -1 for a character that is not a digit of base64.
static int base64_digit(char letter) {
    if (letter >= 'A' && letter <= 'Z') {
        return letter - 'A';
    }
    if (letter >= 'a' && letter <= 'z') {
        return letter - 'a' + 26;
    }
    if (is_digit(letter)) {
        return letter - '0' + 52;
    }
    return letter == '+' ? 62 : letter == '/' ? 63 : -1;
}

bool skink_decode_base64(span *text) {
    const char *digits_end = text->end;
    while (digits_end > text->start && digits_end[-1] == '=') {
        digits_end--;
    }
    size_t padding = (size_t)(text->end - digits_end);
    if (padding > 0 && (padding > 2 || span_length(*text) % BASE64_GROUP_DIGITS != 0)) {
        return false;
    }
    char *out = text->start;
    unsigned pending = 0;
    unsigned pending_bits = 0;
    for (const char *at = text->start; at < digits_end; at++) {
        int digit = base64_digit(*at);
        if (digit < 0) {
            return false;
        }
        pending = pending << BASE64_DIGIT_BITS | (unsigned)digit;
        pending_bits += BASE64_DIGIT_BITS;
        if (pending_bits >= 8) {
            pending_bits -= 8;
            *out++ = (char)(pending >> pending_bits);
            pending &= (1U << pending_bits) - 1;
        }
    }
    text->end = out;
    // What is left over must be zero bits, and fewer than a whole digit.
    return pending == 0 && pending_bits < BASE64_DIGIT_BITS;
}
