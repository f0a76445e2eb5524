// Goldens: a folder for each fixture, with its approved frames and numbers.
#ifndef GATE_GOLDEN_H
#define GATE_GOLDEN_H

#include "gate/run.h"

// Notes every difference in `found`, and writes the golden and a map of each changed frame under
// `out`. Fails only if the golden is damaged or those cannot be written.
bool compare_with_golden(const fixture_run *run, const char *folder, const char *out,
                         verdict *found, failure *why);

#endif
