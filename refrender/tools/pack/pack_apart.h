// Keeping the folder that a pack is written into clear of everything that the pack is made from.
#ifndef TOOLS_PACK_PACK_APART_H
#define TOOLS_PACK_PACK_APART_H

#include "luanti/media.h"

// Fails if `out` is, holds or lies in one of the sources, whatever links lead there.
bool check_apart_from_sources(const char *out, const media_sources *sources,
                              const media_library *library, failure *why);

#endif
