// The turns that param2 stands for.
#ifndef SKINK_CONTENT_ORIENTATION_H
#define SKINK_CONTENT_ORIENTATION_H

#include "base/faces.h"

// Where a turn takes each axis.
typedef struct rotation {
    vec3 x, y, z;
} rotation;

static inline vec3 rotated(const rotation *turn, vec3 v) {
    return vec3_plus(vec3_plus(vec3_times(turn->x, v.x), vec3_times(turn->y, v.y)),
                     vec3_times(turn->z, v.z));
}

// Takes the axis `from` towards the axis `to`. Right angles are exact.
rotation skink_rotation(int from, int to, double degrees);

rotation skink_rotation_then(rotation first, rotation second);

// The direction of +U on a face whose image is turned anticlockwise by that many right angles.
static inline vec3 u_direction(skink_face face, unsigned quarter_turns) {
    const face_axes *axes = axes_of(face);
    const float sign[] = {1, -1, -1, 1};
    return vec3_times(quarter_turns % 2 ? axes->down : axes->right, sign[quarter_turns]);
}

enum {
    FACEDIR_COUNT = 24,
    QUARTER_TURNS = 4,
};

// Which tile a turned node shows on one side, and how it lies there.
typedef struct turned_tile {
    uint8_t slot;
    uint8_t quarter_turns;
} turned_tile;

typedef struct facedir {
    rotation turn;
    turned_tile sides[SKINK_FACE_COUNT];
} facedir;

facedir skink_facedir(unsigned number);

// The values of a wallmounted param2: the side that the node is fixed to.
typedef enum wall {
    WALL_CEILING = 0,
    WALL_FLOOR,
    WALL_RIGHT,
    WALL_LEFT,
    WALL_BACK,
    WALL_FRONT,
    WALL_CEILING_TURNED,
    WALL_FLOOR_TURNED,
    WALL_COUNT
} wall;

// How param2 turns a node, whether or not it also colours it.
typedef enum turning {
    TURNING_NONE = 0,
    TURNING_FACEDIR,
    TURNING_4DIR,
    TURNING_WALLMOUNTED,
    TURNING_DEGROTATE,
    TURNING_COARSE_DEGROTATE,
} turning;

turning skink_turning_of(skink_paramtype2 paramtype2);

static inline unsigned facedir_number(turning how, uint8_t param2) {
    static const uint8_t of_wall[WALL_COUNT] = {20, 0, 17, 15, 8, 6, 21, 1};
    switch (how) {
    case TURNING_FACEDIR:
        return param2 % 32U % FACEDIR_COUNT;
    case TURNING_4DIR:
        return param2 % QUARTER_TURNS;
    case TURNING_WALLMOUNTED:
        return of_wall[param2 % WALL_COUNT];
    default:
        return 0;
    }
}

// From +X towards +Z.
double skink_degrotation(turning how, uint8_t param2);

#endif
