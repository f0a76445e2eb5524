// Fields of JSON that were Lua values, read as Luanti reads a definition.
//
// Mods are careless and the engine forgiving, so a real dump holds flags that are numbers, unknown
// enum names and `false` for "unset". What a working mod can have registered draws at most a
// warning, and anything else a complaint.
#ifndef FORMATS_LUA_VALUE_H
#define FORMATS_LUA_VALUE_H

#include "formats/json_field.h"

// Nil is absent.
json_field lua_field(const json_field *table, const char *key);

// Counted from 0. A table that also has named fields is an object with the keys "1", "2"...
json_field lua_element(const json_field *table, size_t index);
size_t lua_length(const json_field *table);

bool lua_is_table(const json_field *field);

// False if the field is unset. Complains of anything but a table.
bool lua_expect_table(const json_field *field);

// Each gives `fallback`, or NULL, for a field that is unset. The reader's memory owns the text.
const char *lua_text(json_field field);
bool lua_flag(json_field field, bool fallback);
double lua_number(json_field field, double fallback, double least, double most);

// The place of a string among `names`, which may have gaps. 0 if it is unset or not there.
int lua_choice(json_field field, const char *const *names, size_t count);

#endif
