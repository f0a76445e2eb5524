// Lua values that were written as JSON, read as Luanti reads a definition.
//
// Mods are careless and the engine forgiving, so a real dump holds flags that are numbers, unknown
// enum names and `false` for "unset". What a working mod can have registered draws at most a
// warning, and anything else is a failure. Both name the field. After a failure every call is
// harmless, so a caller checks once, at the end.
#ifndef FORMATS_LUA_VALUE_H
#define FORMATS_LUA_VALUE_H

#include "support/failure.h"
#include "support/memory.h"

#include <cJSON.h>

typedef LIST(const char *) text_list;

typedef struct lua_reader {
    arena *memory; // takes the strings that are read, and the warnings
    text_list *warnings;
    failure *why;
    bool failed;
} lua_reader;

typedef struct lua_value {
    lua_reader *reader;
    const cJSON *json;              // NULL for nil
    const struct lua_value *parent; // NULL for the definition itself
    const char *key;                // NULL for an element of a list
    size_t index;
} lua_value;

PRINTF_LIKE(2) void lua_fail(const lua_value *value, const char *format, ...);
PRINTF_LIKE(2) void lua_warn(const lua_value *value, const char *format, ...);

lua_value lua_field(const lua_value *table, const char *key);

// Counted from 0. A table that also has named fields is an object with the keys "1", "2"...
lua_value lua_element(const lua_value *table, size_t index);
size_t lua_length(const lua_value *table);

bool lua_is_table(const lua_value *value);

// False if the value is unset. Anything but a table is a failure.
bool lua_expect_table(const lua_value *value);

// Each gives `fallback`, or NULL, for a value that is unset.
const char *lua_text(lua_value value);
bool lua_flag(lua_value value, bool fallback);
double lua_number(lua_value value, double fallback, double least, double most);

// The place of a string among `names`, which may have gaps. 0 if it is unset or not there.
int lua_choice(lua_value value, const char *const *names, size_t count);

#endif
