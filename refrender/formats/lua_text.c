// What is used twice is first put in a table called `_`, and then filled in:
//     local _={};_[1]={};_[1][1]="a.png";return {textures=_[1],["base"]=_[1]}
#include "formats/lua_text.h"

#include "support/memory.h"
#include "support/text.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

enum {
    MAX_DEPTH = 64,
    DECIMAL = 10,
    ESCAPE_DIGITS = 3,
};

typedef struct parser {
    const char *next;
    cJSON *document; // it has each shared value under its number
    int depth;
    bool failed;
} parser;

static bool accept(parser *text, const char *word) {
    text->next += strspn(text->next, " \t\r\n");
    bool is_there = !text->failed && starts_with(text->next, word);
    text->next += is_there ? strlen(word) : 0;
    return is_there;
}

static void expect(parser *text, const char *word) {
    text->failed |= !accept(text, word);
}

static char read_escape(parser *text) {
    int code = 0;
    int digits = 0;
    for (; digits < ESCAPE_DIGITS && isdigit((unsigned char)*text->next); digits++) {
        code = code * DECIMAL + *text->next++ - '0';
    }
    if (digits > 0 || !*text->next) {
        return (char)code;
    }
    char letter = *text->next++;
    return (char)(letter == 'r' ? '\r' : letter == 'n' ? '\n' : letter);
}

// After its opening quote.
static cJSON *read_string(parser *text) {
    LIST(char) bytes = {0};
    while (*text->next && *text->next != '"') {
        char letter = *text->next++;
        LIST_APPEND(&bytes, letter == '\\' ? read_escape(text) : letter);
    }
    LIST_APPEND(&bytes, '\0');
    expect(text, "\"");
    cJSON *string = cJSON_CreateString(bytes.items);
    free(bytes.items);
    return string;
}

// Nil, a function and a number that is not finite are all null.
static cJSON *read_plain_value(parser *text) {
    static const char *const nulls[] = {"nil", "0/0", "1/0", "-1/0", "math.huge", "-math.huge"};
    for (size_t i = 0; i < COUNT_OF(nulls); i++) {
        if (accept(text, nulls[i])) {
            return cJSON_CreateNull();
        }
    }
    if (accept(text, "loadstring(\"")) {
        cJSON_Delete(read_string(text));
        expect(text, ")");
        return cJSON_CreateNull();
    }
    bool is_true = accept(text, "true");
    if (is_true || accept(text, "false")) {
        return cJSON_CreateBool(is_true);
    }
    char *end = NULL;
    double number = strtod(text->next, &end);
    text->failed |= end == text->next;
    text->next = end;
    return isfinite(number) ? cJSON_CreateNumber(number) : cJSON_CreateNull();
}

static cJSON *read_value(parser *text);

// After its opening bracket. Release it with free().
static char *read_index(parser *text) {
    cJSON *key = read_value(text);
    char *name = cJSON_IsNumber(key)
                     ? format_text("%.17g", key->valuedouble)
                     : format_text("%s", cJSON_IsString(key) ? key->valuestring : "");
    cJSON_Delete(key);
    expect(text, "]");
    return name;
}

// A name that `=` follows, or NULL. Release it with free().
static char *read_field_name(parser *text) {
    size_t length = strspn(text->next, NAME_LETTERS);
    if (length == 0 || text->next[length + strspn(text->next + length, " ")] != '=') {
        return NULL;
    }
    text->next += length;
    return or_exit(strndup(text->next - length, length));
}

// It takes over `key`.
static void read_member(parser *text, cJSON *table, char *key) {
    cJSON *value = read_value(text);
    if (!cJSON_IsObject(table) || table->type & cJSON_IsReference ||
        !cJSON_AddItemToObject(table, key, value)) {
        cJSON_Delete(value);
        text->failed = true;
    }
    free(key);
}

// After its opening brace.
static cJSON *read_table(parser *text) {
    cJSON *table = cJSON_CreateObject();
    for (size_t length = 0; !text->failed && !accept(text, "}"); accept(text, ",")) {
        char *key = accept(text, "[") ? read_index(text) : read_field_name(text);
        if (key) {
            expect(text, "=");
        }
        read_member(text, table, key ? key : format_text("%zu", ++length));
    }
    return table;
}

// Nothing is copied, so no text can make much of little.
static cJSON *read_shared_value(parser *text) {
    char *number = read_index(text);
    const cJSON *shared = cJSON_GetObjectItemCaseSensitive(text->document, number);
    free(number);
    return cJSON_IsObject(shared)   ? cJSON_CreateObjectReference(shared->child)
           : cJSON_IsString(shared) ? cJSON_CreateStringReference(shared->valuestring)
                                    : cJSON_CreateNull();
}

static cJSON *read_value(parser *text) {
    text->failed |= ++text->depth > MAX_DEPTH;
    cJSON *value = accept(text, "\"")   ? read_string(text)
                   : accept(text, "{")  ? read_table(text)
                   : accept(text, "_[") ? read_shared_value(text)
                                        : read_plain_value(text);
    text->depth--;
    return or_exit(value);
}

// After its "_[".
static void read_assignment(parser *text) {
    cJSON *table = text->document;
    char *key = read_index(text);
    bool is_index = accept(text, "[");
    if (is_index || accept(text, ".")) {
        table = cJSON_GetObjectItemCaseSensitive(table, key);
        free(key);
        key = is_index ? read_index(text) : read_field_name(text);
    }
    expect(text, "=");
    read_member(text, table, key);
    accept(text, ";");
}

cJSON *lua_text_read(const char *text) {
    parser own = {text, or_exit(cJSON_CreateObject())};
    if (accept(&own, "local _")) {
        expect(&own, "=");
        expect(&own, "{}");
        accept(&own, ";");
    }
    while (accept(&own, "_[")) {
        read_assignment(&own);
    }
    expect(&own, "return");
    read_member(&own, own.document, format_text(LUA_RETURNED));
    if (own.failed) {
        cJSON_Delete(own.document);
    }
    return own.failed ? NULL : own.document;
}
