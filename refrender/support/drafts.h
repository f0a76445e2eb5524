// A draft is a hidden file beside an output, which takes the output's name once it is complete.
// Only support/output.c makes them.
#ifndef SUPPORT_DRAFTS_H
#define SUPPORT_DRAFTS_H

#include <stdbool.h>

// A path for a draft of `path`, at which nothing lies. It lasts as long as the process.
const char *name_draft(const char *path);

bool is_draft_name(const char *name);

// From now on, a signal that ends the process removes the drafts first.
void remove_drafts_on_signals(void);

// It removes this scratch folder too, which must hold no folder.
void remove_folder_on_signals(const char *path);

// Such a signal waits while any thread is between these two, so that it cannot split a set of
// outputs.
void hold_signals(void);
void release_signals(void);

#endif
