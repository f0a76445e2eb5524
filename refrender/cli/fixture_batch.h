// What render, check and approve share: the fixtures that a command names, run as a batch.
#ifndef CLI_FIXTURE_BATCH_H
#define CLI_FIXTURE_BATCH_H

#include "cli/fixture_list.h"
#include "gate/run.h"

// One fixture, drawn, measured and checked.
typedef struct batch_item {
    const arguments *args;
    const fixture_run *run;
    verdict *found;
    const void *context;
} batch_item;

// A command's own part in a batch.
typedef struct batch_work {
    // Before Vulkan starts. It may add to the faults, and may be NULL.
    bool (*prepare)(const arguments *args, const fixture_list *list, run_faults *faults,
                    failure *why);
    // It may run for several fixtures at once.
    bool (*step)(const batch_item *item, failure *why);
    const void *context;
    // After the last, as write_results(). It may be NULL.
    bool (*write)(const arguments *args, const cJSON *result, const verdict *verdicts, size_t count,
                  const run_faults *faults, failure *why);
    bool is_final; // a step cannot be taken back, so unused inputs are looked for before the first
} batch_work;

// Reads every fixture before it starts Vulkan, runs each, and prints the verdicts. Among several
// fixtures, a bad one fails alone. Fails with EXIT_CHECK_FAILED if any verdict does. With --frames,
// Vulkan is not started.
bool run_fixture_batch(const arguments *args, const batch_work *work, failure *why);

// The fixture's folder under --out, which `found` owns. Fails if that folder holds a golden.
const char *claim_output(const arguments *args, verdict *found, failure *why);

// Removes an earlier run's numbers of the fixtures that are named, since scripts pass on them.
bool clear_numbers(const arguments *args, failure *why);

#endif
