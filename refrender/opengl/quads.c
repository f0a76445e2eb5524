#include "opengl/quads.h"

#include <stdlib.h>
#include <string.h>

static face_shape copy_quad(const void *faces, size_t index, gl_vertex corners[FACE_CORNERS]) {
    memcpy(corners, (const gl_vertex *)faces + index * FACE_CORNERS,
           FACE_CORNERS * sizeof *corners);
    return (face_shape){FACE_CORNERS, BOTH_SIDES};
}

bool draw_quads(gl_context *gl, gl_draw call, quad_list *quads, failure *why) {
    call.fill_face = copy_quad;
    call.faces = quads->items;
    call.face_count = quads->count / FACE_CORNERS;
    bool ok = draw(gl, &call, why);
    free(quads->items);
    *quads = (quad_list){0};
    return ok;
}

bool draw_square(gl_context *gl, gl_draw call, double low, vector colour, double alpha,
                 failure *why) {
    quad_list square = {0};
    for (int i = 0; i < FACE_CORNERS; i++) {
        bool is_right = i >= 2, is_top = i == 1 || i == 2;
        gl_vertex *corner = add_corner(&square, (vector){is_right ? 1 : low, is_top ? 1 : low},
                                       colour, alpha, white_layer(gl->heap.world));
        memcpy(corner->uv, (float[]){is_right, is_top}, sizeof corner->uv);
    }
    return draw_quads(gl, call, &square, why);
}
