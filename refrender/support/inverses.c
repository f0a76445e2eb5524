#include "support/inverses.h"

#include <math.h>
#include <skink/maths.h>

#define LOG_OF_TWO 0.6931471805599453

enum {
    HALVINGS = 60
};

double turns_towards(double x, double y) {
    if (y == 0) {
        return x < 0 ? 0.5 : 0;
    }
    double turns = 0, step = 0.5;
    for (int i = 0; i < HALVINGS; i++) {
        step /= 2;
        double next = turns + step;
        turns = fabs(y) * skink_cos_turns(next) >= x * skink_sin_turns(next) ? next : turns;
    }
    return isunordered(x, y) ? NAN : copysign(turns, y);
}

double natural_log(double x) {
    if (!(x > 0) || isinf(x)) {
        return x == 0 ? -INFINITY : x > 0 ? x : NAN;
    }
    int exponent = 0;
    double mantissa = 2 * frexp(x, &exponent);
    double found = 0, step = 1;
    for (int i = 0; mantissa > 1 && i < HALVINGS; i++) {
        step /= 2;
        found += skink_exp(found + step) <= mantissa ? step : 0;
    }
    return found + (exponent - 1) * LOG_OF_TWO;
}
