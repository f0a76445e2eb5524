#include "tools/match/image_look.h"

#include "luanti/minecraft_tint.h"
#include "tools/pack/texture_fit.h"

#include <skink/resample.h>

#define LIGHTNESS_WEIGHT 0.5
#define HUE_WEIGHT 1.5

enum {
    THUMBNAIL_SIDE = 64,
    ALPHA = 3,
};

image_look look_at_image(const skink_image *image) {
    image_look look = {{image->width, image->height}};
    skink_image frame = *image;
    frame.height = square_frames(image) > 0 ? frame.width : frame.height;
    uint32_t longer = frame.width > frame.height ? frame.width : frame.height;
    uint32_t step = (longer + THUMBNAIL_SIDE - 1) / THUMBNAIL_SIDE;
    if (!image->rgba ||
        skink_image_resample(NULL, &frame, SKINK_IMAGE_ALBEDO, (frame.width + step - 1) / step,
                             (frame.height + step - 1) / step, &look.thumbnail, NULL) != SKINK_OK) {
        return look;
    }
    size_t count = (size_t)frame.width * frame.height;
    for (size_t i = 0; i < count; i++) {
        look.coverage += frame.rgba[i * SKINK_PIXEL_BYTES + ALPHA] > 0;
    }
    look.coverage /= (double)count;
    look.colour = mean_colour_of(&look.thumbnail);
    return look;
}

double colour_distance(const image_look *a, const image_look *b) {
    vector difference = minus(a->colour, b->colour);
    double lightness = luma(difference);
    return LIGHTNESS_WEIGHT * fabs(lightness) +
           HUE_WEIGHT * length(minus(difference, splat(lightness)));
}
