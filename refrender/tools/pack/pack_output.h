// A folder that a pack is written into. The result appears whole or not at all, and takes the
// place of an earlier result there, but of nothing else.
#ifndef TOOLS_PACK_PACK_OUTPUT_H
#define TOOLS_PACK_PACK_OUTPUT_H

#include "luanti/media.h"
#include "tools/pack/pack_record.h"

typedef struct pack_output {
    const char *folder;
    bool has_green_up; // for the caller to set: a pack.mcmeta would turn such an `_n` over
    pack_record earlier;
    pack_record result;
    pack_record written; // the result, less the user's own files that have its bytes already
    arena origins;       // numbered as the result's paths are
    output_set staged;
} pack_output;

// It must be ended even if this fails.
bool pack_output_open(const char *folder, const media_sources *sources,
                      const media_library *library, pack_output *output, failure *why);

// `path` is from the folder. `origin` names what the file is made from or for, should another
// claim the same path. In a job of parallel_in_order(), each waits for its turn.
bool pack_output_add(pack_output *output, const char *path, const char *origin, const void *bytes,
                     size_t size, failure *why);
bool pack_output_add_image(pack_output *output, const char *path, const char *origin,
                           const skink_image *image, failure *why);
bool pack_output_add_copy(pack_output *output, const char *path, const char *from, failure *why);

// As end_outputs(). It also fails, with nothing changed, if a file of the user's is in the way.
bool pack_output_end(pack_output *output, bool is_complete, failure *why);

#endif
