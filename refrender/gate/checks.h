// A fixture's checks, run on its numbers.
#ifndef GATE_CHECKS_H
#define GATE_CHECKS_H

#include "gate/verdict.h"

// Fails only for a check that names a number which is not there.
bool run_checks(const cJSON *numbers, verdict *found, failure *why);

#endif
