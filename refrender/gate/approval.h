// Replacing a golden, all at once.
#ifndef GATE_APPROVAL_H
#define GATE_APPROVAL_H

#include "gate/run.h"

// The new golden is written beside the old, and the two folders then change places in one step.
// Where the file system cannot do that, the finished files are moved over one by one.
bool approve_golden(const fixture_run *run, const char *folder, failure *why);

#endif
