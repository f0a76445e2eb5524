// Writing a pack again, held to a texture size.
#ifndef TOOLS_PACK_PACK_CAP_H
#define TOOLS_PACK_PACK_CAP_H

#include "luanti/media.h"

typedef struct pack_cap_counts {
    size_t images;
    size_t reduced;
    size_t art_unknown; // copied as they are, because the media has no art for them
    size_t other_files;
} pack_cap_counts;

// Every file of `sources->pack` goes to the same place under `out`, byte for byte unless it is an
// image past `sources->texture_size`.
bool pack_cap(const media_sources *sources, const char *out, pack_cap_counts *counts, failure *why);

#endif
