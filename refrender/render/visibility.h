// The visibility pass: which triangles each pixel shows.
#ifndef RENDER_VISIBILITY_H
#define RENDER_VISIBILITY_H

#include "render/seen.h"
#include "render/shot_job.h"

// Needs the scene bound. The result must be freed even if this fails.
bool find_visibility(shot_job *job, visibility *found, failure *why);

#endif
