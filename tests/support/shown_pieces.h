// The pieces of a map, as a host keeps them.
#ifndef TESTS_SUPPORT_SHOWN_PIECES_H
#define TESTS_SUPPORT_SHOWN_PIECES_H

#include "support/memory.h"

#include <skink/map.h>

typedef LIST(skink_piece) shown_pieces;

// Each takes the place of the last of its region, and an empty one only removes that. Returns how
// many came.
size_t take_pieces(skink_map *map, shown_pieces *shown);

// Does every job first, until the map has no more to give.
size_t settle(skink_map *map, shown_pieces *shown);

// NULL if there is none.
skink_piece *shown_at(const shown_pieces *shown, skink_lod_region region);

bool shown_alike(const shown_pieces *one, const shown_pieces *other);
void free_shown(shown_pieces *shown);

#endif
