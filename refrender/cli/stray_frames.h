// Images under --frames that no fixture would check.
#ifndef CLI_STRAY_FRAMES_H
#define CLI_STRAY_FRAMES_H

#include "cli/fixture_list.h"

// A run of a project or a folder answers for every image, and one of named fixtures for those that
// start with their names. Neither does for those of the project's other fixtures.
bool check_no_stray_frames(const arguments *args, const fixture_list *list, failure *why);

#endif
