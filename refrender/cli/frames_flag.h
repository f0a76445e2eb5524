// --frames: another renderer's frames, in the place of those that Skink would draw.
#ifndef CLI_FRAMES_FLAG_H
#define CLI_FRAMES_FLAG_H

#include "cli/fixture_list.h"

#define FRAMES_FLAG                                                                                \
    { "frames", "DIR", "take another renderer's FIXTURE_FRAME.png files, and draw nothing" }

// That flag alone.
extern const flag frames_flags[];

// Each of these passes without it.

// Refuses the flags that can change nothing once the frames are drawn. `reader` is how the message
// names what takes the frames.
bool check_flags_suit_frames(const arguments *args, const char *reader, failure *why);

// The folder must exist, and the frames be neither the goldens nor in the way of what is written to
// `out`, which may be NULL. Settings need a measure to act on.
bool check_frames_folder(const arguments *args, const fixture_list *list, const char *out,
                         failure *why);

#endif
