// The text that Luanti's core.serialize() writes, read as data. Nothing in it is run.
#ifndef FORMATS_LUA_TEXT_H
#define FORMATS_LUA_TEXT_H

#include <cJSON.h>

#define LUA_RETURNED "return"

// An object whose member LUA_RETURNED is the value, for formats/lua_value.h to read; or NULL for
// any other text. A table may hold itself. Release it with cJSON_Delete().
cJSON *lua_text_read(const char *text);

#endif
