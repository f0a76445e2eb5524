#include "formats/directx_tokens.h"

#include <stdlib.h>

#define SEPARATORS " \t\r\n\f\v;,"

enum {
    HEADER_BYTES = 16,
    FORM_OFFSET = 8, // in the header, after "xof " and a version
    FLOAT_SIZE_OFFSET = 12,
    FIELD_BYTES = 4,
    GUID_BYTES = 16,
};

enum {
    TOKEN_NAME = 1,
    TOKEN_STRING = 2,
    TOKEN_INTEGER = 3,
    TOKEN_GUID = 5,
    TOKEN_INTEGER_LIST = 6,
    TOKEN_FLOAT_LIST = 7,
    TOKEN_OPEN = 10,
    TOKEN_CLOSE = 11,
};

bool directx_open(const char *bytes, size_t size, directx_tokens *tokens, failure *why) {
    if (size < HEADER_BYTES || strncmp(bytes, "xof ", FIELD_BYTES) != 0) {
        return FAIL(why, "not a DirectX file: it has no header");
    }
    bool has_doubles = memcmp(bytes + FLOAT_SIZE_OFFSET, "0064", FIELD_BYTES) == 0;
    *tokens = (directx_tokens){{(const uint8_t *)bytes + HEADER_BYTES, size - HEADER_BYTES},
                               memcmp(bytes + FORM_OFFSET, "bin ", FIELD_BYTES) == 0,
                               has_doubles ? sizeof(double) : sizeof(float)};
    return tokens->is_binary || memcmp(bytes + FORM_OFFSET, "txt ", FIELD_BYTES) == 0 ||
           FAIL(why, "a compressed DirectX file, which Luanti does not read either");
}

static const char *past_separators(const char *text) {
    text += strspn(text, SEPARATORS);
    while (*text == '#' || strncmp(text, "//", 2) == 0) {
        text += strcspn(text, "\r\n");
        text += strspn(text, SEPARATORS);
    }
    return text;
}

static directx_token next_in_text(byte_reader *rest) {
    const char *text = past_separators((const char *)rest->next);
    take_bytes(rest, (size_t)(text - (const char *)rest->next));
    if (!*text) {
        return (directx_token){DIRECTX_END};
    }
    if (*text == '{' || *text == '}') {
        take_bytes(rest, 1);
        return (directx_token){*text == '{' ? DIRECTX_OPEN : DIRECTX_CLOSE};
    }
    size_t length = *text == '"' ? 1 + strcspn(text + 1, "\"") : strcspn(text, SEPARATORS "{}");
    length += *text == '"' && text[length] == '"';
    char *end = NULL;
    double number = strtod(text, &end);
    bool is_number = end != text && strchr("0123456789+-.", *text);
    return (directx_token){is_number ? DIRECTX_NUMBER : DIRECTX_WORD, number,
                           take_part(rest, length)};
}

static double take_listed(directx_tokens *tokens) {
    tokens->listed--;
    if (!tokens->lists_floats) {
        return take_word(&tokens->rest);
    }
    if (tokens->float_bytes == sizeof(float)) {
        return take_float(&tokens->rest);
    }
    uint64_t bits = take_little_endian(&tokens->rest, sizeof bits);
    double number = 0;
    memcpy(&number, &bits, sizeof number);
    return number;
}

static directx_token next_in_binary(directx_tokens *tokens) {
    byte_reader *rest = &tokens->rest;
    while (tokens->listed == 0 && has_more_bytes(rest)) {
        uint64_t code = take_little_endian(rest, sizeof(uint16_t));
        if (code == TOKEN_OPEN || code == TOKEN_CLOSE) {
            return (directx_token){code == TOKEN_OPEN ? DIRECTX_OPEN : DIRECTX_CLOSE};
        }
        if (code == TOKEN_NAME || code == TOKEN_STRING) {
            return (directx_token){DIRECTX_WORD, .word = take_part(rest, take_word(rest))};
        }
        take_bytes(rest, code == TOKEN_GUID ? GUID_BYTES : 0);
        bool is_list = code == TOKEN_INTEGER_LIST || code == TOKEN_FLOAT_LIST;
        tokens->listed = is_list ? take_word(rest) : code == TOKEN_INTEGER;
        tokens->lists_floats = code == TOKEN_FLOAT_LIST;
    }
    return has_more_bytes(rest) ? (directx_token){DIRECTX_NUMBER, take_listed(tokens)}
                                : (directx_token){DIRECTX_END};
}

directx_token directx_next(directx_tokens *tokens) {
    return tokens->is_binary ? next_in_binary(tokens) : next_in_text(&tokens->rest);
}
