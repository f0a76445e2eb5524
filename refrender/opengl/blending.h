// A fragment's colours, on their way into the attachments.
#ifndef OPENGL_BLENDING_H
#define OPENGL_BLENDING_H

#include "opengl/draw.h"

// Whether the program writes that draw buffer, and a texture is there to keep it.
static inline bool takes_colour(const gl_draw *call, size_t slot) {
    const gl_texture *texture = call->colours[slot].texture;
    return call->program->link.outputs >> slot & 1 && texture && texture->is_placed;
}

// `colours` has one for each draw buffer that the program writes.
void write_colours(gl_context *gl, const gl_draw *call, uint32_t x, uint32_t y,
                   const texel *colours);

// Four factors' names with blanks between, such as "SRC_ALPHA ONE ZERO ONE"; two; or "off".
bool blend_named(const char *text, gl_blend *blend);

#endif
