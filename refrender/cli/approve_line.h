// The command line that approves what a check drew.
#ifndef CLI_APPROVE_LINE_H
#define CLI_APPROVE_LINE_H

#include "assets/fixture.h"
#include "cli/command.h"

// Whether any flag draws a fixture otherwise than its file says.
bool has_drawing_overrides(const arguments *args);

// The command that approves a fixture as `args` draw it. It does not depend on the order of
// different flags. Release it with free().
char *approve_command_for(const arguments *args, const fixture *source);

#endif
