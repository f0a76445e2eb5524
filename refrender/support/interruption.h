// Lets long work stop early on Ctrl-C and keep what it has. A second Ctrl-C ends the run at once.
#ifndef SUPPORT_INTERRUPTION_H
#define SUPPORT_INTERRUPTION_H

#include <stdbool.h>

// By a command whose results are pictures. A verdict must never rest on work that stopped early.
void allow_early_stop(void);

// By the work, as it starts. It does nothing unless that is allowed.
void defer_interruption(void);

bool is_interrupted(void);

// For a signal's handler: whether the run is to go on.
bool takes_signal(int number);

// Once the results are written, ends the run by the signal that was deferred, if there was one.
void end_if_interrupted(void);

#endif
