// Draws with the shaders of Luanti's client, from 5.6.1 to 5.18. See docs/luanti-shaders.md.
#ifndef ENGINES_LUANTI_LUANTI_H
#define ENGINES_LUANTI_LUANTI_H

#include "opengl/context.h"

// `root` is its client/shaders. It and the options must outlive the result. NULL on failure.
void *open_luanti(const char *root, const uniform_choices *options, failure *why);
bool draw_as_luanti(void *opened, const engine_shot *job, failure *why);
void close_luanti(void *opened, const device *gpu);

#endif
