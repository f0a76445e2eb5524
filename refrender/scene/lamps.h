// Which of a scene's lamps are lit directly. The rest show through the baked block light.
#ifndef SCENE_LAMPS_H
#define SCENE_LAMPS_H

#include "scene/scene.h"

// All of them, in mesh space, of which the first `most` are lit. Release them with free().
skink_lamp *light_lamps(const scene *world, const shot *frames, size_t most, skink_lamp_pool *pool);

#endif
