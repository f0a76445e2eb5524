#include "gate/pixels.h"

#include <pthread.h>
#include <skink/maths.h>

static double linear_levels[UINT8_MAX + 1];

static void decode_levels(void) {
    for (int level = 0; level <= UINT8_MAX; level++) {
        linear_levels[level] = skink_srgb_to_linear((double)level / UINT8_MAX);
    }
}

pixel_source pixels_of_frame(const drawing *drawn, size_t frame, plane_kind plane) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, decode_levels);
    const drawn_frame *own = &drawn->frames[frame];
    return plane < PLANE_COUNT
               ? (pixel_source){&own->image, NULL, own->planes[plane], plane_size(plane)}
               : (pixel_source){&own->image, linear_levels};
}
