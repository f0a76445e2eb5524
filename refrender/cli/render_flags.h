// The flags of every command that draws.
#ifndef CLI_RENDER_FLAGS_H
#define CLI_RENDER_FLAGS_H

#include "cli/command.h"
#include "engines/renderer.h"

// --look, --tier and --set.
extern const flag setting_flags[];

// --trace, which read_setting_flags() reads too.
extern const flag trace_flags[];

// --device and --stats.
extern const flag device_flags[];

// --shaders, --uniform and --post.
extern const flag shader_flags[];

// --planes.
extern const flag plane_flags[];

// The choices must be freed even if this fails.
bool read_shader_flags(const arguments *args, shader_choices *choices, failure *why);

frame_renderer *open_renderer(const arguments *args, failure *why);

// The caller frees `choices->changes.items`, even on failure.
bool read_setting_flags(const arguments *args, setting_choices *choices, failure *why);

// The default settings, with those flags applied.
bool settings_from_flags(const arguments *args, look usual, settings *values, failure *why);

#endif
