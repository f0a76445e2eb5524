// What a stored block has after its nodes.
#ifndef SKINK_PROTOCOL_STORED_OBJECTS_H
#define SKINK_PROTOCOL_STORED_OBJECTS_H

#include "protocol/wire.h"

void skink_skip_node_metadata(wire *from);

// Tells the callbacks of those that are a mod's entities.
void skink_read_stored_objects(wire *from, const skink_block_callbacks *callbacks);

#endif
