// The command line that approves what a check drew.
#ifndef CLI_APPROVE_LINE_H
#define CLI_APPROVE_LINE_H

#include "cli/command.h"
#include "gate/verdict.h"

// Whether any flag draws a fixture otherwise than its file says.
bool has_drawing_overrides(const arguments *args);

// Whether approving would put anything of the user's among Skink's own goldens.
bool would_spoil_built_in_golden(const arguments *args, const char *fixture_path);

// The command that approves a fixture as `args` draw it. Where the check's goldens are not the
// place for that, it ends with "--golden DIR". Release it with free().
char *approve_command_for(const arguments *args, const verdict *found, bool uses_every_input);

// Whether `args` would approve into the goldens that such a command names.
bool names_same_goldens(const arguments *args, const char *line);

#endif
