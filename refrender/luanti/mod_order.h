// The order in which Luanti loads mods, as far as their dependencies fix it.
#ifndef LUANTI_MOD_ORDER_H
#define LUANTI_MOD_ORDER_H

#include "support/memory.h"

// A number for each mod's folder, higher than those of the mods that it depends on, optionally or
// not. The game, which may be NULL, can name a first and a last mod. Release the array with free().
size_t *rank_mods(const char *game, const char *const *folders, size_t count);

// As its mod.conf has it, or else its folder's. `memory` and `folder` must outlive the name.
const char *name_of_mod(const char *folder, arena *memory);

// Whether Luanti would take it.
bool is_mod_name(const char *name);

#endif
