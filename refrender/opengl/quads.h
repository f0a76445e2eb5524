// Quads that an engine makes itself, such as its sky's.
#ifndef OPENGL_QUADS_H
#define OPENGL_QUADS_H

#include "opengl/draw.h"

// Four to a quad.
typedef LIST(gl_vertex) quad_list;

static inline gl_vertex *add_corner(quad_list *quads, vector at, vector colour, double alpha,
                                    uint32_t layer) {
    LIST_APPEND(quads, (gl_vertex){{(float)at.x, (float)at.y, (float)at.z},
                                   layer,
                                   .normal = {0, 1, 0},
                                   .colour = {(float)colour.x, (float)colour.y, (float)colour.z,
                                              (float)alpha}});
    return &quads->items[quads->count - 1];
}

// Both sides of each show. It leaves the list empty.
bool draw_quads(gl_context *gl, gl_draw call, quad_list *quads, failure *why);

// A square from `low` to 1, with UVs from 0 to 1.
bool draw_square(gl_context *gl, gl_draw call, double low, vector colour, double alpha,
                 failure *why);

#endif
