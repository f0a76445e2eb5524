// Smooths noisy samples of the light on surfaces, in a sparse lattice that has a level for each
// distance. Binder and others, "Massively Parallel Path Space Filtering" (2019).
//
// A face shares only with those that face its way. Where a point of the lattice has too few samples
// to trust, it takes after the coarser level.
#ifndef RENDER_LIGHT_LATTICE_H
#define RENDER_LIGHT_LATTICE_H

#include "support/vector.h"

typedef struct light_lattice light_lattice;

typedef struct lattice_place {
    vector position; // in mesh space
    vector normal;   // a unit vector
    double spacing;  // nodes: the lattice's is the power of two that is nearest to this
} lattice_place;

light_lattice *light_lattice_create(void);
void light_lattice_free(light_lattice *lattice);

void add_light_sample(light_lattice *lattice, const lattice_place *place, vector light);

// Once, after the last sample.
void settle_light_lattice(light_lattice *lattice);

// False where no sample lies near. Any number of threads may ask at once.
bool light_at(const light_lattice *lattice, const lattice_place *place, vector *light);

#endif
