// The node definitions that one scene is drawn with.
#ifndef SCENE_NODE_KINDS_H
#define SCENE_NODE_KINDS_H

#include "luanti/media.h"
#include "luanti/node_dump.h"
#include "support/name_table.h"

typedef struct node_kinds {
    // The game's and the engine's own two, with every override.txt applied.
    // A kind indexes its nodes; one past the last is an unknown node.
    node_dump dump;
    texture_overrides overrides;
    name_table needed; // the names that kind_of() was asked for, with aliases resolved
} node_kinds;

// `game` must outlive the kinds, which must be freed even if this fails.
bool node_kinds_init(const node_dump *game, media_library *media, node_kinds *kinds, failure *why);
void node_kinds_free(node_kinds *kinds);

uint16_t kind_of(node_kinds *kinds, const char *name);

#endif
