// What each stage of a run costs, for --stats. Only the main thread may call these.
#ifndef SUPPORT_STAGES_H
#define SUPPORT_STAGES_H

#include <stdbool.h>

// The stage that a run starts in: reading files, composing textures and meshing.
#define STAGE_SCENE "scene"

// From some fixed moment in the past.
double wall_clock_ms(void);

void start_timing_stages(void);
bool stages_are_timed(void);

// All that the process spends from here on counts towards `name`.
// Returns the stage that was left, so that an interruption can go back to it.
const char *enter_stage(const char *name);

// A table on standard error, in the order in which the stages were first entered.
void print_stages(void);

#endif
