// The natural look's final gather: up to half a million traced paths, from the solid
// surfaces that the camera sees, smoothed into the light that reaches them from all round.
#ifndef RENDER_GATHER_H
#define RENDER_GATHER_H

#include "render/light_lattice.h"
#include "render/visibility.h"

// Zeroed, nothing has been gathered.
typedef struct gathered_light {
    light_lattice *lattices[MAX_CONDITIONS];
    double spacing_pixels;
} gathered_light;

// Needs the scene bound. It does nothing unless the shot's settings ask for it.
bool gather_light(const shot_job *job, const seen_pixel *solid, gathered_light *made, failure *why);
void gathered_light_free(gathered_light *held);

// For each lane, a texel for each condition: the light, and how far it replaces the vertex's.
void write_gathered_light(const shot_job *job, const gathered_light *held, const lane *lanes,
                          size_t count, float (*texels)[4]);

#endif
