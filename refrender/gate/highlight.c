#include "gate/highlight.h"

#include <skink/maths.h>

typedef struct highlight_sums {
    const skink_image *image;
    double linear[UINT8_MAX + 1];
    double count;
    highlight totals;
} highlight_sums;

static double luminance_at(const highlight_sums *sums, const selected_pixel *pixel) {
    const uint8_t *rgba = pixel_of(sums->image, pixel->x, pixel->y);
    return luma((vector){sums->linear[rgba[0]], sums->linear[rgba[1]], sums->linear[rgba[2]]});
}

static void add_light(void *context, const selected_pixel *pixel) {
    highlight_sums *sums = context;
    sums->count++;
    sums->totals.peak = fmax(sums->totals.peak, luminance_at(sums, pixel));
    sums->totals.energy += luminance_at(sums, pixel);
    sums->totals.clip += is_clipped(pixel_of(sums->image, pixel->x, pixel->y));
}

static void add_if_bright(void *context, const selected_pixel *pixel) {
    highlight_sums *sums = context;
    if (luminance_at(sums, pixel) > sums->totals.peak / 2) {
        sums->totals.size++;
        sums->totals.u += pixel->u;
        sums->totals.v += pixel->v;
    }
}

bool measure_highlight(const drawing *drawn, const fixture_measure *measure, highlight *found,
                       failure *why) {
    highlight_sums sums = {&drawn->images[measure->frame], .totals.peak = NAN};
    for (int level = 0; level <= UINT8_MAX; level++) {
        sums.linear[level] = skink_srgb_to_linear((double)level / UINT8_MAX);
    }
    bool ok = visit_selection(drawn, measure, add_light, &sums, why) &&
              visit_selection(drawn, measure, add_if_bright, &sums, why);
    const highlight *all = &sums.totals;
    *found = (highlight){all->peak,          all->size / sums.count, all->energy / sums.count,
                         all->u / all->size, all->v / all->size,     all->clip / sums.count};
    if (all->clip > 0) {
        found->peak = found->size = found->energy = NAN;
    }
    return ok;
}
