// skink preview, of a texture or of a folder of them.
#ifndef CLI_TEXTURE_PREVIEW_H
#define CLI_TEXTURE_PREVIEW_H

#include "cli/command.h"

#include <skink/image.h>

extern const flag texture_preview_flags[];

// A folder, or a zip.
bool is_folder_of_textures(const char *path);

// `out` is a picture or, if it ends with .html, a page.
bool preview_textures(const arguments *args, const char *out, failure *why);

// And says so.
bool write_preview(const char *out, const skink_image *picture, failure *why);

#endif
