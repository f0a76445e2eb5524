// A camera as a user states it, in Luanti's axes.
#ifndef SUPPORT_CAMERA_POSE_H
#define SUPPORT_CAMERA_POSE_H

#include "support/vector.h"

enum {
    MAX_FRAME_SIDE = 4096, // pixels
    MAX_SUPERSAMPLE = 8,
};

typedef struct camera_pose {
    vector eye;
    vector look_at;
    vector up;          // zero picks +Y, or +Z for a camera that looks along Y
    double fov_degrees; // vertical
    double view_height; // nodes; above 0 makes the camera orthographic
} camera_pose;

static inline bool looks_along(vector forward, vector up) {
    const double least_sine = 1e-6;
    return length(cross(unit(forward), unit(up))) < least_sine;
}

static inline vector camera_up(const camera_pose *pose) {
    vector y = {0, 1, 0};
    if (length(pose->up) > 0) {
        return pose->up;
    }
    return looks_along(minus(pose->look_at, pose->eye), y) ? (vector){0, 0, 1} : y;
}

#endif
