// Lines of an override.txt that were meant for a node, and do nothing to it.
#ifndef LUANTI_OVERRIDE_SLIPS_H
#define LUANTI_OVERRIDE_SLIPS_H

#include "luanti/media.h"

// Adds a message for each that bears on one of the `drawn` nodes, and for a pack whose file is
// itself misnamed.
void list_override_slips(const texture_overrides *overrides, const media_folder *pack,
                         const node_dump *nodes, const name_table *drawn, name_table *messages);

#endif
