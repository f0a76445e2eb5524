// What a program's samplers read: a user's image, or else what the engine binds.
#ifndef OPENGL_SAMPLERS_H
#define OPENGL_SAMPLERS_H

#include "opengl/context.h"

// Any thread may call this.
uint32_t sampler_state(gl_context *gl, const gl_program *owner, const char *name);

bool place_sampled(gl_context *gl, const gl_program *owner, failure *why);

// Fills in the mips of one of the owner's shaders.
void bind_samplers(gl_context *gl, const gl_program *owner, program *chosen);

#endif
