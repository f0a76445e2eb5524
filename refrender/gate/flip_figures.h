// What is made of FLIP's errors: a few figures, a verdict and a picture.
#ifndef GATE_FLIP_FIGURES_H
#define GATE_FLIP_FIGURES_H

#include "formats/deep_image.h"

#include <cJSON.h>

typedef struct flip_figures {
    double mean;
    double weighted_median; // the errors up to it make more than half of their sum
    double max;
    uint32_t max_at[2]; // the first pixel with that error
} flip_figures;

// The mean bounds a faint change over much of a frame, and the maximum a strong one in a few
// pixels.
typedef struct flip_tolerance {
    double mean;
    double max;
} flip_tolerance;

// Where `map` is not NULL, it receives the errors as colours, from black through purple and orange
// to pale yellow, under the marks of mark_hidden_changes(). Release it with skink_image_free(NULL,
// map).
flip_figures measure_flip(const skink_image *a, const skink_image *b, skink_image *map);
flip_figures measure_deep_flip(const deep_image *a, const deep_image *b, skink_image *map);

bool is_tolerated(const flip_figures *figures, const flip_tolerance *tolerance);

cJSON *flip_json(const flip_figures *figures);
cJSON *tolerance_json(const flip_tolerance *tolerance);

// The mean and the maximum, with their limits unless `tolerance` is NULL. Release it with free().
char *describe_flip(const flip_figures *figures, const flip_tolerance *tolerance);

#endif
