// Which triangles glow. Only its material knows, so that is run on a sample of each layer's faces.
// A triangle that this misses still gives its light, to the paths that happen on it.
#ifndef RENDER_EMITTERS_H
#define RENDER_EMITTERS_H

#include "render/wavefront.h"
#include "scene/light_tree.h"

// Stops at `most` lights in all.
bool add_emitters(wavefront *front, light_list *lights, size_t most, failure *why);

#endif
