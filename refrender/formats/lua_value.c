#include "formats/lua_value.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_TABLE_ENTRIES = 4096, // finding one takes a walk along them all
    QUOTED_NAME_BYTES = 200,
};

static char *path_of(const lua_value *value) {
    if (!value->parent) {
        return format_text("node '%.*s'", QUOTED_NAME_BYTES, value->key);
    }
    char *outer = path_of(value->parent);
    const char *separator = value->parent->parent ? "." : ": ";
    char *path = value->key ? format_text("%s%s%s", outer, separator, value->key)
                            : format_text("%s[%zu]", outer, value->index);
    free(outer);
    return path;
}

__attribute__((format(printf, 2, 0))) static const char *
complaint(const lua_value *value, const char *format, va_list values) {
    char cause[FAILURE_MESSAGE_BYTES];
    vsnprintf(cause, sizeof cause, format, values);
    char *path = path_of(value);
    char *text = format_text("%s: %s", path, cause);
    free(path);
    return arena_adopt(value->reader->memory, text);
}

void lua_fail(const lua_value *value, const char *format, ...) {
    if (value->reader->failed) {
        return;
    }
    va_list values;
    va_start(values, format);
    describe_failure(value->reader->why, EXIT_BAD_INPUT, "%s", complaint(value, format, values));
    va_end(values);
    value->reader->failed = true;
}

void lua_warn(const lua_value *value, const char *format, ...) {
    va_list values;
    va_start(values, format);
    LIST_APPEND(value->reader->warnings, complaint(value, format, values));
    va_end(values);
}

static lua_value member(const lua_value *table, const cJSON *json, const char *key, size_t index) {
    return (lua_value){table->reader, cJSON_IsNull(json) ? NULL : json, table, key, index};
}

static const cJSON *find_key(const cJSON *table, const char *key) {
    return cJSON_IsObject(table) ? cJSON_GetObjectItemCaseSensitive(table, key) : NULL;
}

lua_value lua_field(const lua_value *table, const char *key) {
    return member(table, find_key(table->json, key), key, 0);
}

lua_value lua_element(const lua_value *table, size_t index) {
    if (cJSON_IsArray(table->json)) {
        return member(table, cJSON_GetArrayItem(table->json, (int)index), NULL, index);
    }
    char key[sizeof "18446744073709551615"];
    snprintf(key, sizeof key, "%zu", index + 1);
    return member(table, find_key(table->json, key), NULL, index);
}

size_t lua_length(const lua_value *table) {
    if (cJSON_IsArray(table->json)) {
        return (size_t)cJSON_GetArraySize(table->json);
    }
    size_t length = 0;
    while (lua_element(table, length).json) {
        length++;
    }
    return length;
}

// Mods write `condition and value`, so a flag may stand in for any field.
static bool is_set(const lua_value *value) {
    if (cJSON_IsTrue(value->json)) {
        lua_warn(value, "true is ignored");
    }
    return value->json && !cJSON_IsBool(value->json);
}

bool lua_is_table(const lua_value *value) {
    return cJSON_IsArray(value->json) || cJSON_IsObject(value->json);
}

bool lua_expect_table(const lua_value *value) {
    if (is_set(value) && !lua_is_table(value)) {
        lua_fail(value, "expected a list or an object");
    }
    if (cJSON_GetArraySize(value->json) > MAX_TABLE_ENTRIES) {
        lua_fail(value, "past the limit of %d entries for a table", MAX_TABLE_ENTRIES);
        return false;
    }
    return lua_is_table(value);
}

const char *lua_text(lua_value value) {
    if (!is_set(&value)) {
        return NULL;
    }
    if (!cJSON_IsString(value.json)) {
        lua_fail(&value, "expected a string");
        return NULL;
    }
    return arena_adopt(value.reader->memory, or_exit(strdup(value.json->valuestring)));
}

bool lua_flag(lua_value value, bool fallback) {
    if (cJSON_IsBool(value.json)) {
        return cJSON_IsTrue(value.json);
    }
    if (lua_is_table(&value)) {
        lua_fail(&value, "expected true or false");
    } else if (value.json) {
        lua_warn(&value, "ignored, as it is neither true nor false");
    }
    return fallback;
}

double lua_number(lua_value value, double fallback, double least, double most) {
    if (!is_set(&value)) {
        return fallback;
    }
    double number = cJSON_GetNumberValue(value.json);
    if (cJSON_IsString(value.json)) {
        // Lua converts a string that spells a number.
        char *end = NULL;
        double spelt = strtod(value.json->valuestring, &end);
        number = end != value.json->valuestring && !*end ? spelt : NAN;
    }
    if (isnan(number)) {
        lua_fail(&value, "expected a number");
        return fallback;
    }
    return fmax(least, fmin(most, number));
}

int lua_choice(lua_value value, const char *const *names, size_t count) {
    const char *name = lua_text(value);
    if (!name || !*name) {
        return 0;
    }
    for (size_t i = 0; i < count; i++) {
        if (names[i] && strcmp(name, names[i]) == 0) {
            return (int)i;
        }
    }
    lua_warn(&value, "the unknown value '%s' is ignored", name);
    return 0;
}
