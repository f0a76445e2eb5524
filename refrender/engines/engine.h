// Another engine's shaders, kept open from one shot to the next.
#ifndef ENGINES_ENGINE_H
#define ENGINES_ENGINE_H

#include "formats/engine_folder.h"
#include "opengl/context.h"

// Zeroed, none is open.
typedef struct open_engine {
    engine_kind kind;
    char *key; // of all that it was opened with
    char *root;
    uniform_choices options;
    arena text;
    void *state;
} open_engine;

// The command line's, if it names any shaders, or else the fixture's, which may be NULL.
const char *engine_path(const shader_choices *flags, const shader_choices *own);

// Draws the frame anew; or for IRIS_COMPOSITOR, from its image and its depth plane.
bool draw_with_engine(open_engine *kept, const engine_shot *job, failure *why);

void close_engine(open_engine *kept, const device *gpu);

#endif
