// Whether a new result can go into a folder without harm to what is there, or from it.
#ifndef TOOLS_PACK_PACK_SURVEY_H
#define TOOLS_PACK_PACK_SURVEY_H

#include "tools/pack/pack_output.h"

// The end of each refusal.
#define WAY_OUT "; move it out of the folder, or choose another --out"

// Fails on the first file that is in the way. `stale` gets the path of each unedited file of the
// earlier result that the new one lacks.
bool survey_output(const pack_output *output, arena *stale, failure *why);

#endif
