// The flags that place a camera in a world. What they leave open is chosen from the map.
#ifndef CLI_CAMERA_FLAGS_H
#define CLI_CAMERA_FLAGS_H

#include "cli/command.h"
#include "scene/world_scene.h"

extern const flag camera_flags[];

typedef struct camera_request {
    const char *world;
    camera_pose pose;
    vector gaze; // a unit vector, or zero if no angle is given
    bool has_eye;
    bool has_target;
    const char *shown; // the name of the node that is the target, or NULL
    bool needs_torch;  // to see that node
} camera_request;

// The first operand is the world.
bool read_camera_flags(const arguments *args, camera_request *request, failure *why);

bool complete_pose(camera_request *request, const world_scene_desc *desc, double range,
                   failure *why);

#endif
