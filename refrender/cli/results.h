// The files in which a check leaves its verdict, and the reports that are made from them.
#ifndef CLI_RESULTS_H
#define CLI_RESULTS_H

#include "cli/command.h"
#include "gate/verdict.h"

// In the place of a result's device, after a check of --frames or a diff of folders.
#define FRAMES_FOLDER_KEY "frames_folder"
#define FOLDERS_KEY "folders"

// The value of --out, or "out".
const char *output_folder(const arguments *args);

// Removes an earlier run's, which would pass for those of a run that stops early. Fails if this
// run could not write its own.
bool clear_results(const arguments *args, failure *why);

// Writes result.json and junit.xml.
bool write_results(const arguments *args, const cJSON *result, const verdict *verdicts,
                   size_t count, const run_faults *faults, failure *why);

// A render, an ab or a truth leaves drawn.json for its report. That has another name and format
// than a result, and no verdict on the run, so nothing takes it for a check. Of `parts` it keeps
// `device`, `sides`, `problems` and `fixtures`.
bool clear_drawn(const arguments *args, failure *why);
bool clear_drawn_if_kept(const arguments *args, failure *why); // only with --out
bool write_drawn(const arguments *args, const char *command_name, const cJSON *parts, failure *why);

// The fixtures' entries in result.json. Release `*result` with cJSON_Delete(), even on failure.
const cJSON *read_result_entries(const arguments *args, cJSON **result, failure *why);

// The entry of the fixture with that name, or NULL.
const cJSON *find_result_entry(const cJSON *entries, const char *name);

// Clears the results if they speak of any of these fixtures, whose frames are about to be replaced.
bool clear_results_of(const arguments *args, const fixture *fixtures, size_t count, failure *why);

#endif
