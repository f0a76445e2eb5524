#include "gate/highlight.h"

typedef struct highlight_sums {
    pixel_source source;
    double count;
    highlight totals;
} highlight_sums;

static void add_light(void *context, const selected_pixel *pixel) {
    highlight_sums *sums = context;
    pixel_value value = read_pixel(&sums->source, pixel->x, pixel->y);
    sums->count++;
    sums->totals.peak = fmax(sums->totals.peak, luma(value.linear));
    sums->totals.energy += luma(value.linear);
    sums->totals.clip += value.is_clipped;
}

static void add_if_bright(void *context, const selected_pixel *pixel) {
    highlight_sums *sums = context;
    if (luma(read_pixel(&sums->source, pixel->x, pixel->y).linear) > sums->totals.peak / 2) {
        sums->totals.size++;
        sums->totals.u += pixel->u;
        sums->totals.v += pixel->v;
    }
}

bool measure_highlight(const drawing *drawn, const fixture_measure *measure, highlight *found,
                       failure *why) {
    highlight_sums sums = {pixels_of_frame(drawn, measure->frame, measure->plane),
                           .totals.peak = NAN};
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
