// Going through a block: cubes a row at a time, by bit masks, and other nodes one by one.
#ifndef SKINK_MESH_NEAR_SCAN_H
#define SKINK_MESH_NEAR_SCAN_H

#include "mesh/near/draft.h"

// Makes the table that skink_scan_block() reads the nodes through. The caller releases it.
uint64_t *skink_scan_table(const skink_host *host, const skink_content *content,
                           skink_error *error);

void skink_scan_block(draft *block, const uint64_t *table);

// Drafts all but the cube of a prepared node that has a shape, and returns whether it shows any.
bool skink_draw_shape(draft *block, const placed_node *node);

#endif
