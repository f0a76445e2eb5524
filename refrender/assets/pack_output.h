// A folder that a pack is written into, kept clear of everything that the pack was made from.
#ifndef ASSETS_PACK_OUTPUT_H
#define ASSETS_PACK_OUTPUT_H

#include "assets/media.h"

// Fails if `out` is, holds or lies in one of the sources, whatever links lead there.
bool pack_output_check(const char *out, const media_sources *sources, const media_library *library,
                       failure *why);

// The path of a file in the output, whose folders it makes. It fails if a link would lead the file
// elsewhere. Release the path with free().
char *pack_output_path(const char *out, const char *relative_path, failure *why);

bool pack_output_copy(const char *out, const char *relative_path, const char *from, failure *why);

// Whether a file's name says that it holds a licence or credits.
bool is_attribution_name(const char *name);

#endif
