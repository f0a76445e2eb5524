// Which triangles each pixel of a shot shows.
#ifndef RENDER_SEEN_H
#define RENDER_SEEN_H

#include <stddef.h>
#include <stdint.h>

enum {
    MAX_BLENDED_LAYERS = 8 // any behind these are left out
};

// Of two at one depth, the later triangle is in front.
typedef struct seen_pixel {
    uint32_t triangle; // or NO_TRIANGLE
    float nearness;    // NEAR_NODES over its depth; 0 for no triangle
} seen_pixel;

// Each layer has a seen_pixel for every pixel, row by row.
typedef struct visibility {
    seen_pixel *solid;
    seen_pixel *blended[MAX_BLENDED_LAYERS]; // nearest first
    size_t blended_count;
} visibility;

void visibility_free(visibility *found);

#endif
