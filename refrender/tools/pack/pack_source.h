// A Minecraft pack's files, in a folder or a zip.
#ifndef TOOLS_PACK_PACK_SOURCE_H
#define TOOLS_PACK_PACK_SOURCE_H

#include "formats/image_file.h"
#include "luanti/media_folder.h"
#include "support/name_table.h"

typedef struct pack_source {
    media_folder folder; // a zip's paths are only names: nothing on the disk is opened by them
    name_table paths;    // the files' relative paths, numbered as the files are
    struct zip *archive; // NULL for a folder
    name_table entries;  // the zip's names, with forward slashes
    LIST(uint64_t) entry_indices;
} pack_source;

// It must be closed even if this fails.
bool pack_source_open(const char *path, pack_source *source, failure *why);
void pack_source_close(pack_source *source);

// The pack's own file at `path` from the folder of `beside`, or NULL.
const media_file *pack_source_beside(const pack_source *source, const media_file *beside,
                                     const char *path);

// As read_file() and image_read_file().
char *pack_source_read(const pack_source *source, const media_file *file, size_t *size,
                       failure *why);
bool pack_source_image(const pack_source *source, const media_file *file, image_meaning meaning,
                       skink_image *image, failure *why);

#endif
