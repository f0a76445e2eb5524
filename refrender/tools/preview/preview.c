#include "tools/preview/preview.h"

#include "tools/preview/panels.h"
#include "tools/preview/views.h"

#include <skink/node.h>
#include <stdlib.h>

enum {
    CUBE_COLUMNS = 2,
    CUBE_CELL = PANELS_HEIGHT / 2,
    CUBE_WIDTH = CUBE_CELL - PANEL_GAP,
    CUBE_HEIGHT = CUBE_CELL - PANEL_GAP - CAPTION_HEIGHT,
    CUBES_WIDTH = PANEL_GAP + CUBE_COLUMNS * CUBE_CELL,
    SUN_COUNT = 3,
    VIEWS_HEIGHT = CAPTION_HEIGHT + VIEW_SIDE + PANEL_GAP,
    MOVING_COLUMNS = MOVING_FRAMES / 2,
};

static const camera_pose pose = {
    .eye = {1.7, 1.5, -2.4}, .look_at = {0, -0.06, 0}, .fov_degrees = 30};
static const lamp near_lamp = {{0.3, 1.1, -1.3}, SKINK_MAX_LIGHT_SOURCE};
static const vector to_suns[SUN_COUNT] = {
    {0.3, 0.8, -0.5}, {-0.85, 0.35, -0.35}, {-0.55, 0.35, 0.76}};
static const char *const cube_captions[SUN_COUNT + 1] = {
    "high sun", "low sun from the left", "sun behind, mirrored in the top", "a lamp at night"};

// A lamp shines in every frame of a shot, so it has a shot of its own.
static bool draw_cubes(frame_renderer *renderer, scene *studio, const settings *values,
                       skink_image *picture, failure *why) {
    shot day = studio_shot(&pose, CUBE_WIDTH, CUBE_HEIGHT, values, to_suns, SUN_COUNT);
    shot night = {day.camera, day.settings, .condition_count = 1};
    night.settings.shadowed_lamps = 1; // without a shadow it would wait for block light
    skink_image frames[SUN_COUNT + 1] = {0};
    renderer_load(renderer, studio, NULL);
    bool ok = renderer_draw(renderer, &day, frames, why);
    LIST_APPEND(&studio->lamps, near_lamp);
    ok = ok && sky_named("night", look_of(values), &night.conditions[0].sky, why) &&
         renderer_draw(renderer, &night, &frames[SUN_COUNT], why);
    for (uint32_t i = 0; i < COUNT_OF(frames); i++) {
        uint32_t left = PANEL_GAP + i % CUBE_COLUMNS * CUBE_CELL;
        uint32_t top = i / CUBE_COLUMNS * CUBE_CELL;
        draw_caption(picture, left, top, cube_captions[i]);
        draw_image(picture, left, top + CAPTION_HEIGHT, &frames[i]);
        skink_image_free(NULL, &frames[i]);
    }
    return ok;
}

static bool draw_row_of_views(frame_renderer *renderer, const preview_request *request,
                              const char *when, uint32_t top, skink_image *picture, failure *why) {
    static const char *const captions[] = {ROOM_CAPTION, SPHERE_CAPTION, MOVING_CAPTION};
    texture_views views;
    bool ok = draw_views(renderer, request, &views, why);
    const skink_image *first[] = {&views.room, &views.sphere, views.moving};
    uint32_t left = 0;
    for (uint32_t i = 0; i < COUNT_OF(captions); i++) {
        left = PANEL_GAP + i * (VIEW_SIDE + PANEL_GAP);
        char *caption = format_text("%s%s", when, captions[i]);
        draw_caption(picture, left, top, caption);
        draw_image(picture, left, top + CAPTION_HEIGHT, first[i]);
        free(caption);
    }
    for (uint32_t i = 1; i < MOVING_FRAMES; i++) {
        draw_image(picture, left + i % MOVING_COLUMNS * MOVING_SIDE,
                   top + CAPTION_HEIGHT + i / MOVING_COLUMNS * MOVING_SIDE, &views.moving[i]);
    }
    texture_views_free(&views);
    return ok;
}

bool draw_preview(frame_renderer *renderer, const preview_request *request,
                  const preview_request *before, skink_image *picture, failure *why) {
    *picture =
        blank_picture(CUBES_WIDTH + PANELS_WIDTH, PANELS_HEIGHT + (before ? 2 : 1) * VIEWS_HEIGHT);
    scene studio = {0};
    bool ok = dress_studio(request, &studio, why) && set_studio_shape(&studio, STUDIO_CUBE, why) &&
              draw_cubes(renderer, &studio, request->settings, picture, why);
    if (ok) {
        draw_channel_panels(picture, CUBES_WIDTH, &studio.layers.items[0]);
    }
    scene_free(&studio);
    return ok &&
           draw_row_of_views(renderer, request, before ? "after: " : "", PANELS_HEIGHT, picture,
                             why) &&
           (!before || draw_row_of_views(renderer, before, "before: ", PANELS_HEIGHT + VIEWS_HEIGHT,
                                         picture, why));
}
