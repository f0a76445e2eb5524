// A draw call.
#ifndef OPENGL_DRAW_H
#define OPENGL_DRAW_H

#include "opengl/context.h"

enum {
    FACE_CORNERS = 4
};

// As runtime/opengl_vertex.glsl reads it.
typedef struct gl_vertex {
    float position[3];
    uint32_t layer;
    float normal[3];
    float block_id;
    float colour[4];
    float uv[2];
    float light[2];
    float tangent[4];
    float middle_uv[2];
    float render_type;
    float index;
    float to_middle[3]; // of its node, in 64ths
    float emission;
} gl_vertex;

typedef enum face_sides {
    FRONT_SIDE = 1, // from which it is clockwise
    BACK_SIDE = 2,
    BOTH_SIDES = 3,
} face_sides;

// A quad is cut from its first corner to its third.
typedef struct face_shape {
    uint8_t corners; // 3 or 4
    uint8_t sides;   // that show
} face_shape;

typedef enum blend_factor {
    FACTOR_ZERO,
    FACTOR_ONE,
    FACTOR_SRC_COLOR,
    FACTOR_ONE_MINUS_SRC_COLOR,
    FACTOR_DST_COLOR,
    FACTOR_ONE_MINUS_DST_COLOR,
    FACTOR_SRC_ALPHA,
    FACTOR_ONE_MINUS_SRC_ALPHA,
    FACTOR_DST_ALPHA,
    FACTOR_ONE_MINUS_DST_ALPHA,
    FACTOR_SRC_ALPHA_SATURATE,
} blend_factor;

// Zeroed, it is off.
typedef struct gl_blend {
    bool is_on;
    blend_factor factors[4]; // of the source and the destination; then the same for alpha
} gl_blend;

#define BLEND_OVER                                                                                 \
    ((gl_blend){                                                                                   \
        true,                                                                                      \
        {FACTOR_SRC_ALPHA, FACTOR_ONE_MINUS_SRC_ALPHA, FACTOR_ONE, FACTOR_ONE_MINUS_SRC_ALPHA}})

typedef struct gl_attachment {
    const gl_texture *texture; // NULL, or one that is not placed, takes nothing
    gl_blend blend;
} gl_attachment;

typedef struct gl_draw {
    gl_program *program;
    gl_attachment colours[MAX_DRAW_BUFFERS];
    const gl_texture *depth; // that is tested and written; may be NULL
    uint32_t width;          // of the viewport, which no attachment is smaller than
    uint32_t height;
    bool tests_alpha;
    float least_alpha; // a fragment that has no more is dropped
    // Any thread may call it. The vertices are zeroed before.
    face_shape (*fill_face)(const void *faces, size_t index, gl_vertex corners[FACE_CORNERS]);
    const void *faces;
    size_t face_count;
} gl_draw;

bool draw(gl_context *gl, const gl_draw *call, failure *why);

#endif
