// Flags whose values are places in a world, on Luanti's axes. Each reader leaves its output as it
// was if the flag is not given.
#ifndef CLI_PLACE_FLAGS_H
#define CLI_PLACE_FLAGS_H

#include "cli/command.h"
#include "support/grid.h"

// X,Y,Z, with or without fractions.
bool read_point_flag(const arguments *args, const char *name, vector *point, failure *why);

// X,Y,Z in whole nodes.
bool read_node_flag(const arguments *args, const char *name, grid_point *node, failure *why);

// X,Y,Z:X,Y,Z: any two opposite corners, both inside the box.
bool read_box_flag(const arguments *args, const char *name, grid_box *box, failure *why);

#endif
