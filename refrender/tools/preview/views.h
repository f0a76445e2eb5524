// A texture as a tiled wall and floor, on a sphere, and under a light that goes round.
#ifndef TOOLS_PREVIEW_VIEWS_H
#define TOOLS_PREVIEW_VIEWS_H

#include "tools/preview/studio.h"

enum {
    VIEW_SIDE = 256,
    MOVING_SIDE = VIEW_SIDE / 2, // these two are in scripts/pack_page.css too
    MOVING_FRAMES = 8,
};

#define ROOM_CAPTION "a tiled wall and floor"
#define SPHERE_CAPTION "a sphere"
#define MOVING_CAPTION "a low light, going round"

typedef struct texture_views {
    skink_image room;
    skink_image sphere;
    skink_image moving[MOVING_FRAMES];
} texture_views;

// They must be freed even if this fails.
bool draw_views(frame_renderer *renderer, const preview_request *request, texture_views *views,
                failure *why);
void texture_views_free(texture_views *views);

#endif
