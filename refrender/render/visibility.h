// The visibility pass: which triangles each pixel shows.
#ifndef RENDER_VISIBILITY_H
#define RENDER_VISIBILITY_H

#include "gpu/pipelines.h"
#include "render/triangles.h"

enum {
    MAX_BLENDED_LAYERS = 8 // any behind these are left out
};

typedef struct seen_pixel {
    uint32_t triangle; // or NO_TRIANGLE
    float nearness;    // NEAR_NODES over its depth; 0 for no triangle
} seen_pixel;

// Each buffer holds a seen_pixel for every pixel, row by row.
typedef struct visibility {
    buffer solid;
    buffer blended[MAX_BLENDED_LAYERS]; // nearest first
    size_t blended_count;
} visibility;

// Needs the scene and the shot bound. The result must be freed even if this fails.
bool find_visibility(const device *gpu, pipelines *all, const triangle_list *triangles,
                     const camera *lens, visibility *found, failure *why);

void visibility_free(const device *gpu, visibility *found);

#endif
