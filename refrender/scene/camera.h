// Cameras, and the way between pixels and points.
#ifndef SCENE_CAMERA_H
#define SCENE_CAMERA_H

#include "support/camera_pose.h"
#include "support/failure.h"

#include <stdint.h>

// In the space of a scene's meshes. `right` and `down` are unit vectors.
typedef struct camera {
    vector eye;
    vector forward;
    vector right;
    vector down;
    double pixel_size; // nodes; for a perspective camera, at a depth of one node
    bool is_orthographic;
    uint32_t width;
    uint32_t height;
} camera;

typedef struct ray {
    vector origin;
    vector direction; // advances one node of depth
} ray;

// The node that holds a point, which serves as the origin of meshes seen from there.
void origin_near(vector point, int32_t origin[3]);

// A point in Luanti's axes, in the space of meshes that are relative to `origin`.
vector to_mesh_space(vector point, const int32_t origin[3]);

bool check_camera_pose(const camera_pose *pose, failure *why);

camera place_camera(const camera_pose *pose, const int32_t origin[3], uint32_t width,
                    uint32_t height);

// Pixel coordinates run from the frame's top left corner; a pixel's centre is at a half.
ray camera_ray(const camera *lens, double x, double y);

// A point's pixel coordinates are (x / w, y / w).
typedef struct projected {
    double x, y, w;
    double depth; // nodes in front of the eye
} projected;

projected camera_project(const camera *lens, vector point);

#endif
