#include "skink/animation.h"

#include <math.h>

#define MS_PER_SECOND 1000

enum {
    DEFAULT_ASPECT = 16
};

static uint32_t or_default(uint32_t value, uint32_t fallback) {
    return value > 0 ? value : fallback;
}

static uint32_t from_one_to(double value, uint32_t most) {
    return value >= 1 ? (uint32_t)fmin(value, most) : 1;
}

// Luanti reckons in single precision and truncates, which decides both the count and the pace.
skink_frames skink_animation_frames(const skink_tile_animation *animation, uint32_t width,
                                    uint32_t height) {
    skink_frames frames = {.columns = 1, .rows = 1, .frame_ms = MS_PER_SECOND};
    skink_animation_type type = animation ? animation->type : SKINK_ANIMATION_NONE;
    if (type == SKINK_ANIMATION_VERTICAL_FRAMES) {
        float frame_height = (float)width / (float)or_default(animation->aspect_w, DEFAULT_ASPECT) *
                             (float)or_default(animation->aspect_h, DEFAULT_ASPECT);
        float loop_seconds = animation->length > 0 ? animation->length : 1;
        frames.rows = or_default(height / from_one_to(frame_height, UINT32_MAX), 1);
        frames.frame_ms =
            from_one_to(MS_PER_SECOND * loop_seconds / (float)frames.rows, UINT32_MAX);
    } else if (type == SKINK_ANIMATION_SHEET_2D) {
        float seconds = animation->frame_length > 0 ? animation->frame_length : 1;
        frames.columns = from_one_to(animation->frames_w, or_default(width, 1));
        frames.rows = from_one_to(animation->frames_h, or_default(height, 1));
        frames.frame_ms = from_one_to(MS_PER_SECOND * seconds, UINT32_MAX);
    }
    frames.count = frames.columns * frames.rows;
    return frames;
}

uint32_t skink_frame_at(const skink_frames *frames, double seconds) {
    double steps = floor(seconds * MS_PER_SECOND / frames->frame_ms);
    if (!isfinite(steps) || frames->count == 0) {
        return 0;
    }
    double frame = fmod(steps, frames->count); // exact, so the same in every libm
    return (uint32_t)(frame < 0 ? frame + frames->count : frame);
}

// The frames are square, from the top down.
skink_image skink_crack_frame(const skink_image *strip, double progress) {
    uint32_t count = or_default(strip->height / strip->width, 1);
    skink_image frame = {strip->width, strip->height / count, strip->rgba};
    size_t number = from_one_to(floor(progress * count) + 1, count) - 1;
    frame.rgba += number * frame.width * frame.height * SKINK_PIXEL_BYTES;
    return frame;
}
