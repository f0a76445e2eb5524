// A proposed fixture is drawn before it is written, so that it can then be approved.
#ifndef TOOLS_STARTER_TRIAL_H
#define TOOLS_STARTER_TRIAL_H

#include "engines/renderer.h"
#include "tools/starter/proposal.h"

typedef enum trial_outcome {
    TRIAL_FAILED, // it cannot be drawn
    TRIAL_FLAWED, // it needs other values
    TRIAL_PASSED,
} trial_outcome;

// Zeroed but for `renderer`, it is ready.
typedef struct trial_bench {
    frame_renderer *renderer;
    skink_image backdrop; // the spatial scene without its shader
} trial_bench;

// Draws it as if it were at `path`, and drops the uniforms that its shader would refuse. `why`
// explains any outcome but a pass.
trial_outcome try_proposal(trial_bench *bench, const char *path, proposal *tried, failure *why);
void trial_bench_free(trial_bench *bench);

#endif
