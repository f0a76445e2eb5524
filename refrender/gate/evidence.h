// How a frame differs from another, and the pictures that show it. Each kind of picture has a
// folder under the frame's own, in the output folder `out`.
#ifndef GATE_EVIDENCE_H
#define GATE_EVIDENCE_H

#include "gate/verdict.h"

#define GOLDEN_COPIES "golden"

// From the output folder. `found` owns it.
const char *evidence_path(verdict *found, size_t frame, const char *kind);

bool write_evidence(const frame_verdict *frame, const char *out, const char *kind,
                    const skink_image *image, failure *why);

// An earlier run's would pass for this one's.
bool remove_evidence(const frame_verdict *frame, const char *out, failure *why);

// Gives the frame its status and figures. Unless `out` is NULL, it writes the maps of any change.
// It may run for several frames at once.
bool compare_frame_with(const deep_image *reference, const deep_image *drawn, verdict *found,
                        size_t frame, const char *out, failure *why);

// The same, and it copies a golden that differs.
bool compare_frame_with_golden(const deep_image *golden, const deep_image *drawn, verdict *found,
                               size_t frame, const char *out, failure *why);

// Then, for one changed frame at a time, gives the verdict the paths of those maps.
void name_maps(verdict *found, size_t frame);

// Or, against a golden, the paths of all that was written, and a problem for changed pixels.
void report_change(verdict *found, size_t frame, const char *out);

#endif
