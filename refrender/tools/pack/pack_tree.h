// What lies in a folder as the disk has it: hidden files count, and no link is followed.
#ifndef TOOLS_PACK_PACK_TREE_H
#define TOOLS_PACK_PACK_TREE_H

#include "support/name_table.h"

typedef bool folder_filter(const char *name);

// Passes every folder but a version control system's.
folder_filter is_content_folder;

// The path from `root` of everything but folders, in byte order within each. A folder that is
// absent or cannot be read holds nothing.
name_table list_tree(const char *root, folder_filter *enters);

// Whether it or a folder on the way starts with a dot.
bool is_hidden_path(const char *relative_path);

#endif
