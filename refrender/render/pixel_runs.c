#include "render/pixel_runs.h"

#include <string.h>

size_t pack_runs(radiance_texel *pixels, size_t count, bool *starts) {
    size_t runs = 0;
    radiance_texel last = {0};
    for (size_t i = 0; i < count; i++) {
        radiance_texel own = pixels[i];
        starts[i] = i == 0 || memcmp(own.colour, last.colour, sizeof own.colour) != 0;
        pixels[runs] = last = own;
        runs += starts[i];
    }
    return runs;
}

void unpack_runs(uint32_t *words, size_t run_count, const bool *starts, size_t count) {
    for (size_t i = count; i-- > 0;) {
        words[i] = words[run_count - 1];
        run_count -= starts[i];
    }
}
