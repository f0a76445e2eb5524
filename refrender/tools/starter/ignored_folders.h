// Keeps Godot from importing a gate's folders, and from shipping them.
#ifndef TOOLS_STARTER_IGNORED_FOLDERS_H
#define TOOLS_STARTER_IGNORED_FOLDERS_H

#include "support/failure.h"

// Makes `home`'s folder of fixtures. Fails if the game has one of that name.
bool hide_fixtures(const char *home, failure *why);

// The same for its goldens and a check's results, where such a folder gets only a warning.
bool hide_outputs(const char *home, failure *why);

#endif
