// Changing an image's size by area, with the filter that suits its kind.
//
// Ownership: the source is read only during the call. The result is the caller's.
// Threads: any, on different outputs.
// Errors: an empty source or an unknown kind is ARGUMENT. The new size fails as in
//   skink_image_create().
#ifndef SKINK_RESAMPLE_H
#define SKINK_RESAMPLE_H

#include "skink/image.h"

#ifdef __cplusplus
extern "C" {
#endif

// Each new pixel is made from the source pixels that it covers, weighted by the area covered:
// - albedo: colour is weighted by alpha too, unless all of it is transparent;
// - `_n`: normals are averaged as unit vectors, occlusion and height as numbers;
// - `_s`: smoothness is averaged; each other channel takes the value that covers most, or on a tie
//   the first in row order.
// Pixels of one value come through exactly, so enlarging by a whole factor repeats each pixel.
// Release the result with skink_image_free().
SKINK_API skink_status skink_image_resample(const skink_host *host, const skink_image *source,
                                            skink_image_kind kind, uint32_t width, uint32_t height,
                                            skink_image *result, skink_error *error);

// The texture size that a setting selects: 128, 256 or 512 map pixels to 16 art texels, or 0, for
// no cap, if the setting is not positive.
SKINK_API uint32_t skink_texture_size_snap(int64_t setting);

// Lowers `*width` and `*height`, in proportion, until neither has more than `texture_size` pixels
// to 16 texels of the art. False if they stay, as they do when the size or the art's is 0.
SKINK_API bool skink_capped_size(uint32_t texture_size, uint32_t art_width, uint32_t art_height,
                                 uint32_t *width, uint32_t *height);

#ifdef __cplusplus
}
#endif
#endif
