// One node's definition on the wire, which Luanti calls its content features.
#ifndef SKINK_PROTOCOL_FEATURES_H
#define SKINK_PROTOCOL_FEATURES_H

#include "protocol/pool.h"
#include "protocol/wire.h"

typedef struct features_reader {
    wire from; // after the version and the name
    skink_pool *pool;
    const skink_node *nodes; // they all have their names, for connections
    size_t node_count;
    const char *fault; // NULL, or what is malformed
} features_reader;

// A value that a later Luanti may add reads as that Luanti's own older clients read it.
void skink_read_features(features_reader *reader, skink_node *node);

#endif
