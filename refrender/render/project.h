// Triangles onto the screen. Drivers transform, clip and round each in their own way, so all of
// that is done here, in double precision, and leaves them only whole subpixels to fill.
#ifndef RENDER_PROJECT_H
#define RENDER_PROJECT_H

#include "scene/triangles.h"

enum {
    SUBPIXELS = 256 // to a pixel
};

// No corner lies outside the frame. Clipping may cut one scene triangle into several.
typedef struct screen_triangle {
    int32_t x[3]; // subpixels
    int32_t y[3];
    uint32_t id;
} screen_triangle;

typedef LIST(screen_triangle) screen_triangles;

// Appends what is in the frame and past NEAR_NODES. It reads only the camera's size.
void clip_and_snap(const projected corners[3], const camera *lens, uint32_t id,
                   screen_triangles *drawn);

// Those that face the camera and may cover a pixel, in drawing order.
screen_triangles project_triangles(const triangle_list *triangles, const camera *lens);

// The same for triangles of which a material says which sides show.
enum {
    SHOWS_FRONT = 1,
    SHOWS_BACK = 2,
};

// `sides` has those bits for each material, or 0 to leave it to the surface's style.
screen_triangles project_sides(const triangle_list *triangles, const uint8_t *materials,
                               const uint8_t *sides, const camera *lens);

#endif
