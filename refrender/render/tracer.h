// The path tracer: a shot's radiance, from the scene and the materials that the raster pass has.
#ifndef RENDER_TRACER_H
#define RENDER_TRACER_H

#include "render/planes.h"
#include "render/shot_job.h"

// Needs the scene bound. Fills in each frame's radiance and its figures. After an interruption that
// the command has deferred, a frame is just what fewer samples would have given.
bool trace_frames(const shot_job *job, drawn_frame *frames, failure *why);

#endif
