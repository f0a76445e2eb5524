// A first fixture for each shader of a Godot project, and what a gate needs around them.
#ifndef TOOLS_STARTER_STARTER_H
#define TOOLS_STARTER_STARTER_H

#include "tools/starter/survey.h"

// Adds what `home` lacks, replaces nothing, and prints what became of each shader. One that cannot
// be drawn is no failure, unless that leaves no fixture at all.
bool start_godot_gate(const char *home, const project_survey *survey, size_t *added, failure *why);

#endif
