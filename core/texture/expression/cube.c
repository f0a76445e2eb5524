// The faces of `[inventorycube`. Each texel is a small parallelogram, drawn as a stack of runs.
#include "texture/expression/geometry.h"

enum {
    FULL_SHADE = 256,
    MOST_RUNS = 6
};

// A coordinate of a texel's corner: u * per_u + v * per_v + side * per_side + offset.
typedef struct face_axis {
    int per_u, per_v, per_side, offset;
} face_axis;

typedef struct face_shape {
    uint32_t shade;
    face_axis x, y;
    struct {
        int start, length;
    } runs[MOST_RUNS];
} face_shape;

static const face_shape top = {FULL_SHADE, {4, -4, 4, -4}, {2, 2, 0, 0}, {{2, 4}, {0, 8}, {2, 4}}};
static const face_shape left = {
    214, {4, 0, 0, 0}, {2, 5, 2, 0}, {{0, 2}, {0, 4}, {0, 4}, {0, 4}, {0, 4}, {2, 2}}};
static const face_shape right = {
    171, {4, 0, 4, 0}, {-2, 5, 4, -2}, {{2, 2}, {0, 4}, {0, 4}, {0, 4}, {0, 4}, {0, 2}}};

IN_LOOP int coordinate(face_axis axis, int u, int v, int side) {
    return u * axis.per_u + v * axis.per_v + side * axis.per_side + axis.offset;
}

IN_LOOP pixel shaded(pixel color, uint32_t shade) {
    return make_pixel(channel(color, RED) * shade / FULL_SHADE,
                      channel(color, GREEN) * shade / FULL_SHADE,
                      channel(color, BLUE) * shade / FULL_SHADE, channel(color, ALPHA));
}

// Inlined with a constant shape, so that each run is one store.
IN_LOOP void draw_face(skink_image texels, const face_shape *shape, skink_image canvas) {
    int side = (int)texels.width;
    for (int v = 0; v < side; v++) {
        for (int u = 0; u < side; u++) {
            pixel color = shaded(load_pixel(pixel_at(&texels, u, v), 0), shape->shade);
            const pixel run[] = {color, color, color, color, color, color, color, color};
            int x = side / 2 + coordinate(shape->x, u, v, side);
            int y = coordinate(shape->y, u, v, side);
            for (int row = 0; row < MOST_RUNS; row++) {
                memcpy(pixel_at(&canvas, x + shape->runs[row].start, y + row), run,
                       shape->runs[row].length * sizeof *run);
            }
        }
    }
}

void skink_draw_cube_face(const skink_image *texels, unsigned face, skink_image *canvas) {
    if (face == 0) {
        draw_face(*texels, &top, *canvas);
    } else if (face == 1) {
        draw_face(*texels, &left, *canvas);
    } else {
        draw_face(*texels, &right, *canvas);
    }
}
