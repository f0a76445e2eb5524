// What a Godot shader needs of a mesh besides its vertices. Each vertex has two words: the texel of
// its placement, and its UV2 in halves. A placement has the axes and the origin of its object, its
// face's bounds, its tier, and any values of instance uniforms.
#ifndef RENDER_PLACEMENTS_H
#define RENDER_PLACEMENTS_H

#include "gpu/buffer.h"
#include "scene/scene.h"

bool upload_placements(const device *gpu, const scene *world, buffer *made, failure *why);

#endif
