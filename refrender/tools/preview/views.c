#include "tools/preview/views.h"

#include <skink/maths.h>

#define MOVING_SUN_GAIN 2.5
#define MOVING_SUN_HEIGHT 0.6 // off the wall, for each unit along it

static const camera_pose room_pose = {
    .eye = {1.2, 3.1, -4.2}, .look_at = {0, 0.55, 0.6}, .fov_degrees = 40};
static const camera_pose sphere_pose = {.eye = {0, 1.2, -4.2}, .fov_degrees = 30};
static const camera_pose wall_pose = {.eye = {0, 0, -3.3}, .fov_degrees = 30};
static const vector to_sun = {-0.55, 0.65, -0.5};

static bool draw_shape(frame_renderer *renderer, scene *studio, studio_shape shape, shot view,
                       skink_image *frames, failure *why) {
    if (!set_studio_shape(studio, shape, why)) {
        return false;
    }
    renderer_load(renderer, studio, NULL);
    return renderer_draw(renderer, &view, frames, why);
}

// A sun cannot shine from below, so its circle lies above the horizon. Most of the sky's light goes
// into it, or the relief would hardly change as it moves.
static shot moving_shot(const settings *values) {
    vector suns[MOVING_FRAMES];
    for (int i = 0; i < MOVING_FRAMES; i++) {
        double turns = (double)i / MOVING_FRAMES;
        double rise = (1 + skink_sin_turns(turns)) / 2;
        suns[i] =
            (vector){-skink_cos_turns(turns), MOVING_SUN_HEIGHT / 2 + rise, -MOVING_SUN_HEIGHT};
    }
    shot view = studio_shot(&wall_pose, MOVING_SIDE, MOVING_SIDE, values, suns, MOVING_FRAMES);
    for (int i = 0; i < MOVING_FRAMES; i++) {
        sky *above = &view.conditions[i].sky;
        above->sun_light = scaled(above->sun_light, MOVING_SUN_GAIN);
        above->ambient_horizon = scaled(above->ambient_horizon, 1 / MOVING_SUN_GAIN);
        above->ambient_top = scaled(above->ambient_top, 1 / MOVING_SUN_GAIN);
    }
    return view;
}

bool draw_views(frame_renderer *renderer, const preview_request *request, texture_views *views,
                failure *why) {
    *views = (texture_views){0};
    const settings *values = request->settings;

    scene studio = {0};
    bool ok = dress_studio(request, &studio, why) &&
              draw_shape(renderer, &studio, STUDIO_ROOM,
                         studio_shot(&room_pose, VIEW_SIDE, VIEW_SIDE, values, &to_sun, 1),
                         &views->room, why) &&
              draw_shape(renderer, &studio, STUDIO_SPHERE,
                         studio_shot(&sphere_pose, VIEW_SIDE, VIEW_SIDE, values, &to_sun, 1),
                         &views->sphere, why) &&
              draw_shape(renderer, &studio, STUDIO_WALL, moving_shot(values), views->moving, why);
    scene_free(&studio);
    return ok;
}

void texture_views_free(texture_views *views) {
    skink_image_free(NULL, &views->room);
    skink_image_free(NULL, &views->sphere);
    for (int i = 0; i < MOVING_FRAMES; i++) {
        skink_image_free(NULL, &views->moving[i]);
    }
}
