// The list that `pack --maps-only` takes: the game's textures that get only `_n` and `_s`.
#ifndef TOOLS_PACK_PACK_MAPS_ONLY_H
#define TOOLS_PACK_PACK_MAPS_ONLY_H

#include "support/name_table.h"

typedef struct maps_only_line {
    const char *pattern; // of a stem, as fnmatch() takes it
    size_t number;
} maps_only_line;

typedef struct maps_only_list {
    const char *path;
    char *text;
    LIST(maps_only_line) lines;
} maps_only_list;

// The list must be freed even if this fails. A zeroed one names nothing.
bool maps_only_read(const char *path, maps_only_list *list, failure *why);
void maps_only_free(maps_only_list *list);

bool is_maps_only(const maps_only_list *list, const char *texture);

// Fails on a line that matches none of the textures that were dressed.
bool check_maps_only_used(const maps_only_list *list, const name_table *dressed, failure *why);

#endif
