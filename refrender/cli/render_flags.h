// The flags of every command that draws.
#ifndef CLI_RENDER_FLAGS_H
#define CLI_RENDER_FLAGS_H

#include "cli/command.h"
#include "scene/settings.h"

// --tier and --set.
extern const flag setting_flags[];

// --device, whose value is for renderer_open().
extern const flag device_flags[];

// The caller frees `choices->changes.items`, even on failure.
bool read_setting_flags(const arguments *args, setting_choices *choices, failure *why);

#endif
