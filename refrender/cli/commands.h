// The commands, each defined in the file of its name.
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/command.h"

extern const command ab_command;
extern const command approve_command;
extern const command audit_command;
extern const command cap_command;
extern const command check_command;
extern const command classify_command;
extern const command compose_command;
extern const command devices_command;
extern const command diff_command;
extern const command expand_command;
extern const command export_command;
extern const command init_command;
extern const command lint_command;
extern const command measure_command;
extern const command pack_command;
extern const command pixel_command;
extern const command preview_command;
extern const command render_command;
extern const command settings_command;
extern const command shaders_command;
extern const command truth_command;
extern const command view_command;
extern const command world_command;

#endif
