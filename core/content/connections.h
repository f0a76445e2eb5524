// Which nodes answer to each name and group that some node's `connects_to` has.
#ifndef SKINK_CONTENT_CONNECTIONS_H
#define SKINK_CONTENT_CONNECTIONS_H

#include "base/text_set.h"
#include "skink/node.h"

typedef struct target_member {
    uint32_t node;
    uint32_t next; // its place and 1, or 0 at the end
} target_member;

typedef struct target_set {
    skink_text_set texts;
    uint32_t *firsts; // by a text's number, as a member's `next`
} target_set;

typedef struct connection_index {
    target_set names;
    target_set groups;
    target_member *members;
    size_t member_count;
    size_t member_capacity;
    size_t node_count;
} connection_index;

// `index` starts zeroed, and must be freed even if this fails.
skink_status skink_index_connections(const skink_host *host, const skink_node *nodes,
                                     size_t node_count, connection_index *index,
                                     skink_error *error);

void skink_connection_index_free(const skink_host *host, connection_index *index);

// A bit for each node that `node`, which is one of them, connects to. NULL if memory runs out.
uint8_t *skink_find_connections(const skink_host *host, const connection_index *index,
                                const skink_node *node, skink_error *error);

#endif
