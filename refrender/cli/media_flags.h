// The flags that say where textures come from.
#ifndef CLI_MEDIA_FLAGS_H
#define CLI_MEDIA_FLAGS_H

#include "cli/command.h"
#include "luanti/media.h"

// --media, --pack, --texture-map, --normal-y and --no-companions.
extern const flag media_flags[];

// No user gives this. Its folders lie under those of --media, and may go unused.
extern const flag found_media_flag;

// Sets the fields of `sources` whose flags were given and leaves the rest, so that a fixture's own
// choices stand unless overridden. `memory` owns the list of folders.
bool read_media_flags(const arguments *args, media_sources *sources, arena *memory, failure *why);

#endif
