// The commands, each defined in the file of its name.
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/command.h"

extern const command cap_command;
extern const command classify_command;
extern const command compose_command;
extern const command world_command;

#endif
