#include "content/orientation.h"

#include "skink/maths.h"

#define DEGREES_PER_TURN 360.0
#define FINE_STEP_DEGREES 1.5
#define COARSE_STEP_DEGREES 15.0

enum {
    FINE_STEPS = 240,
    COARSE_STEPS = 24,
    COARSE_VALUES = 32, // the bits above them are the colour
};

rotation skink_rotation(int from, int to, double degrees) {
    float cosine = (float)skink_cos_turns(degrees / DEGREES_PER_TURN);
    float sine = (float)skink_sin_turns(degrees / DEGREES_PER_TURN);
    float images[AXIS_COUNT][AXIS_COUNT] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    images[from][from] = cosine;
    images[from][to] = sine;
    images[to][from] = -sine;
    images[to][to] = cosine;
    return (rotation){vec3_from(images[AXIS_X]), vec3_from(images[AXIS_Y]),
                      vec3_from(images[AXIS_Z])};
}

rotation skink_rotation_then(rotation first, rotation second) {
    return (rotation){rotated(&second, first.x), rotated(&second, first.y),
                      rotated(&second, first.z)};
}

static bool is_along(vec3 a, vec3 b) {
    return vec3_dot(a, b) > 0;
}

// A facedir spins the node about its own up, and then tips that up towards one of six directions.
static rotation facedir_turn(unsigned number) {
    static const struct {
        int towards;
        double degrees;
    } tips[] = {{AXIS_X, 0},  {AXIS_Z, 90},  {AXIS_Z, -90},
                {AXIS_X, 90}, {AXIS_X, -90}, {AXIS_X, 180}};
    unsigned tip = number / QUARTER_TURNS;
    return skink_rotation_then(skink_rotation(AXIS_Z, AXIS_X, 90.0 * (number % QUARTER_TURNS)),
                               skink_rotation(AXIS_Y, tips[tip].towards, tips[tip].degrees));
}

facedir skink_facedir(unsigned number) {
    facedir result = {.turn = facedir_turn(number)};
    for (unsigned slot = 0; slot < SKINK_FACE_COUNT; slot++) {
        vec3 normal = rotated(&result.turn, axes_of(slot)->normal);
        vec3 right = rotated(&result.turn, axes_of(slot)->right);
        for (unsigned face = 0; face < SKINK_FACE_COUNT; face++) {
            for (unsigned turns = 0; turns < QUARTER_TURNS; turns++) {
                if (is_along(normal, axes_of(face)->normal) &&
                    is_along(right, u_direction(face, turns))) {
                    result.sides[face] = (turned_tile){(uint8_t)slot, (uint8_t)turns};
                }
            }
        }
    }
    return result;
}

turning skink_turning_of(skink_paramtype2 paramtype2) {
    switch (paramtype2) {
    case SKINK_PARAM2_FACEDIR:
    case SKINK_PARAM2_COLORFACEDIR:
        return TURNING_FACEDIR;
    case SKINK_PARAM2_4DIR:
    case SKINK_PARAM2_COLOR4DIR:
        return TURNING_4DIR;
    case SKINK_PARAM2_WALLMOUNTED:
    case SKINK_PARAM2_COLORWALLMOUNTED:
        return TURNING_WALLMOUNTED;
    case SKINK_PARAM2_DEGROTATE:
        return TURNING_DEGROTATE;
    case SKINK_PARAM2_COLORDEGROTATE:
        return TURNING_COARSE_DEGROTATE;
    default:
        return TURNING_NONE;
    }
}

double skink_degrotation(turning how, uint8_t param2) {
    if (how == TURNING_DEGROTATE) {
        return FINE_STEP_DEGREES * (param2 % FINE_STEPS);
    }
    return how == TURNING_COARSE_DEGROTATE
               ? COARSE_STEP_DEGREES * (param2 % COARSE_VALUES % COARSE_STEPS)
               : 0;
}
