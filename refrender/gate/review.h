// Whether a run is the very one that a check drew and its report showed.
#ifndef GATE_REVIEW_H
#define GATE_REVIEW_H

#include "gate/run.h"

// Covers all that an approval would store.
hex_digest fingerprint_run(const fixture_run *run);

// `entry` is the fixture's part of the result.json in `out`. Fails, saying what differs, unless it
// and the frames and numbers beside it are this run's.
bool check_reviewed(const fixture_run *run, const cJSON *entry, const char *out, failure *why);

#endif
