// Draws with a shader pack for Iris or OptiFine. See docs/iris.md.
#ifndef ENGINES_IRIS_IRIS_H
#define ENGINES_IRIS_IRIS_H

#include "opengl/context.h"

// `root` is its folder "shaders". It and the options must outlive the result. NULL on failure.
void *open_iris(const char *root, const uniform_choices *options, failure *why);
bool draw_as_iris(void *opened, const engine_shot *job, failure *why);

// The same, with the frame's image and depth plane in the place of the geometry programs'.
bool composite_as_iris(void *opened, const engine_shot *job, failure *why);

void close_iris(void *opened, const device *gpu);

#endif
