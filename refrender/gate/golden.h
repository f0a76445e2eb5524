// Goldens: a folder for each fixture, with its approved frames and numbers.
#ifndef GATE_GOLDEN_H
#define GATE_GOLDEN_H

#include "gate/run.h"

// The fixture's folder under `root`. A NULL root is `golden`, beside the fixture's folder if that
// is called `fixtures`, and otherwise beside the fixture. Release it with free().
char *golden_folder(const fixture *source, const char *root);

// Notes every difference in `found`, and writes the golden and a map of each changed frame under
// `out`. Fails only if the golden is damaged or those cannot be written.
bool compare_with_golden(const fixture_run *run, const char *folder, const char *out,
                         verdict *found, failure *why);

// Adds the goldens beside `folder` that belong to none of the fixtures. `memory` owns the paths.
void find_orphans(const char *folder, const fixture *fixtures, size_t count, arena *memory,
                  path_list *orphans);

#endif
