// The ATTRIBUTION.md of a converted pack.
#ifndef ASSETS_ATTRIBUTION_H
#define ASSETS_ATTRIBUTION_H

#include "assets/minecraft_pack.h"

// It quotes every licence and credits file in the pack or above it (assets/pack_terms.h), and warns
// if there is none. `origins` is a line for each texture. Release it with free().
char *compose_attribution(const minecraft_pack *pack, const char *origins, failure *why);

#endif
