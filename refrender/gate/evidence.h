// The pictures that show how a frame differs from another. Each kind has a folder under the
// fixture's own, in the output folder `out`.
#ifndef GATE_EVIDENCE_H
#define GATE_EVIDENCE_H

#include "gate/run.h"

#define GOLDEN_COPIES "golden"

// From the output folder. Release it with free().
char *evidence_path(const fixture_run *run, size_t frame, const char *kind);

bool write_evidence(const fixture_run *run, size_t frame, const char *out, const char *kind,
                    const skink_image *image, failure *why);

// An earlier run's would pass for this one's.
bool remove_evidence(const fixture_run *run, size_t frame, const char *out, failure *why);

// Gives the frame its status and figures against an image of its size. Unless `out` is NULL, it
// writes the maps of any change. It may run for several frames at once.
bool compare_frame_with(const deep_image *reference, const fixture_run *run, size_t frame,
                        const char *out, verdict *found, failure *why);

// Then, for one changed frame at a time, gives the verdict the paths of those maps.
void name_maps(const fixture_run *run, size_t frame, verdict *found);

#endif
