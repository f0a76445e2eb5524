// The opaque scene, as a Godot shader's screen, depth and normal-roughness textures show it.
#ifndef RENDER_SCREEN_H
#define RENDER_SCREEN_H

#include "render/seen.h"
#include "render/shot_job.h"

// Fills the job's `screen` with those that its materials read. The shot has one condition, and
// nothing blended has been drawn into `seen`.
bool capture_screen(shot_job *job, const visibility *seen, failure *why);

void screen_free(screen_images *screen);

#endif
