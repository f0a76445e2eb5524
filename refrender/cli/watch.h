// --watch: a command runs again whenever anything that it depended on changes.
#ifndef CLI_WATCH_H
#define CLI_WATCH_H

#include "cli/command.h"

extern const flag watch_flags[];

// Returns true in a new process for each run, which goes on as the command would without the flag.
// So no run sees another's state, and a crash ends only its own. In the calling process, which must
// have no threads yet, it returns only on failure.
bool fork_for_each_run(failure *why);

#endif
