// A game's node definitions, as JSON in either of two forms (docs/classifier.md):
// - an object with `nodes`, the definitions by name, and perhaps `aliases`;
// - Goanna's array of definitions, each with its `name`.
#ifndef LUANTI_NODE_DUMP_H
#define LUANTI_NODE_DUMP_H

#include "formats/json_field.h"

#include <skink/node.h>

typedef struct node_alias {
    const char *name;
    const char *target; // perhaps another alias, or an item that is no node
} node_alias;

// Zeroed, it is empty.
typedef struct node_dump {
    LIST(skink_node) nodes;   // by name, so that nothing depends on the file's order
    LIST(node_alias) aliases; // by name
    cJSON *entities;          // their properties by name; NULL in a dump that has none
    cJSON *items;             // how they are shown when dropped, by name
    text_list warnings;       // fields that were passed over, as Luanti passes over them
    bool is_from_server;      // which has accepted every definition
    arena memory;
} node_dump;

// Keys that a dump does not have are ignored, so `json` may be a larger document. The dump keeps
// no pointer into it. A failure names the node and the field, and leaves the dump empty.
bool node_dump_read_json(const cJSON *json, node_dump *dump, failure *why);

// The same from a file. It also says the first few warnings.
bool node_dump_read_file(const char *path, node_dump *dump, failure *why);

typedef struct refused_node {
    const char *name;
    const char *cause;
} refused_node;

typedef LIST(refused_node) refused_nodes;

// The same, but a malformed definition is left out and listed. The dump owns the list's text.
bool node_dump_salvage_file(const char *path, node_dump *dump, refused_nodes *refused,
                            failure *why);

// The node that has this name, or to which its aliases lead. NULL if there is none.
const skink_node *node_dump_find(const node_dump *dump, const char *name);

void node_dump_free(node_dump *dump);

#endif
