// A camera as a user states it, in Luanti's axes.
#ifndef SUPPORT_CAMERA_POSE_H
#define SUPPORT_CAMERA_POSE_H

#include "support/vector.h"

enum {
    MAX_FRAME_SIDE = 4096
};

typedef struct camera_pose {
    vector eye;
    vector look_at;
    vector up;          // zero picks +Y, or +Z for a camera that looks along Y
    double fov_degrees; // vertical
    double view_height; // nodes; above 0 makes the camera orthographic
} camera_pose;

#endif
