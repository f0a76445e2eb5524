// Inverse functions that skink/maths.h lacks, with the same bits everywhere. They are slow.
#ifndef SUPPORT_INVERSES_H
#define SUPPORT_INVERSES_H

#define RADIANS_PER_TURN 6.283185307179586

// The direction of (x, y), from -1/2 to 1/2.
double turns_towards(double x, double y);

double natural_log(double x);

#endif
