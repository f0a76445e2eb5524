// What a shader printed, as text.
#ifndef RENDER_PRINTS_H
#define RENDER_PRINTS_H

#include "render/programs.h"

// Adds "FILE:LINE: TEXT" for each print. `count` may pass the words that the buffer has room for.
void format_prints(const program *chosen, const uint32_t *words, uint32_t count, arena *lines);

#endif
