// Matches as a texture map, to use at once or to review.
#ifndef TOOLS_MATCH_MATCH_OUTPUT_H
#define TOOLS_MATCH_MATCH_OUTPUT_H

#include "tools/match/match.h"

// The sure ones. It points into them.
texture_map map_of_matches(const matches *found);

// As CSV, in which a pair that is in doubt is a comment.
void print_matches(const matches *found);

// A page of the pairs, which saves those that are ticked as a texture map.
bool write_match_page(const matches *found, const char *pack, const char *path, failure *why);

#endif
