// What render, check and approve share: the fixtures that a command names, run as a batch.
#ifndef CLI_FIXTURE_BATCH_H
#define CLI_FIXTURE_BATCH_H

#include "cli/command.h"
#include "gate/run.h"

// A command's own part, for one fixture that has been drawn, measured and checked. It may
// run for several fixtures at once.
typedef bool (*fixture_step)(const arguments *args, const fixture_run *run, verdict *found,
                             failure *why);

// Reads every fixture before it starts Vulkan, runs each, and prints the verdicts. An operand is a
// built-in name, a file or a folder; none means every built-in fixture. Writes result.json and
// junit.xml into `results` unless that is NULL. Among several fixtures, a bad one fails alone.
// Fails with EXIT_CHECK_FAILED if any verdict does.
bool run_fixture_batch(const arguments *args, fixture_step step, const char *results, failure *why);

// The fixture's folder under --out, which `found` owns. Fails if that folder holds a golden.
const char *claim_output(const arguments *args, verdict *found, failure *why);

// The value of --out, or "out".
const char *output_folder(const arguments *args);

#endif
