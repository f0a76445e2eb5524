// A zip read as a folder, in memory: "pack.zip/textures/a.png" is the path of a file in one.
// support/files.h follows such paths, so few others need these. Any thread may call them.
#ifndef SUPPORT_ZIP_FOLDER_H
#define SUPPORT_ZIP_FOLDER_H

#include "support/name_table.h"

#include <sys/types.h>

// Whether the path leads through a file, which can then only be a zip.
bool is_in_zip(const char *path);

// S_IFREG or S_IFDIR for what lies in a zip, and otherwise 0.
mode_t type_in_zip(const char *path);

// As read_file().
char *read_from_zip(const char *path, size_t *size, failure *why);

// Adds the path from `folder` of all that lies under it, hidden or not, in byte order. That of a
// folder, where the zip lists it, ends with a slash. `folder` is a zip, or a folder in one.
bool list_in_zip(const char *folder, name_table *paths, failure *why);

// A download often has one folder around all that it holds. This gives that folder's path, or else
// the zip's own. Release it with free().
char *top_of_zip(const char *path, failure *why);

#endif
