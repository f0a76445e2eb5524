// One node's definition, with the defaults that Luanti gives to what it leaves out.
#ifndef LUANTI_NODE_DEFINITION_H
#define LUANTI_NODE_DEFINITION_H

#include "formats/lua_value.h"

#include <skink/node.h>

// The node is named by the definition's key, and lives in its reader's memory.
skink_node read_node_definition(const lua_value *definition);

#endif
