#include "formats/lua_value.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LUA_NUMBER_FORMAT "%.14g"

enum {
    MAX_TABLE_ENTRIES = 4096 // finding one takes a walk along them all
};

static json_field member(const json_field *table, const cJSON *value, field_step step) {
    return field_within(table, cJSON_IsNull(value) ? NULL : value, step);
}

static const cJSON *find_key(const cJSON *table, const char *key) {
    return cJSON_IsObject(table) ? cJSON_GetObjectItemCaseSensitive(table, key) : NULL;
}

json_field lua_field(const json_field *table, const char *key) {
    return member(table, find_key(table->value, key), (field_step){key});
}

json_field lua_element(const json_field *table, size_t index) {
    field_step step = {.place = (uint32_t)index, .is_item = true};
    if (cJSON_IsArray(table->value)) {
        return member(table, cJSON_GetArrayItem(table->value, (int)index), step);
    }
    char key[sizeof "18446744073709551615"];
    snprintf(key, sizeof key, "%zu", index + 1);
    return member(table, find_key(table->value, key), step);
}

size_t lua_length(const json_field *table) {
    if (cJSON_IsArray(table->value)) {
        return (size_t)cJSON_GetArraySize(table->value);
    }
    size_t length = 0;
    while (lua_element(table, length).value) {
        length++;
    }
    return length;
}

static void object_to(json_field field, const char *expected) {
    (field.reader->is_lenient ? warn_of : complain)(field, "expected %s", expected);
}

// Mods write `condition and value`, so a flag may stand in for any field.
static bool is_set(const json_field *field) {
    if (cJSON_IsTrue(field->value)) {
        warn_of(*field, "true is ignored");
    }
    return field->value && !cJSON_IsBool(field->value);
}

bool lua_is_table(const json_field *field) {
    return cJSON_IsArray(field->value) || cJSON_IsObject(field->value);
}

bool lua_expect_table(const json_field *field) {
    if (is_set(field) && !lua_is_table(field)) {
        object_to(*field, "a list or an object");
    }
    if (cJSON_GetArraySize(field->value) > MAX_TABLE_ENTRIES) {
        complain(*field, "past the limit of %d entries for a table", MAX_TABLE_ENTRIES);
        return false;
    }
    return lua_is_table(field);
}

const char *lua_text(json_field field) {
    if (!is_set(&field)) {
        return NULL;
    }
    if (cJSON_IsNumber(field.value) && field.reader->is_lenient) {
        return arena_adopt(field.reader->memory,
                           format_text(LUA_NUMBER_FORMAT, field.value->valuedouble));
    }
    if (!cJSON_IsString(field.value)) {
        object_to(field, "a string");
        return NULL;
    }
    return arena_adopt(field.reader->memory, or_exit(strdup(field.value->valuestring)));
}

bool lua_flag(json_field field, bool fallback) {
    if (cJSON_IsBool(field.value)) {
        return cJSON_IsTrue(field.value);
    }
    if (lua_is_table(&field)) {
        object_to(field, "true or false");
    } else if (field.value) {
        warn_of(field, "ignored, as it is neither true nor false");
    }
    return fallback;
}

double lua_number(json_field field, double fallback, double least, double most) {
    if (!is_set(&field)) {
        return fallback;
    }
    double number = cJSON_GetNumberValue(field.value);
    if (cJSON_IsString(field.value)) {
        // Lua converts a string that spells a number.
        char *end = NULL;
        double spelt = strtod(field.value->valuestring, &end);
        number = end != field.value->valuestring && !*end ? spelt : NAN;
    }
    if (isnan(number)) {
        object_to(field, "a number");
        return fallback;
    }
    return fmax(least, fmin(most, number));
}

int lua_choice(json_field field, const char *const *names, size_t count) {
    const char *name = lua_text(field);
    if (!name || !*name) {
        return 0;
    }
    for (size_t i = 0; i < count; i++) {
        if (names[i] && strcmp(name, names[i]) == 0) {
            return (int)i;
        }
    }
    warn_of(field, "the unknown value '%s' is ignored", name);
    return 0;
}
