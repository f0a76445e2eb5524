// What a changed copy of a pack needs, besides its files.
#ifndef TOOLS_PACK_PACK_COPY_H
#define TOOLS_PACK_PACK_COPY_H

#include "tools/pack/pack_output.h"

// Luanti finds a pack's image under any extension, so a JPEG or TGA at `path` becomes a PNG.
bool add_as_png(pack_output *output, const char *path, const media_file *origin,
                const skink_image *image, failure *why);

// Adds the pack.mcmeta and the terms that hold for the pack but are not among its files, and counts
// them. `name` is the pack's, as it was given.
bool carry_surroundings(const char *name, const media_folder *pack, pack_output *output,
                        size_t *count, failure *why);

#endif
