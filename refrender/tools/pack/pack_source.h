// A Minecraft pack's files, in a folder or a zip.
#ifndef TOOLS_PACK_PACK_SOURCE_H
#define TOOLS_PACK_PACK_SOURCE_H

#include "formats/image_file.h"
#include "luanti/media_folder.h"
#include "support/name_table.h"

typedef struct pack_source {
    media_folder folder;
    name_table paths; // the files' relative paths, numbered as the files are
} pack_source;

// It must be closed even if this fails.
bool pack_source_open(const char *path, pack_source *source, failure *why);
void pack_source_close(pack_source *source);

// The pack's own file at `path` from the folder of `beside`, or NULL.
const media_file *pack_source_beside(const pack_source *source, const media_file *beside,
                                     const char *path);

#endif
