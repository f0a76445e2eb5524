// The ATTRIBUTION.md of a converted pack.
#ifndef TOOLS_PACK_ATTRIBUTION_H
#define TOOLS_PACK_ATTRIBUTION_H

#include "tools/pack/minecraft_pack.h"

// It quotes every licence and credits file in the pack or above it (tools/pack/pack_terms.h), and
// warns if there is none. `origins` is a line for each texture. Release it with free().
char *compose_attribution(const minecraft_pack *pack, const char *origins, failure *why);

#endif
