// The shadow and shading passes, from visibility to finished frames.
#ifndef GPU_SHADING_H
#define GPU_SHADING_H

#include "gpu/visibility.h"

// Needs the scene and the shot bound. Fills one image, of the camera's size, for each condition.
bool shade_frames(const device *gpu, pipelines *all, const shot *frames, bool is_under_water,
                  const triangle_list *triangles, const visibility *seen, const skink_image *images,
                  failure *why);

#endif
