// The shadow, shading and tone passes, from visibility to finished frames. They take a band of rows
// at a time, which bounds their buffers at any size of frame.
#ifndef RENDER_SHADING_H
#define RENDER_SHADING_H

#include "render/visibility.h"

// Those that nearly every frame runs.
void prepare_common_passes(const shot_programs *programs);

// Needs the scene bound. Fills in a frame for each condition, with whichever planes it has.
// Unless it `is_final`, it fills only their planes, as they are before any water round the eye.
bool shade_frames(shot_job *job, const visibility *seen, bool is_final, drawn_frame *frames,
                  failure *why);

#endif
