// What moved between two runs of one fixture.
#ifndef GATE_COMPARISON_H
#define GATE_COMPARISON_H

#include "gate/run.h"

enum {
    SIDE_COUNT = 2
};

extern const char *const side_names[SIDE_COUNT];

typedef struct compared_run {
    fixture_run run;
    verdict verdict;
    double first_ms; // with the driver's compiling of any shader that it had not met
    double least_ms; // of the runs after that
} compared_run;

// Side b's verdict gains what moved, with side a in the place of a golden. Unless `out` is NULL,
// the fixture's folder there gets each side's frames under its name, and the maps of those that
// changed.
bool compare_runs(compared_run sides[SIDE_COUNT], const char *const names[SIDE_COUNT],
                  const char *out, failure *why);

// Then, one of the `fixtures` that `skink ab --json` prints. Release it with cJSON_Delete().
cJSON *comparison_json(const compared_run sides[SIDE_COUNT]);

// The same for the report: side b's verdict, with side a's inside it.
cJSON *compared_verdicts_json(const compared_run sides[SIDE_COUNT]);

// Of the numbers that moved, only the largest changes.
void print_comparison(const cJSON *comparison);

#endif
