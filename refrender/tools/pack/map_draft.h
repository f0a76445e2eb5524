// A first texture map, from the likeness of names.
#ifndef TOOLS_PACK_MAP_DRAFT_H
#define TOOLS_PACK_MAP_DRAFT_H

#include "tools/pack/minecraft_pack.h"

#include <stdio.h>

// A pair that is in doubt is a comment.
void draft_texture_map(const minecraft_pack *pack, const media_library *game, FILE *stream);

#endif
