// What the shards of one run have in common, so that a merge can tell them from another's.
#ifndef CLI_RUN_IDENTITY_H
#define CLI_RUN_IDENTITY_H

#include "cli/fixture_list.h"
#include "support/digest.h"

// Covers the built-in shaders, each fixture with its settings, and the flags for media, uniforms
// and goldens. Of a path it takes the last part, since shards may run in different places.
hex_digest identify_run(const arguments *args, const fixture_list *list);

// A digest of each fixture's golden, media and shaders, under names such as "the golden of cube".
// It covers every shard's fixtures, and no path or time, which differ between machines.
cJSON *identify_inputs(const arguments *args, const fixture_list *list);

#endif
