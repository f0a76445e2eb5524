// One node's definition, with the defaults that Luanti gives to what it leaves out.
#ifndef LUANTI_NODE_DEFINITION_H
#define LUANTI_NODE_DEFINITION_H

#include "formats/lua_value.h"

#include <skink/node.h>

// The node keeps `name`, and the rest of it lives in the reader's memory.
skink_node read_node_definition(const char *name, const json_field *definition);

#endif
