// A user's post passes: full-screen fragment shaders over the toned frame and its planes.
#ifndef RENDER_POST_H
#define RENDER_POST_H

#include "render/dispatch.h"

extern const pass_kind post_pass;

typedef LIST(program *) post_passes;

// The fixture's, and then the command line's. It adds the planes that they read. Release the items
// with free(), even if this fails.
bool find_post_passes(const shot_programs *programs, post_passes *passes, plane_set *planes,
                      failure *why);

// Each replaces the image. `pass` names the pixel whose prints are kept.
bool run_post_passes(shot_programs *programs, const post_passes *passes, Pass pass,
                     drawn_frame *drawn, failure *why);

#endif
