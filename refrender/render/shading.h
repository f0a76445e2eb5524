// The shadow and shading passes, from visibility to finished frames.
#ifndef RENDER_SHADING_H
#define RENDER_SHADING_H

#include "render/not_finite.h"
#include "render/visibility.h"

// Needs the scene and the shot bound. Fills one image, of the camera's size, for each condition,
// and adds to that condition's count in `not_finite`.
bool shade_frames(const device *gpu, pipelines *all, const shot *frames, bool is_under_water,
                  const triangle_list *triangles, const visibility *seen, const skink_image *images,
                  not_finite_pixels *not_finite, failure *why);

#endif
