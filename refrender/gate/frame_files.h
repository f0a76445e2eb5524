// The files of a run's frames, and which earlier files they may replace. One that equals its golden
// is a copy of that, and is not encoded again.
#ifndef GATE_FRAME_FILES_H
#define GATE_FRAME_FILES_H

#include "gate/run.h"

// `found` may be NULL. Several threads may stage frames at once.
bool stage_frame_file(output_set *files, const char *path, const skink_image *image,
                      png_effort effort, const verdict *found, size_t frame, failure *why);

// Any tool may have encoded a golden, so a record beside its copies says that they are Skink's.
bool stage_copy_record(output_set *files, const char *folder, const verdict *found, failure *why);

// What a frame may replace at this path. `golden`, the frame's file in its golden, may be NULL.
const output_kind *frame_kind_at(const char *path, const char *golden);

#endif
