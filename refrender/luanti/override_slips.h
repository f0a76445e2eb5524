// Lines of an override.txt that were meant for a node, and do nothing to it.
#ifndef LUANTI_OVERRIDE_SLIPS_H
#define LUANTI_OVERRIDE_SLIPS_H

#include "luanti/media.h"

// Adds a message for each that bears on one of the `drawn` nodes, and for a pack whose file is
// itself misnamed.
void list_override_slips(const texture_overrides *overrides, const media_folder *pack,
                         const node_dump *nodes, const name_table *drawn, name_table *messages);

// Its parts. Each gives NULL if nothing is wrong; release the messages with free().
#define MISNAMED_OVERRIDE_FILE "%s goes unused; did you mean '" OVERRIDE_FILE "'?"
const media_file *next_misnamed_override_file(const media_folder *pack, const media_file *after);
char *describe_override_fault(const override_line *line);
char *describe_unknown_node(const override_line *line, const name_table *nodes);

// A pack may well dress the nodes of other mods, so only a near miss counts. This gives the first,
// and counts them.
const char *node_meant_by(const char *item, const name_table *nodes, size_t *count);

#endif
