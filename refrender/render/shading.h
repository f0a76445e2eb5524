// The shadow, shading and tone passes, from visibility to finished frames. They take a band of rows
// at a time, which bounds their buffers at any size of frame.
#ifndef RENDER_SHADING_H
#define RENDER_SHADING_H

#include "render/visibility.h"

// Those that nearly every frame runs.
void prepare_common_passes(const shot_programs *programs);

// How far shading takes a frame. Each fills in whichever planes it has.
typedef enum shading_goal {
    SHADE_SURFACES, // as they are before any water round the eye
    SHADE_RADIANCE,
    SHADE_IMAGE,
} shading_goal;

// Needs the scene bound. Fills in a frame for each condition.
bool shade_frames(shot_job *job, const visibility *seen, shading_goal goal, drawn_frame *frames,
                  failure *why);

// Makes their images from their radiance planes.
bool tone_frames(shot_job *job, drawn_frame *frames, failure *why);

#endif
