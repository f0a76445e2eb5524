// `skink diff` on two folders, which leaves a result as a check does.
#ifndef CLI_DIFF_FOLDERS_H
#define CLI_DIFF_FOLDERS_H

#include "cli/command.h"

// Whether the arguments are meant as folders, even if those are absent.
bool names_folders(const arguments *args);

// Removes the earlier results that this run is to replace, if it is of folders.
bool clear_folder_diff(const arguments *args, failure *why);

bool diff_folders(const arguments *args, failure *why);

#endif
