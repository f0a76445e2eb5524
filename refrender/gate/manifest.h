// golden.json: the record of what made a golden.
#ifndef GATE_MANIFEST_H
#define GATE_MANIFEST_H

#include "fixture/fixture_search.h"
#include "gate/run.h"

extern const output_kind manifest_output;

// Release it with cJSON_Delete().
cJSON *make_manifest(const fixture_run *run);

bool write_manifest(const fixture_run *run, const char *folder, failure *why);

// Release it with cJSON_Delete().
cJSON *read_manifest(const char *folder, failure *why);

// NULL, unless Skink drew just one of the golden and the run. It then says which, in words that
// follow "the golden". `manifest` may be NULL.
const char *other_renderer_of(const cJSON *manifest, const fixture_run *run);

// Once the frames are compared: adds a problem for another renderer, for each other source file or
// setting, and for each frame that the run lacks.
void compare_manifest(const cJSON *manifest, const fixture_run *run, verdict *found);

// The files of the frames that the manifest lists and the run lacks. They point into the manifest.
path_list orphaned_frames(const cJSON *manifest, const fixture_run *run);

#endif
