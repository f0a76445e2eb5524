// The flags that let images differ a little.
#ifndef CLI_TOLERANCE_FLAGS_H
#define CLI_TOLERANCE_FLAGS_H

#include "cli/command.h"
#include "gate/flip_figures.h"

// --tolerant, --flip-mean and --flip-max.
extern const flag tolerance_flags[];

// Sets `*tolerance` to NULL without --tolerant, and otherwise to the limits, which `memory` owns.
bool read_tolerance_flags(const arguments *args, arena *memory, const flip_tolerance **tolerance,
                          failure *why);

#endif
