// A result as JUnit XML: a suite for each fixture, and a case for each check and for its frames.
#ifndef GATE_JUNIT_H
#define GATE_JUNIT_H

#include "gate/verdict.h"

extern const output_kind junit_output;

bool stage_junit(output_set *files, const char *path, const verdict *verdicts, size_t count,
                 const run_faults *faults, failure *why);

#endif
