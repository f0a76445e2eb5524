#include "tools/pack/texture_fit.h"

#include "luanti/minecraft_animation.h"
#include "luanti/minecraft_tint.h"
#include "support/parallel.h"

#include <skink/resample.h>
#include <string.h>

static bool has_shape_of(const skink_image *image, const skink_image *art) {
    return (uint64_t)image->width * art->height == (uint64_t)image->height * art->width;
}

uint32_t square_frames(const skink_image *image) {
    return image->width > 0 && image->height % image->width == 0 ? image->height / image->width : 0;
}

static bool is_strip(const skink_image *image) {
    return square_frames(image) > 0;
}

bool is_tinted_by_game(const texture_use *use, const skink_image *art) {
    return (use && use->is_tinted) || ((!use || use->is_colorized) && is_grey(art));
}

bool image_fits_art(const skink_image *image, const skink_image *art) {
    bool is_flat = image->width == 1 && image->height == 1;
    return is_flat || has_shape_of(image, art) || (is_strip(image) && is_strip(art));
}

bool texture_fits_art(const texture_images *images, const skink_image *art) {
    bool fits = true;
    for (int kind = 0; kind < SKINK_IMAGE_KIND_COUNT; kind++) {
        fits &= !images->kinds[kind].rgba || image_fits_art(&images->kinds[kind], art);
    }
    return fits;
}

// Frame by frame, so that no filter reaches across two. The art's frames are spread evenly over the
// image's.
static bool fit_image(skink_image *image, skink_image_kind kind, const skink_image *art,
                      uint32_t multiple, failure *why) {
    bool by_frame = is_strip(image) && is_strip(art);
    uint32_t frames = by_frame ? art->height / art->width : 1;
    uint32_t given_frames = by_frame ? image->height / image->width : 1;
    wait_if_large((size_t)art->width * multiple * art->height * multiple * SKINK_PIXEL_BYTES);
    skink_image fitted = {0};
    skink_error error;
    skink_status status =
        skink_image_create(NULL, art->width * multiple, art->height * multiple, &fitted, &error);
    for (uint32_t frame = 0; status == SKINK_OK && frame < frames; frame++) {
        skink_image from = {image->width, image->height / given_frames, image->rgba};
        from.rgba +=
            (size_t)(frame * given_frames / frames) * from.width * from.height * SKINK_PIXEL_BYTES;
        skink_image to = {0};
        status = skink_image_resample(NULL, &from, kind, fitted.width, fitted.height / frames, &to,
                                      &error);
        if (status == SKINK_OK) {
            size_t bytes = (size_t)to.width * to.height * SKINK_PIXEL_BYTES;
            memcpy(&fitted.rgba[frame * bytes], to.rgba, bytes);
        }
        skink_image_free(NULL, &to);
    }
    skink_image_free(NULL, image);
    *image = fitted;
    return status == SKINK_OK || FAIL(why, "%s", error.message);
}

static uint32_t multiple_of(uint32_t width, const skink_image *art, uint32_t most) {
    most = most < TALLEST_STRIP / art->height ? most : TALLEST_STRIP / art->height;
    uint32_t multiple = width / art->width < most ? width / art->width : most;
    return multiple > 0 ? multiple : 1;
}

bool fit_texture_to_art(texture_images *images, const skink_image *art, uint32_t most_multiple,
                        bool is_laid_down, failure *why) {
    uint32_t widest = 0;
    for (int kind = 0; kind < SKINK_IMAGE_KIND_COUNT; kind++) {
        widest = images->kinds[kind].width > widest ? images->kinds[kind].width : widest;
    }
    uint32_t multiple = multiple_of(widest, art, most_multiple);
    // A coarser albedo stays so, if the maps are then a whole multiple of it.
    uint32_t of_albedo = multiple_of(images->kinds[SKINK_IMAGE_ALBEDO].width, art, most_multiple);
    of_albedo = is_laid_down ? 1 : multiple % of_albedo == 0 ? of_albedo : multiple;
    bool ok = true;
    for (skink_image_kind kind = 0; ok && kind < SKINK_IMAGE_KIND_COUNT; kind++) {
        ok = !images->kinds[kind].rgba ||
             fit_image(&images->kinds[kind], kind, art,
                       kind == SKINK_IMAGE_ALBEDO ? of_albedo : multiple, why);
    }
    return ok;
}
