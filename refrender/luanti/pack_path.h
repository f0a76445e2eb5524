// Which file a texture map's `pack_path` means.
#ifndef LUANTI_PACK_PATH_H
#define LUANTI_PACK_PATH_H

#include "luanti/media_folder.h"

// As media_folder_find, for a name that may have folders before it. It takes a file whose path
// ends so, or else one of that name: but never a Minecraft pack's item for its block, or the like.
const media_file *find_pack_path(const media_folder *folder, const char *path);

// Whether the file would be found under the path's name, but for any slip in the last folder's.
bool lies_near_pack_path(const media_file *file, const char *path);

#endif
